"""The prizes of a save, and the places, which it does not store."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from rules.money.chops import chop, in_proportion
from tournament.imports.saves.entrants import MOST_PLAYERS, some_of
from tournament.imports.saves.parts import Part
from tournament.imports.saves.save import Entrant, Ladder, Notes
from tournament.imports.sheet.limits import over_the_limit

_FOR_A_PLACE = 0
_PERCENT = 0
_NO_PORTION = Part(None, "", lambda: None)


def read_ladder(prizes: Part, digits: int, notes: Notes) -> Ladder:
    if len(prizes["Prizes"].items()) > MOST_PLAYERS:
        raise over_the_limit(_("The save has more than %(most)s prizes."), MOST_PLAYERS)
    amounts: dict[int, int] = defaultdict(int)
    percents: dict[int, int] = defaultdict(int)
    placed = _for_places(prizes)
    for place, prize in placed:
        amounts[place] += max(0, prize["CalculatedAmount"].signed(digits))  # an adjustment can pass the prize
        percents[place] += prize["Amount"].amount(4) if prize["AmountType"].signed() == _PERCENT else 0
    if side := [one["Description"].text(40) or "?" for one in prizes["Prizes"].items() if not _place_of(one)]:
        notes.leave_out(_("Prizes that are not for a place: %(names)s.") % {"names": some_of(side)})
    if not all(prize["NonMonetary"].is_empty() for _place, prize in placed):
        notes.leave_out(_("Prizes that are not money."))
    weights = _by_place(percents)
    by_percent = len(weights) == len(amounts) > 0 and all(weights) and weights == sorted(weights, reverse=True)
    shares = in_proportion(1_000_000, weights) if by_percent else []
    unit = prizes["RoundToNearest"].amount(digits) or 10**digits
    return Ladder(_by_place(amounts), shares if all(shares) else [], unit)


def _place_of(prize: Part) -> int:
    place = prize["Recipient"].signed() if prize["Type"].signed() == _FOR_A_PLACE else 0
    return place if 1 <= place <= MOST_PLAYERS else 0


def _for_places(prizes: Part) -> list[tuple[int, Part]]:
    return [(place, prize) for prize in prizes["Prizes"].items() if (place := _place_of(prize))]


def _by_place(figures: Mapping[int, int]) -> list[int]:
    last = max((place for place, figure in figures.items() if figure), default=0)
    return [figures.get(place, 0) for place in range(1, last + 1)]


def rank(entrants: Sequence[Entrant], save: Part, ladder: Ladder, digits: int, *, finished: bool) -> list[Entrant]:
    """Gives a place and a prize to all who are out, and at the finish to the rest. Returns them best first."""
    chops = save["Players"]["Chops"]["Chops"].items()
    portions = {key: portion for one in chops for key, portion in one["Portions"].members()}
    points: dict[int, int] = defaultdict(int)
    for place, prize in _for_places(save["Prizes"]):
        points[place] += prize["CalculatedPoints"].signed(2)
    ranked: list[Entrant] = []
    latest_first = sorted(entrants, key=lambda one: (one.out_at is not None, -(one.out_at or 0)))
    for out_at, together in groupby(latest_first, key=lambda one: one.out_at):
        tied = list(together)
        if out_at is not None or finished:
            tied = _share(tied, len(ranked), portions, ladder, digits)
            earned = sum(points[len(ranked) + 1 + offset] for offset in range(len(tied)))
            for entrant in tied:
                entrant.other_points += round(earned / len(tied))
        ranked += tied
    return ranked


def _share(tied: list[Entrant], above: int, portions: dict[str, Part], ladder: Ladder, digits: int) -> list[Entrant]:
    """Places those who went out at one instant. Their chop, if they have one, can rank them and share unevenly."""
    own = {one.id: portions.get(one.id, _NO_PORTION) for one in tied}
    ranks = {key: portion["RelativeRank"].signed() for key, portion in own.items()}
    tied = sorted(tied, key=lambda one: ranks[one.id])
    prizes = chop(
        sum(ladder.prizes[above : above + len(tied)]),
        amounts=[max(0, own[one.id]["CashReal"].signed(digits)) for one in tied],
        percents=[max(0, own[one.id]["CashPercent"].signed(2)) for one in tied],
    )
    places: dict[int, int] = {}
    for place, (entrant, prize) in enumerate(zip(tied, prizes, strict=True), above + 1):
        entrant.place = places.setdefault(ranks[entrant.id], place)
        entrant.prize = prize
    return tied


def adjust_the_prizes(entrants: Sequence[Entrant], notes: Notes, *, finished: bool) -> None:
    adjusted = [one for one in entrants if one.cash_adjustment]
    if not adjusted:
        return
    names = {"names": some_of([one.name for one in adjusted])}
    if not finished:
        notes.leave_out(_("Winnings added or taken by hand: %(names)s.") % names)
        return
    notes.warn(_("The prize includes an amount added or taken by hand: %(names)s.") % names)
    for entrant in adjusted:
        entrant.prize = max(0, (entrant.prize or 0) + entrant.cash_adjustment)
