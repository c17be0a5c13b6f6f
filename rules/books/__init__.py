"""The books: gaming days, and the journal of accounts."""
