"""Readers for the files that card rooms keep. They do not touch the database."""
