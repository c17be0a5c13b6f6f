"""The Django views that serve HTML pages. They hold no rules."""
