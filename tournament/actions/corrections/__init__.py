"""Undo, and the corrections for when it is blocked."""
