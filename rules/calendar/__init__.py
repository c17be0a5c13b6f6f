"""A room's week: when events fall, how long they last, and how many tables they need."""
