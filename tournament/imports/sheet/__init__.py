"""Reads any file as rows of cells, and finds its columns."""
