"""Bounties: flat, progressive and from mystery envelopes."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from rules.money.bounties import draw_envelope, knockout
from tournament.engine.context import TournamentChanges
from tournament.models import Entry
from tournament.wording.lists import listed


def knocked_out(changes: TournamentChanges, entry: Entry, by: Sequence[int] | None) -> None:
    """Until the floor says who won the hand, the bounty stays on the head of the player who is out."""
    _open_an_envelope(changes, entry)
    if by and entry.bounty:
        winners = changes.entries.several(by, Entry.PLAYING)
        changes.summary += " " + award(changes, entry, winners)


def _open_an_envelope(changes: TournamentChanges, entry: Entry) -> None:
    envelopes = changes.tournament.envelopes or ()
    if left := [amount for amount, _all, how_many in envelopes for _each in range(how_many)]:
        drawn = draw_envelope(left, changes.chance)
        entry.bounty += drawn
        changes.tournament.envelopes = [[amount, total, n - (amount == drawn)] for amount, total, n in envelopes]


def award(changes: TournamentChanges, entry: Entry, winners: Sequence[Entry]) -> str:
    tournament, bounty = changes.tournament, entry.bounty
    progressive = tournament.bounty_kind == "progressive"
    shares = knockout(bounty, len(winners), progressive=progressive, unit=tournament.payout_unit)
    for winner, share in zip(winners, shares, strict=True):
        winner.bounty_won += share.cash
        winner.bounty += share.onto_own_bounty
    entry.bounty, entry.awarded = 0, [[winner.pk, *share] for winner, share in zip(winners, shares, strict=True)]
    if tournament.envelopes:
        tournament.last_draw = {"entries": [winner.pk for winner in winners], "amount": bounty, "at": changes.now}
    sentence = _("The bounty of %(amount)s on %(name)s goes to %(winners)s.")
    return sentence % {
        "amount": changes.money(bounty),
        "name": entry.name,
        "winners": listed([w.name for w in winners]),
    }


def not_knocked_out(changes: TournamentChanges, entry: Entry) -> None:
    """Puts the bounty back on the player's head, or in its envelope. What has been paid then shows as owed back."""
    for pk, cash, onto_own in entry.awarded or ():
        winner = changes.entries.one(pk)
        still_on_the_head = min(onto_own, winner.bounty)
        winner.bounty -= still_on_the_head
        winner.bounty_won -= cash + onto_own - still_on_the_head
        entry.bounty += cash + onto_own
    entry.awarded = None
    envelopes = changes.tournament.envelopes or ()
    if any(amount == entry.bounty and left < total for amount, total, left in envelopes):
        changes.tournament.envelopes = [[amount, total, n + (amount == entry.bounty)] for amount, total, n in envelopes]
        entry.bounty = 0
