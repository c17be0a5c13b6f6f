"""Views of the player file."""
