"""Tournaments of several days, flights or rounds."""
