"""Turns facts into sentences, in the reader's language."""
