"""Stores tables, seats and hands, and loads them as the values that the rules work on."""
