"""The prize ladder, with equal prizes put together in bands."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from rules.money.payouts import bands

BandView = TypedDict("BandView", {"from": int, "to": int, "amount": int})


def band_views(ladder: Sequence[int]) -> list[BandView]:
    return [{"from": band.first, "to": band.last, "amount": band.amount} for band in bands(ladder)]
