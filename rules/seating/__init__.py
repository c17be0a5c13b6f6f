"""Who sits where: draws, balancing and breaking."""
