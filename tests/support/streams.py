"""Play that goes on while a computer fails, and the count of what that lost and doubled."""

import threading
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple
from uuid import uuid4

import httpx

from tests.support.api import levels
from tests.support.processes import until

_SEATED = 180
_BETWEEN = 0.25  # seconds, for each of the four senders


@dataclass(eq=False)
class _Command:
    name: str
    body: dict
    words: str  # its summary begins with them, and no other's does
    key: str
    reply: dict | None = None


class Tally(NamedTuple):
    """Of the `confirmed` commands, the new server lacks the `lost`, and each of those is on the old one's list."""

    confirmed: int
    lost: int


class Stream:
    """A tournament in which two dealers deal, the floor busts players, and the desk sells entries."""

    def __init__(self, server):
        tables = [9] * (_SEATED // 9)
        self.event = server.api().seated(*tables, name=uuid4().hex, buy_in=10_000, levels=levels(600))
        self._began = self.event.state()
        self._receipts = self._receipts_in(self.event)
        players = self.event.entries()[18:]
        self._senders = [
            *(_hands(table) for table in (1, 2)),
            (("bust", {"players": [{"entry": one["id"]}]}, f"{one['name']} ") for one in players),
            (("entries", {"players": [{"name": f"Late{n:04}"}]}, f"Late{n:04}") for n in count()),
        ]
        self._unconfirmed = {}  # by sender
        self._sent = []
        self.refusals = []

    @property
    def confirmed(self):
        return sum(command.reply is not None for command in self._sent)

    @contextmanager
    def playing(self, server):
        """A sender whose command is not confirmed sends that one again, as a tablet does."""
        over = threading.Event()

        def play(sender):
            api = server.api()
            while not over.wait(_BETWEEN):
                if sender not in self._unconfirmed and (new := next(sender, None)):
                    self._sent.append(command := _Command(*new, uuid4().hex))
                    self._unconfirmed[sender] = command
                self._send(api, sender)

        threads = [threading.Thread(target=play, args=[sender]) for sender in self._senders]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            over.set()
            for thread in threads:
                thread.join()

    def goes_on(self, commands=8):
        wanted = self.confirmed + commands
        until(lambda: self.confirmed >= wanted)

    def _send(self, api, sender):
        if (command := self._unconfirmed.get(sender)) is None:
            return
        try:
            response = api.request("POST", f"{self.event.path}/{command.name}", command.body, command.key)
        except httpx.TransportError:
            return
        if response.status_code == 200:
            command.reply = response.json()
            del self._unconfirmed[sender]
        else:
            self.refusals.append(response.json()["code"])

    def send_again(self, server):
        """Sends each unconfirmed command once. A hand is refused if the hands before it are lost."""
        for sender in self._senders:
            self._send(server.api(), sender)

    def tally(self, server, listed=()):
        """Holds that each confirmed command is on the server or on the list, and that none is anywhere twice."""
        event = self.event.by(server.api())
        listed = [action for action in listed if action["tournament"] == self._began["name"]]
        there = self._times_done(event)
        on_the_list = {one: sum(action["summary"].startswith(one.words) for action in listed) for one in self._sent}
        assert [one for one in self._sent if one.reply and not there[one] and not on_the_list[one]] == []
        assert [one for one in self._sent if there[one] + on_the_list[one] > 1] == []
        assert sum(on_the_list.values()) == len(listed)
        assert sum(there.values()) == event.state()["version"] - self._began["version"]

        receipts = self._receipts_in(event)
        receipts_left = [paid["receipt"] for action in listed for paid in action["money"]]
        sold = sum(there[one] + on_the_list[one] for one in self._sent if one.name == "entries")
        assert len({*receipts, *receipts_left}) == len(receipts) + len(receipts_left) == len(self._receipts) + sold
        return Tally(self.confirmed, sum(bool(one.reply and not there[one]) for one in self._sent))

    def _times_done(self, event):
        entries = event.entries()
        names = Counter(entry["name"] for entry in entries)
        out = {entry["id"] for entry in entries if entry["status"] == "out"}
        hands = {table: event.table(table)["hand"] for table in (1, 2)}
        times = {
            "deal": lambda body: int(body["hand"] <= hands[body["table"]]),
            "bust": lambda body: int(body["players"][0]["entry"] in out),
            "entries": lambda body: names[body["players"][0]["name"]],
        }
        return {command: times[command.name](command.body) for command in self._sent}

    def _receipts_in(self, event):
        lines = event.get("ledger")["lines"]
        while earlier := event.get(f"ledger?before={lines[-1]['id']}")["lines"]:
            lines += earlier
        return [line["receipt"] for line in lines]


def _hands(table):
    for hand in count(1):
        yield "deal", {"table": table, "hand": hand}, f"Table {table} dealt hand {hand}."
