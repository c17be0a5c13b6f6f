"""Reads payout tables."""
