"""The standby: what it costs the taps, and what a take-over loses."""
