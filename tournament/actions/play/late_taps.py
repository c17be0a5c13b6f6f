"""A hand that was tapped while the table, unknown to its tablet, was being changed from elsewhere."""

from typing import Any, NamedTuple

from pydantic import Field

from rules.table.felt import MOST_CHAIRS, Felt, Sitter
from rules.table.hindsight import Change, as_it_stood
from tables import values
from tournament import instants
from tournament.engine.context import TournamentChanges
from tournament.inputs import Amount, Id, Instant, Strict
from tournament.models import Event


class Tapped(Strict):
    at: Instant
    seen: Amount = Field(description="The latest version that the sender had seen")
    seated: list[Id] = Field(max_length=MOST_CHAIRS, description="The entries that it took to be seated")
    still_in: list[Id] = Field([], max_length=MOST_CHAIRS, description="Those who left only after this hand began")

    def knew(self, felt: Felt) -> bool:
        return set(self.seated) == {sitter.entry for sitter in felt.seated.values()}


class Then(NamedTuple):
    felt: Felt
    overtaken: bool  # the button has been stated or drawn since, so this hand no longer moves it


def table_when(changes: TournamentChanges, felt: Felt, tapped: Tapped) -> Then:
    since = Event.objects.filter(tournament=changes.tournament, version__gt=tapped.seen)
    here = since.filter(touched__contains=f" t{felt.number} ").exclude(command="deal").order_by("version")
    seat_changes, overtaken = [], False
    for at, caller, changed in here.values_list("at", "caller", "changes"):
        own = caller == changes.caller.key  # a tablet sends its taps in order, so its own came first
        later = not own and at > instants.of(tapped.at)
        for key, pair in changed.get("seats", {}).items():
            entry = int(key)
            was, now = (_seated_here(felt, entry, seat) for seat in pair)
            if (was and was.seat) != (now and now.seat):
                seat_changes.append(Change(entry, was, now, own or not (later or entry in tapped.still_in)))
        table = changed.get("tables", {}).get(str(felt.number), [{}])[0]
        overtaken |= later and "hands" not in table and ("last" in table or "first_button" in table)
    return Then(as_it_stood(felt, seat_changes, tapped.seated), overtaken)


def _seated_here(felt: Felt, entry: int, seat: dict[str, Any] | None) -> Sitter | None:
    return values.sitter(entry, seat) if seat and seat["table"] == felt.number and not seat.get("incoming") else None
