"""Weekly events."""
