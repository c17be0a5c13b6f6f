"""What a prize pool costs the venue, and what is left of it. An event's pages and the venue's books share these."""


def overlay(collected: int, guarantee: int) -> int:
    return max(0, guarantee - collected)


def unpaid(prize_pool: int, bounties: int, paid: int) -> int:
    """Returns the players' money that the venue still holds. Once play is over, all of it is owed."""
    return prize_pool + bounties - paid
