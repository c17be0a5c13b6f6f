"""Prizes, bounties, deals and refunds, in whole minor units."""
