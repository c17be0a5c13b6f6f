"""Reserving a place from a phone, and clearing reservations at the desk."""
