"""Works out who sat at a table when its dealer tapped a hand, if others changed the table before the tap arrived."""

from dataclasses import replace
from typing import NamedTuple

from pydantic import Field

from rules.table.felt import MOST_CHAIRS, Felt, Sitter
from rules.table.hindsight import Change, as_it_stood
from tables import values
from tournament import instants
from tournament.engine import keys
from tournament.engine.context import TournamentChanges
from tournament.engine.journal import Recorded
from tournament.inputs import Amount, GameName, Id, Instant, Strict
from tournament.models import Event


class Tapped(Strict):
    at: Instant
    seen: Amount = Field(description="The latest version that the sender had seen")
    seated: list[Id] = Field(max_length=MOST_CHAIRS, description="The entries that it took to be seated")
    still_in: list[Id] = Field([], max_length=MOST_CHAIRS, description="Those who left only after this hand began")
    game: GameName | None = Field(None, description="The game that it showed. Null: a level that names none")

    def knew(self, felt: Felt) -> bool:
        """Whether the sender took exactly the present players to be seated."""
        return set(self.seated) == {sitter.entry for sitter in felt.seated.values()}


class Then(NamedTuple):
    """A table as it stood at a tap."""

    felt: Felt
    overtaken: bool  # the button has been stated or drawn since, so this hand no longer moves it
    game_stated: bool = False  # by someone else, before the tap and unseen by its sender
    next_stated: bool = False  # after the tap, so that is for a later hand


def table_when(changes: TournamentChanges, felt: Felt, tapped: Tapped) -> Then:
    since = Event.objects.filter(tournament=changes.tournament, version__gt=tapped.seen)
    here = since.filter(touched__contains=keys.within(keys.touches_table(felt.number))).exclude(command="deal")
    seat_changes = []
    overtaken = game_stated = next_stated = False
    for at, caller, command, stored in here.order_by("version").values_list("at", "caller", "command", "changes"):
        recorded = Recorded.read(stored)
        own = caller == changes.caller.key  # a tablet sends its taps in order, so its own came first
        after_the_tap = not own and at > instants.of(tapped.at)
        for entry, seat in recorded.seats.items():
            was = _seated_here(felt, entry, seat.was)
            became = _seated_here(felt, entry, seat.became)
            if (was and was.seat) != (became and became.seat):
                before_the_hand = own or not (after_the_tap or entry in tapped.still_in)
                seat_changes.append(Change(entry, was, became, before_the_hand))
        fields = recorded.tables[felt.number].was if felt.number in recorded.tables else {}
        if after_the_tap and "hands" not in fields and fields.keys() & {"last", "stud_hand", "first_button"}:
            overtaken = True
        if command == "set-game":
            game_stated = not (own or after_the_tap)
            next_stated = after_the_tap
    stood = as_it_stood(felt, seat_changes, tapped.seated)
    return Then(replace(stood, stated_turn=None) if next_stated else stood, overtaken, game_stated, next_stated)


def _seated_here(felt: Felt, entry: int, seat: values.Values | None) -> Sitter | None:
    return values.sitter(entry, seat) if seat and seat["table"] == felt.number and not seat.get("incoming") else None
