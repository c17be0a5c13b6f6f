"""Commands on the player file."""
