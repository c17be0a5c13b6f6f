"""Finds a player's current entry from any earlier one, so that a phone follows them through re-entries and flights."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from tournament.models import Entry, Tournament
from tournament.queries.reader import TournamentReader
from tournament.views.event.entries import Entries, PublicEntryView


class _Held(NamedTuple):
    pk: int
    tournament_id: int
    player_id: int
    anonymous: bool
    status: str
    replaced: bool
    stack: int | None


def followed(reader: TournamentReader, asked: Collection[int]) -> dict[int, PublicEntryView]:
    """Returns the current entry for each entry asked for, even a voided one. A player who has none is left out."""
    family = {member.pk: member for member in reader.pool.family}
    in_family = Entry.objects.filter(tournament__in=family)
    rows = in_family.filter(player__in=in_family.filter(pk__in=asked).values("player")).values_list(*_Held._fields)
    # Anonymous entries are kept apart from named ones, or following would unmask them.
    people: dict[tuple[int, bool], list[_Held]] = defaultdict(list)
    for held in map(_Held._make, rows):
        people[held.player_id, held.anonymous].append(held)
    likely = [(own, _most_alive(own, family)) for own in people.values()]
    views = _views(reader, family, [held for _own, some in likely for held in some])
    return {
        held.pk: min((views[one.pk] for one in some), key=_best_finish_or_latest)
        for own, some in likely
        for held in own
        if some and held.pk in asked
    }


def _most_alive(own: list[_Held], family: dict[int, Tournament]) -> list[_Held]:
    ranks = {held: _rank(held, family[held.tournament_id]) for held in own if held.status != Entry.CANCELLED}
    return [held for held, rank in ranks.items() if rank == max(ranks.values())]


def _rank(held: _Held, tournament: Tournament) -> tuple[int, int]:
    """Ranks a seat above a bag, a larger bag above a smaller, and the main event's result above a flight's."""
    if held.status in (Entry.PLAYING, Entry.ALTERNATE) and tournament.finished_at is None:
        return 3, tournament.running
    if held.status == Entry.BAGGED and not tournament.gathered:
        return 2, held.stack or 0
    return (0, 0) if held.replaced else (1, tournament.flight_of_id is None)


def _best_finish_or_latest(view: PublicEntryView) -> tuple[bool, int]:
    """Sorts first the entry that has a place in the whole event, and then the latest."""
    return view["place"] is None or view["place_in_flight"], -view["id"]


def _views(reader: TournamentReader, family: dict[int, Tournament], entries: list[_Held]) -> dict[int, PublicEntryView]:
    views: dict[int, PublicEntryView] = {}
    for pk in {held.tournament_id for held in entries}:
        own = reader if pk == reader.tournament.pk else TournamentReader(family[pk], reader.now)
        found = Entries(own, [held.pk for held in entries if held.tournament_id == pk]).for_the_public()
        views |= {view["id"]: view for view in found}
    return views
