"""A second computer that keeps a live copy, and can take over."""
