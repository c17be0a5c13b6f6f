"""Reads player lists."""
