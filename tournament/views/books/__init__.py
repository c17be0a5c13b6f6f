"""Reports across events, and the close of a gaming day."""
