"""The course of a tournament: clock, hand-for-hand, places and flights."""
