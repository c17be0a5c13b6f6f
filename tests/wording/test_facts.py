"""The log stores facts, and words them when it is read."""

import json
import re
from pathlib import Path

import pytest

from tournament.models import Event as StoredEvent
from tournament.wording.facts import KINDS

STORED = json.loads((Path(__file__).parent / "stored_facts.json").read_text())


def log(event):
    return [logged["summary"] for logged in event.get("log")["events"]]


def test_a_corrected_name_shows_in_the_earlier_events(api):
    event = api.create(bounty=500, first_button=1)
    event.do("entries", players=[{"name": n, "table": 1, "seat": s} for s, n in enumerate(["Jhon", "Bo", "Cy"], 1)])
    event.do("start")
    event.undo(event.bust("Jhon", by=event.ids("Bo")))
    assert "Jhon" not in str(list(StoredEvent.objects.values("facts", "summary", "who")))
    event.do("rename", entry=event.id_of("Jhon"), name="John")
    bust = "John is out at table 1. The bounty of $5 on John goes to Bo."
    assert log(event)[1:3] == [f"Undone: {bust}", bust]
    assert [logged["summary"] for logged in event.state()["latest"][1:3]] == log(event)[1:3]


def test_amounts_follow_the_venues_number_format_as_it_is_now(api):
    event = api.seated(3, bounty=123_450, currency="EUR")
    event.bust("1-1", by=event.ids("1-2"))
    assert "€1,234.50" in log(event)[0]
    api.post("/venue/save", name="Spielbank", accent="#112233", locale="de-DE")
    assert "1.234,50\xa0€" in log(event)[0]


def test_a_program_gets_the_facts_beside_the_sentence(api):
    event = api.seated(3)
    event.bust("1-2")
    (fact,) = event.get("log")["events"][0]["facts"]
    assert fact == {"kind": "busted", "values": {"entries": event.ids("1-2"), "table": 1, "count": 1}}


def test_a_name_is_never_taken_for_a_placeholder(api):
    event = api.create()
    assert "100% %(who)s" in event.register("100% %(who)s")["summary"]
    assert "100% %(who)s" in log(event)[0]


def test_a_kind_from_a_newer_server_does_not_break_the_log(api):
    event = api.create()
    StoredEvent.objects.update(facts=[{"kind": "teleported", "values": {"where": "Reno"}}])
    assert log(event) == ["teleported."]


def test_a_fact_that_lacks_a_value_of_its_sentence_is_never_stored():
    with pytest.raises(KeyError, match="other_entry"):
        KINDS["seats_swapped"](entry=1)


def test_every_kind_that_logs_may_hold_can_still_be_worded():
    """The file lists each kind with the values that it is stored with. Add to it at a release, and never remove."""
    assert STORED.keys() - KINDS.keys() == set()
    needed = {kind: set(re.findall(r"%\((\w+)\)", str(KINDS[kind].sentence))) - {"who"} for kind in STORED}
    assert {kind: lacking for kind in STORED if (lacking := needed[kind] - set(STORED[kind]))} == {}
