"""The readers of player lists, structure sheets and payout tables. They do not touch the database."""
