"""When a win is large enough for the cage to record. The figures are the venue's, so no law is written here."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Threshold(NamedTuple):
    """It holds from the start of its year, until a later year has one in the same currency."""

    year: int
    currency: str
    amount: int
    at_least: bool  # or else more than

    def is_met_by(self, net: int) -> bool:
        return net >= self.amount if self.at_least else net > self.amount


def threshold_for(thresholds: Iterable[Threshold], year: int, currency: str) -> Threshold | None:
    return max((one for one in thresholds if one.currency == currency and one.year <= year), default=None)


class Payout(NamedTuple):
    id: int
    amount: int  # below zero, it was taken back
    buy_in: int | None  # None if the winner's identity was not recorded with it


class Reported(NamedTuple):
    won: int
    buy_in: int


def reported(payouts: Iterable[Payout]) -> Iterator[tuple[int, Reported]]:
    """Yields what each recorded payout adds to one person's win in one tournament. They come oldest first.

    Each takes in the unrecorded ones before it, and only the first deducts a buy-in, so the parts add up to the net.
    """
    won, first = 0, True
    for payout in payouts:
        won += payout.amount
        if payout.buy_in is not None:
            yield payout.id, Reported(won, payout.buy_in if first else 0)
            won, first = 0, False
