"""Sales, payouts, prizes, deals and refunds."""
