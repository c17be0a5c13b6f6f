"""The ledgers of all events together, by gaming day."""
