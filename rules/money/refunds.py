"""How many chips leave play with a refund."""


def chips_handed_back(sold: int, counted: int | None, *, whole: bool, out: bool) -> int:
    """Returns the chips that a refunded player hands back.

    For a `whole` entry, that is the last counted stack. For a rebuy, it is the chips bought, up to the size of the
    stack. A player who is out has none: others won those chips, or they have left play already.
    """
    if out:
        return 0
    if counted is None:
        return sold
    return counted if whole else min(sold, counted)
