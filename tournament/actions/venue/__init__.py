"""Commands that belong to no one tournament."""
