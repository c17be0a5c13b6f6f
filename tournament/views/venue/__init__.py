"""Views that belong to no one tournament."""
