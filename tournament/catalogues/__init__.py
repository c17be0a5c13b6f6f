"""Finds the marked text, and checks and compiles its translations, with no gettext tools."""
