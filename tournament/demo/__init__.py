"""A sample room, with a past, a week's schedule and a tournament that plays itself, made by the real commands."""

import secrets
import threading
from dataclasses import replace

from rules.play.structure import house_structure
from tournament.access.callers import the_server
from tournament.demo.dealer import Dealer
from tournament.demo.past import play_the_past
from tournament.demo.people import some_players
from tournament.demo.week import plan_the_week
from tournament.engine.runner import perform
from tournament.models.levels import stored_step

_PLAYERS = 54
_TABLES = 6
_TABLES_IN_ROOM = 10

secret = secrets.token_urlsafe(12)  # in the links that let a visitor in; it lasts as long as the process


def begin() -> dict[str, str]:
    """Starts the demo, and returns the paths of its screens by label."""
    tables = [{"number": number} for number in range(1, _TABLES_IN_ROOM + 1)]
    room = perform("room", the_server("Demo"), name="Card room", tables=tables)["room"]
    tournament = _create(room)
    plan_the_week(room)
    threading.Thread(target=_go_on, args=[tournament], name="demo", daemon=True).start()
    return {
        "Director's floor:": f"/demo/{secret}/{tournament}/floor",
        "Director's week:": f"/demo/{secret}/{tournament}/home",
        "Dealer's tablet, table 1:": f"/demo/{secret}/{tournament}/tablet",
        "Public clock:": f"/t/{tournament}/clock",
        "Public seat map:": f"/t/{tournament}/seats",
        "Public schedule:": "/t/schedule",
        "Television, to pair:": "/tv",
    }


def _go_on(tournament: int) -> None:
    """The past takes a few seconds, which the server need not wait for."""
    play_the_past()
    Dealer(tournament).play()


def _create(room: int) -> int:
    me = the_server("Demo")
    levels = [stored_step(replace(step, minutes=2 if step.kind == "level" else 1)) for step in house_structure(20)]
    stakes = {"buy_in": 20_000, "fee": 2_500, "payout_unit": 1_000}
    where = {"room": room, "tables": _TABLES}
    tournament: int = perform("create", me, name="Friday Deepstack", levels=levels, **where, **stakes)["id"]
    perform("entries", me, tournament, players=some_players(_PLAYERS))
    for table in range(1, _TABLES + 1):
        perform("redeem", me, code=perform("pair", me, tournament=tournament, table=table)["code"])
    perform("start", me, tournament)
    return tournament
