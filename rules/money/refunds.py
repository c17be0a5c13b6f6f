"""What a refund takes off the table."""


def chips_handed_back(sold: int, counted: int | None, *, whole: bool, out: bool) -> int:
    """A `whole` entry gives up its last count. A rebuy gives up what it bought, as far as the stack goes.

    The chips of a player who is out were won by others, or have left play already.
    """
    if out:
        return 0
    if counted is None:
        return sold
    return counted if whole else min(sold, counted)
