"""Reads member lists and lists of exclusions."""
