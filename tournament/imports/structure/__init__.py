"""Reads structure sheets."""
