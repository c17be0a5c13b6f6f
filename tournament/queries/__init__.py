"""Reads that commands and views share."""
