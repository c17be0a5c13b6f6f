"""Any data is read back as it was written, and any damage gives a save or a refusal. The examples are seeded."""

import os
import re
from contextlib import suppress
from random import Random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.saves import finished, in_play, not_started
from tournament.bench.written_saves import New, club_night, saved, written
from tournament.imports.saves.reader import read_save
from tournament.imports.saves.syntax import Made, parse
from tournament.imports.sheet.report import Unreadable

TIMES = int(os.environ.get("FUZZ", "1"))  # raise it for a long run
NAMES = st.sampled_from(["a", "Name", "new", "true", "Map", "_x$1"])
SCALARS = st.booleans() | st.integers(-(10**15), 10**15) | st.floats(-1e9, 1e9) | st.text('a"\\\n,:)]}é€😀', max_size=6)


def _around(inner):
    records, lists = st.dictionaries(NAMES, inner, max_size=4), st.lists(inner | st.none(), max_size=3)
    maps = st.builds(New, st.just("Map"), st.dictionaries(st.text('a"\\:', max_size=3), inner, max_size=3))
    return st.builds(New, st.sampled_from(["Font", "LO.Cell"]), records | lists) | records | lists | maps


def no_pause():
    pass


def opened(value):
    if isinstance(value, Made):
        return New(value.name, opened(value.argument(no_pause)))
    if isinstance(value, dict):
        return {key: opened(one) for key, one in value.items()}
    return list(map(opened, value)) if isinstance(value, list) else value


@settings(max_examples=150 * TIMES, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.recursive(SCALARS, _around, max_leaves=20), st.booleans())
def test_any_value_is_read_as_it_was_written(value, old_maps):
    assert opened(parse(written({"T": value}, old_maps=old_maps), no_pause)) == {"T": value}


def test_space_undefined_and_numbers_as_keys_are_read():
    text = '\r\n{ "a" : new  A ( { b :undefined ,c: [ 1 ,-2.5 ] } ) ,\n m: Map.from( [ [ 7 , null ] ] ) }\n'
    assert opened(parse(text, no_pause)) == {"a": New("A", {"b": None, "c": [1, -2.5]}), "m": New("Map", {"7": None})}


def test_a_layout_costs_few_steps_and_long_work_pauses():
    pauses = []
    parse(club_night(1).decode(), lambda: pauses.append(1))
    assert 10 < len(pauses) < 100  # one for 32 tokens; with a token for each font and border there are over 600


PIECES = [*'{}[](),:"\\-.\x00\n', "new A(", "Map.from(", "null", "undefined", "1e400", "\\ud800", "é", "9" * 40]


def test_damaged_text_is_refused_or_is_sound_throughout():
    """A block is checked as one token and parsed later, so the two must agree."""
    texts = [saved(finished()).decode(), saved(in_play(), "3.4.3").decode()]
    for seed in range(200 * TIMES):
        chance = Random(seed)
        text = chance.choice(texts)
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(["", *PIECES]) + text[at + chance.choice([0, 1, 1, 5, 60]) :]
        try:
            whole = parse(text, no_pause)
        except Unreadable:
            continue
        opened(whole)
        with suppress(Unreadable):
            read_save(text.encode(), "USD", "en-US", no_pause)


VALUES = [
    "0",
    "-1",
    "1",
    "2",
    "0.001",
    "99999",
    "1e10",
    "1e30",
    '""',
    '"Ana"',
    '"\\ud800\\u0000"',
    "null",
    "true",
    "[]",
    "{}",
]


def test_a_save_with_odd_values_is_refused_or_gives_an_event_that_every_page_can_show(api):
    league = {"LeagueName": "Club", "EndTime": None}
    texts = [saved(make(**league)).decode() for make in (finished, in_play)] + [saved(not_started("A", "B")).decode()]
    outcomes = set()
    for seed in range(30 * TIMES):
        chance = Random(seed)
        text = chance.choice(texts).replace("the-event", str(seed))
        text = re.sub(r"(?:, new GameRound\(.*?\]\}\)){15}", "", text)
        for _each in range(chance.randint(1, 4)):
            spot = chance.choice(list(re.finditer(r'(?<=[ \[])(?:[\d.]+|"[^"\\]*"|true|false)(?=[,}\]])', text)))
            text = text[: spot.start()] + chance.choice(VALUES) + text[spot.end() :]
        response = api.upload("/saves/import", text.encode())
        outcomes.add(response.status_code)
        if response.status_code == 200:
            event = f"/tournaments/{response.json()['tournament']}"
            state, money, preview = (
                api.get(event),
                api.get(f"{event}/money"),
                api.upload("/tools/read-tdt", text.encode()).json(),
            )
            assert state["prize_pool"] == preview["prize_pool"], seed
            places = sorted(one["place"] for one in api.get(f"{event}/places")["places"])
            assert places == [one["place"] for one in preview["players"] if one["place"]], seed
            assert state["status"] != "finished" or money["owed"] == 0, seed
    assert outcomes == {200, 422}


def test_a_needless_escape_stands_for_its_character():
    assert parse(r"""{a: "it\'s \\n\n\u00e9\u12\/"}""", no_pause) == {"a": "it's \\n\néu12/"}
