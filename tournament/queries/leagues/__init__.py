"""Leagues: their events, their standings and their funds."""
