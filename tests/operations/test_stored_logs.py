"""Events of a release from before the log held facts."""

from pathlib import Path

from tests.support.api import Event

RELEASED = Path(__file__).parent / "formats" / "0.1.sqlite3"
BUST = "1-3 is out at table 1. The bounty of $5 on 1-3 goes to 1-1."


def test_released_events_keep_their_sentences_and_can_be_undone(deadbutton, database):
    room = deadbutton(**database)
    assert room.run("restore", RELEASED).returncode == 0
    event = Event(room.start().api(), 1)
    assert [(e["who"], e["device"], e["summary"], e["facts"]) for e in event.get("log")["events"][:2]] == [
        ("Tests", "API", "Paused the clock with 19:59 left in level 1.", None),
        ("Tests", "API", BUST, None),
    ]
    assert event.refused("undo", version=3) == (409, "blocked")
    assert event.do("undo", version=5)["summary"] == f"Undone: {BUST}"
    assert (event.entry("1-3")["seat"], event.entry("1-3")["bounty"], event.entry("1-1")["bounty_won"]) == (3, 500, 0)
    event.do("undo", version=4), event.do("undo", version=6)
    assert (event.table(1)["hand"], event.state()["clock"]["running"]) == (0, True)
