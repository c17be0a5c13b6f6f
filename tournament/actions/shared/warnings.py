"""What the reply to a sale or a payout warns of. A warning refuses nothing."""

from collections import Counter
from typing import Literal

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from tournament.engine.context import TournamentChanges
from tournament.models import Venue
from tournament.queries.cash import cash_of
from tournament.queries.gaming_days import gaming_day, gaming_span
from tournament.wording.amounts import money


class EntryWarning(TypedDict):
    code: Literal["maybe_excluded", "other_name", "cash_limit"]
    entry: int
    detail: str


def cash_warnings(changes: TournamentChanges, venue: Venue) -> list[EntryWarning]:
    """Warns of each person whose cash for the gaming day is over the venue's sum, in the way that it has just moved."""
    tournament = changes.tournament
    limit = venue.cash_limits.get(tournament.currency)
    if limit is None:
        return []
    moved = Counter[tuple[int, bool]]()  # by entry, and whether it came in
    for line in changes.ledger.lines:
        if line.tender == "cash" and line.amount and line.entry_id and not line.handed_to:
            moved[line.entry_id, line.amount > 0] += abs(line.amount)
    if not moved:
        return []
    entries = changes.entries.load({pk for pk, _came_in in moved})
    day = gaming_day(changes.now, venue)
    before = Counter[tuple[int, bool]]()
    for cash in cash_of([e.player_id for e in entries.values()], gaming_span(day, day, venue), tournament.currency):
        before[cash.player, True], before[cash.player, False] = cash.cash_in, cash.cash_out
    sentences = {
        True: _("%(name)s has paid in %(total)s in cash this gaming day, which is over %(limit)s."),
        False: _("%(name)s has been paid %(total)s in cash this gaming day, which is over %(limit)s."),
    }
    found: list[EntryWarning] = []
    for (pk, came_in), amount in moved.items():
        if (total := before[entries[pk].player_id, came_in] + amount) > limit:
            sums = {"total": money(total, tournament, venue.locale), "limit": money(limit, tournament, venue.locale)}
            detail = sentences[came_in] % {"name": entries[pk].name, **sums}
            found.append({"code": "cash_limit", "entry": pk, "detail": detail})
    return found
