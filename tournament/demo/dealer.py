"""Plays the demo's tournament."""

import logging
import random
import time
from contextlib import suppress

from tournament import instants
from tournament.access.callers import the_server
from tournament.engine.runner import perform
from tournament.queries.reader import OrderView, TournamentReader, find
from tournament.queries.snapshot import snapshot
from tournament.refusal import Refusal
from tournament.views.event.floor import StateView, state
from tournament.views.event.tables import SeatView

_log = logging.getLogger(__name__)
_TURN = 1.5  # seconds
_ORDERS_WAIT = 4  # turns, so that a visitor can read an order, or carry it out


class Dealer:
    def __init__(self, tournament: int) -> None:
        self._tournament = tournament
        self._waited = 0

    def play(self) -> None:
        while True:
            time.sleep(_TURN)
            with snapshot():
                now = state(TournamentReader(find(self._tournament), instants.now()))
            if now["status"] == "finished":
                _log.info("The demo has a winner. Start it again for another tournament.")
                return
            if now["clock"]["running"] and now["levels"][now["clock"]["step"] - 1]["kind"] == "level":
                with suppress(Refusal):  # a visitor may have done the same thing already
                    self._turn(now)

    def _do(self, command: str, **fields: object) -> None:
        perform(command, the_server("Demo"), self._tournament, **fields)

    def _turn(self, now: StateView) -> None:
        walking = [seat for table in now["tables"] for seat in table["seats"] if seat["state"] == "incoming"]
        if walking or now["orders"]:
            self._waited = (self._waited + 1) % _ORDERS_WAIT
            if not self._waited:
                self._carry_out(walking, now["orders"])
        elif playing := [table for table in now["tables"] if table["next"]]:
            table = random.choice(playing)
            if table["last"] and random.random() < (0.3 if len(playing) > 1 else 0.1):
                self._do("bust", players=[{"entry": random.choice(table["seats"])["entry"]}])
            elif len(playing) > 2 or random.random() < 0.5:
                self._do("deal", table=table["number"], hand=table["hand"] + 1)

    def _carry_out(self, walking: list[SeatView], orders: list[OrderView]) -> None:
        for seat in walking:
            self._do("arrive", entry=seat["entry"])
        for order in [] if walking else orders[:1]:
            if order["kind"] == "balance":
                self._do("move", entry=order["entry"], to_table=order["to_table"])
            elif order["kind"] == "break":
                self._do("break-table", table=order["from_table"])
            else:
                self._do("redraw")
