"""Leagues: their rules, their events, and points by hand."""
