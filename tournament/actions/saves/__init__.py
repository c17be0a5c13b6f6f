"""Importing the saves of The Tournament Director."""
