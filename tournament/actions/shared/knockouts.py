"""Recording who knocked a player out and moving any bounty, and taking both back."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.money.bounties import draw_envelope, knockout, unopened, with_left
from rules.play.knockouts import with_winners, without_turn
from tournament.engine.context import TournamentChanges
from tournament.models import Entry, Line
from tournament.refusal import Malformed
from tournament.wording.facts import Fact

_AWARDED = Fact("bounty_awarded", gettext_lazy("The bounty of %(amount)s on %(entry)s goes to %(entries)s."))
_KNOCKED_OUT = Fact("knocked_out", gettext_lazy("%(entry)s was knocked out by %(entries)s."))


class Award(NamedTuple):
    """One winner's part of a bounty. `Entry.awarded` keeps them, so that a correction can take them back."""

    entry: int
    cash: int
    onto_own_bounty: int


def knocked_out(changes: TournamentChanges, entry: Entry, by: Sequence[int] | None) -> None:
    """Draws any mystery envelope, and credits the winners. With no `by`, a bounty stays until the floor says."""
    tournament = changes.tournament
    if left := unopened(tournament.mystery_envelopes):
        drawn = draw_envelope(left, changes.chance)
        entry.bounty += drawn
        tournament.set_mystery_envelopes(with_left(tournament.mystery_envelopes, drawn, -1))
    if by and entry.bounty:
        award(changes, entry, changes.entries.several(by, Entry.PLAYING))
    elif by:  # with no money at stake, a winner who cannot be is no reason to refuse the bust
        named = changes.entries.load(by).values()
        if winners := [one for one in named if one.status != Entry.CANCELLED and one.player_id != entry.player_id]:
            credit(changes, entry, winners)


def winners_over(changes: TournamentChanges, entry: Entry, by: Sequence[int]) -> list[Entry]:
    """Returns the entries that are said to have won this player's chips, or refuses if one is the player's own."""
    winners = changes.entries.several(by)
    if any(winner.player_id == entry.player_id for winner in winners):
        raise Malformed("own_knockout", _("Nobody knocks themselves out."))
    return winners


def credit(changes: TournamentChanges, entry: Entry, winners: Sequence[Entry]) -> None:
    """Records who won the chips that a player has just lost, where no bounty moves."""
    ids = [winner.pk for winner in winners]
    note(entry, entry.rebuys, ids)
    changes.record(_KNOCKED_OUT(entry=entry.pk, entries=ids))


def note(entry: Entry, turn: int, winners: Sequence[int]) -> None:
    _keep(entry, with_winners(entry.knockout_turns, turn, winners))


def _keep(entry: Entry, turns: list[list[int]]) -> None:
    """Null would be read as an older entry's, whose bounty says who won."""
    entry.knocked_out_by = turns if any(turns) or entry.awarded else None


def forget_the_rebuy(entry: Entry, sale: Line) -> None:
    """Takes back the knockout that led to a rebuy which is being voided."""
    if entry.knocked_out_by:
        earlier = Line.objects.filter(entry=entry, kind="rebuy", reversal=None, pk__lt=sale.pk)
        _keep(entry, without_turn(entry.knocked_out_by, earlier.count()))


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
    note(entry, entry.rebuys, ids if entry.out_kind == "bust" else [])  # nobody won a forfeited stack
    if tournament.envelopes:
        tournament.last_draw = {"entries": ids, "amount": bounty, "at": changes.now}
    changes.record(_AWARDED(amount=bounty, entry=entry.pk, entries=ids))


def not_knocked_out(changes: TournamentChanges, entry: Entry) -> None:
    """Forgets who won the hand, and puts the bounty back on the player's head or in its envelope."""
    take_the_bounty_back(changes, entry)
    note(entry, entry.rebuys, [])
    envelopes = changes.tournament.mystery_envelopes
    if any(kind.amount == entry.bounty and kind.left < kind.filled for kind in envelopes):
        changes.tournament.set_mystery_envelopes(with_left(envelopes, entry.bounty, +1))
        entry.bounty = 0


def take_the_bounty_back(changes: TournamentChanges, entry: Entry) -> None:
    """Puts an awarded bounty back on the player's head. What has been paid then shows as owed back."""
    for part in map(Award._make, entry.awarded or ()):
        winner = changes.entries.one(part.entry)
        total = part.cash + part.onto_own_bounty
        still_on_the_head = min(part.onto_own_bounty, winner.bounty)
        winner.bounty -= still_on_the_head
        winner.bounty_won -= total - still_on_the_head
        entry.bounty += total
    entry.awarded = None
