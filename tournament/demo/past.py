"""The demo room's last four weeks, for its results and its books."""

import random
from datetime import time, timedelta

from django.db.models import F

from tournament import instants
from tournament.access.callers import Caller, the_server
from tournament.demo.people import some_players
from tournament.engine.runner import perform
from tournament.engine.writing import writing
from tournament.models import Entry, Event, Line, Role, Tournament, Venue
from tournament.queries.pool import PrizePool
from tournament.queries.reader import find
from tournament.queries.standings import Standings

_NIGHTLY = {"buy_in": 10_000, "fee": 1_500, "guarantee": 200_000, "payout_unit": 1_000}
_DESKS = (Caller("demo:1", "Desk 1", Role.CASHIER), Caller("demo:2", "Desk 2", Role.CASHIER))
_DAYS = 28
_TABLE = 9


def play_the_past() -> None:
    zone = Venue.get().zone
    today = instants.day_of(instants.now(), zone)
    for ago in range(_DAYS, 0, -1):
        day = today - timedelta(days=ago)
        event = perform("create", the_server("Demo"), name="Evening Freezeout", **_NIGHTLY)["id"]
        _play(event, random.randint(14, 22) + 8 * (day.isoweekday() > 4), paid=ago > 1)
        _move_back(event, instants.now() - instants.at(day, time(19), zone))


def _play(tournament: int, players: int, *, paid: bool) -> None:
    me = the_server("Demo")
    field = some_players(players)
    seated = [player | {"table": n // _TABLE + 1} for n, player in enumerate(field)]
    entries = perform("entries", _DESKS[0], tournament, players=seated[:-5])["entries"]
    entries += perform("entries", _DESKS[1], tournament, players=seated[-5:], tender="card")["entries"]
    perform("start", me, tournament)
    perform("registration", me, tournament, open=False)
    tables = [entries[first : first + _TABLE] for first in range(0, players, _TABLE)]
    for table in tables:
        _bust(tournament, table[1:])
    perform("redraw", me, tournament)
    _bust(tournament, [table[0] for table in tables[1:]])
    for entry in Standings(PrizePool(find(tournament))).prizes if paid else ():
        perform("confirm", me, tournament, entry=entry)
        perform("pay", _DESKS[0], tournament, entry=entry)


def _bust(tournament: int, entries: list[int]) -> None:
    if entries:
        perform("bust", the_server("Demo"), tournament, players=[{"entry": one, "stack": one} for one in entries])


def _move_back(tournament: int, by: int) -> None:
    """No command can be dated, so this is the one thing that the demo writes for itself."""
    with writing(tournament):
        for model in (Line, Event):
            model.objects.filter(tournament=tournament).update(at=F("at") - by)
        Entry.objects.filter(tournament=tournament).update(out_at=F("out_at") - by)
        earlier = {name: F(name) - by for name in ("created_at", "started_at", "finished_at")}
        Tournament.objects.filter(pk=tournament).update(**earlier)
