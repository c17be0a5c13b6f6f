"""Moving a bounty when its player goes out, and moving it back."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy

from rules.money.bounties import draw_envelope, knockout, unopened, with_left
from tournament.engine.context import TournamentChanges
from tournament.models import Entry
from tournament.wording.facts import Fact

_AWARDED = Fact("bounty_awarded", gettext_lazy("The bounty of %(amount)s on %(entry)s goes to %(entries)s."))


class Award(NamedTuple):
    """One winner's part of a bounty. `Entry.awarded` keeps them, so that a correction can take them back."""

    entry: int
    cash: int
    onto_own_bounty: int


def knocked_out(changes: TournamentChanges, entry: Entry, by: Sequence[int] | None) -> None:
    """Draws any mystery envelope, and awards the bounty. With no `by`, it stays on the entry until the floor says."""
    tournament = changes.tournament
    if left := unopened(tournament.mystery_envelopes):
        drawn = draw_envelope(left, changes.chance)
        entry.bounty += drawn
        tournament.set_mystery_envelopes(with_left(tournament.mystery_envelopes, drawn, -1))
    if by and entry.bounty:
        award(changes, entry, changes.entries.several(by, Entry.PLAYING))


def award(changes: TournamentChanges, entry: Entry, winners: Sequence[Entry]) -> None:
    """Shares the bounty on an entry between those who won the hand."""
    tournament = changes.tournament
    bounty = entry.bounty
    progressive = tournament.bounty_kind == "progressive"
    shares = knockout(bounty, len(winners), progressive=progressive, unit=tournament.payout_unit)
    entry.bounty = 0
    entry.awarded = []
    for winner, share in zip(winners, shares, strict=True):
        winner.bounty_won += share.cash
        winner.bounty += share.onto_own_bounty
        entry.awarded.append(list(Award(winner.pk, share.cash, share.onto_own_bounty)))
    ids = [winner.pk for winner in winners]
    if tournament.envelopes:
        tournament.last_draw = {"entries": ids, "amount": bounty, "at": changes.now}
    changes.record(_AWARDED(amount=bounty, entry=entry.pk, entries=ids))


def not_knocked_out(changes: TournamentChanges, entry: Entry) -> None:
    """Puts the bounty back on the player's head, or in its envelope. What has been paid then shows as owed back."""
    for part in map(Award._make, entry.awarded or ()):
        winner = changes.entries.one(part.entry)
        total = part.cash + part.onto_own_bounty
        still_on_the_head = min(part.onto_own_bounty, winner.bounty)
        winner.bounty -= still_on_the_head
        winner.bounty_won -= total - still_on_the_head
        entry.bounty += total
    entry.awarded = None
    envelopes = changes.tournament.mystery_envelopes
    if any(kind.amount == entry.bounty and kind.left < kind.filled for kind in envelopes):
        changes.tournament.set_mystery_envelopes(with_left(envelopes, entry.bounty, +1))
        entry.bounty = 0
