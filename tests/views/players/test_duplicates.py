"""Which records are offered as one person's."""

from datetime import date

import pytest

from rules.duplicates import Person, likely_pairs
from tests.support.people import on_file, record

BORN = date(1980, 4, 3)


def offered(api):
    return [[player["id"] for player in pair["players"]] for pair in api.get("/players/duplicates")["pairs"]]


@pytest.mark.parametrize(
    ("one", "other", "reasons"),
    [
        (("ana ruiz", True), ("ana ruiz", True), ["same_name"]),
        (("ana ruiz", True), ("ruiz, ana", False), ["like_name"]),
        (("john smith", True), ("jon smith", False), ["like_name"]),
        (("john smith", False), ("john smyth", False), ["like_name"]),
        (("john smith", True, BORN), ("j smith", True, BORN), ["like_name", "birth_date"]),
        (("ana ruiz", True, None, "A@b.c"), ("ana moss", True, None, "a@b.c"), ["email"]),
        (("ana ruiz", True, None, "", "+33 6 12 34 56 78"), ("al moss", True, None, "", "0612345678"), ["phone"]),
        (("john smith", True), ("joan smith", True), None),
        (("guest 11", False), ("guest 12", False), None),
        (("john smith", False, BORN), ("john brown", False, BORN), None),
        (("ana ruiz", False, BORN, "a@b.c"), ("ana ruiz", False, date(2001, 1, 1), "a@b.c"), None),
    ],
)
def test_the_reasons_for_a_pair(one, other, reasons):
    assert likely_pairs([Person(1, *one), Person(2, *other)]) == ([(1, 2, reasons)] if reasons else [])


def test_a_common_name_or_the_rooms_own_email_does_not_pair_everyone():
    assert len(likely_pairs([Person(n, "john smith", False) for n in range(500)])) < 500 * 8
    assert likely_pairs([Person(n, f"guest {n}", True, None, "desk@example.com") for n in range(5)]) == []


def test_two_who_played_at_once_are_not_offered_but_a_re_entry_without_a_card_is(api, time):
    event = api.create("Friday")
    event.register("Cy Twin", "Cy Twin", "Ana Ruiz", "Ben Ode"), event.do("start")
    ana = record(event, "Ana Ruiz")
    time.passes(1), event.bust("Ana Ruiz", "Cy Twin"), time.passes(1), event.register("Ana Ruiz")
    (pair,) = api.get("/players/duplicates")["pairs"]
    assert [(one["id"], one["events"], one["last_event"]) for one in pair["players"]] == [
        (ana, 1, "Friday"),
        (record(event, "Ana Ruiz"), 1, "Friday"),
    ]


def test_not_the_same_person_is_remembered_through_a_merge(api):
    one, two, three = (on_file(api, "Ana Ruiz") for _each in range(3))
    for _twice in range(2):
        api.post("/players/keep-apart", player=two, duplicate=one)
    assert offered(api) == [[one, three], [two, three]]
    api.post("/players/merge", player=three, duplicate=one)
    assert offered(api) == []
    assert api.refused("/players/keep-apart", player=one, duplicate=two) == (404, "no_such_player")
    api.post("/players/erase", player=on_file(api, "Ana Ruiz"))
    assert offered(api) == []
