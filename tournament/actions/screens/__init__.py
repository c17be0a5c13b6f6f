"""Televisions, and what the venue puts on its big screens."""
