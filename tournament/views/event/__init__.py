"""Views of one tournament."""
