import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.api import Event

RELEASED = Path(__file__).parent / "formats" / "0.1.sqlite3"

# What the code of version 0.1 pays, in dollars a band, for entries of $100.
TWELVE = [610, 360, 230]
A_HUNDRED = [2570, 1600, 1100, 850, 670, 550, 460, 390, 340, 280, 210]
A_HUNDRED_WITH_A_RULE = [3000, 1680, 1200, 850, 690, 560, 470, 400, 340, 270]


def paid(event):
    return [band["amount"] / 100 for band in event.get("money")["ladder"]]


def enter(event, count):
    return event.register(*(f"Late {number}" for number in range(count)))


@pytest.mark.parametrize("way", ["restore", "serve"])
def test_an_event_of_the_first_release_keeps_its_prizes_and_a_new_one_takes_the_new_curve(deadbutton, way):
    room = deadbutton()
    if way == "restore":
        assert room.run("restore", RELEASED).returncode == 0
    else:
        shutil.copyfile(RELEASED, room.home / "deadbutton.sqlite3")
    stored = Event(room.start().api(), 1)
    assert paid(stored) == TWELVE
    entered = enter(stored, 88)
    assert paid(stored) == A_HUNDRED
    ruled = stored.do("payouts", places=12, first_prize=300_000)
    assert paid(stored) == A_HUNDRED_WITH_A_RULE
    stored.undo(ruled)
    assert paid(stored) == A_HUNDRED
    stored.undo(entered)
    assert paid(stored) == TWELVE

    new = stored.api.create(buy_in=10_000)
    enter(new, 100)
    calculated = stored.api.post("/tools/payouts", entries=100, prize_pool=1_000_000)["prizes"]
    assert paid(new)[:9] == [prize / 100 for prize in calculated[:9]]
    assert paid(new)[8] < 0.9 * A_HUNDRED[8]


def test_an_event_of_the_first_release_keeps_the_digits_of_its_currency(deadbutton):
    room = deadbutton()
    with closing(sqlite3.connect(shutil.copyfile(RELEASED, room.home / "deadbutton.sqlite3"))) as data, data:
        data.execute("UPDATE tournament_tournament SET currency = 'HUF'")
    assert Event(room.start().api(), 1).state()["settings"]["digits"] == 0
