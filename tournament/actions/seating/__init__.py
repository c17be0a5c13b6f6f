"""Registration, moves, and opening and breaking tables."""
