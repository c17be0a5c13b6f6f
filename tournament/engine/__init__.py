"""Runs commands and stores their changes. No command lives here."""
