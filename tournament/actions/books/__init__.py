"""The close of a gaming day, and the settings of the books."""
