"""A list against the player file."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.people import on_file
from tournament.models import Player


def rows(*listed):
    """Such as "Eve Hart #7"."""
    return [{"name": name, "card": card or None} for name, _, card in (row.partition(" #") for row in listed)]


def asked(event, *listed):
    questions = event.do("match-players", players=rows(*listed))["questions"]
    return {q["row"]: (q["doubt"], q["suggested"], [match["player"] for match in q["matches"]]) for q in questions}


def test_newcomers_and_the_holders_of_their_cards_raise_no_question(api):
    on_file(api, "Ana Ruiz", "1"), on_file(api, "Ben Ode", "2"), on_file(api, "Cy Twin", "3")
    event = api.create()
    assert asked(event, "ANA RUÍZ #1", "B. Ode #2", "Cy Twin #4", "Cy Twin #5", "Di New") == {}
    assert (event.entries(), Player.objects.count()) == ([], 3)


@pytest.mark.parametrize("row", ["Eve Hart", "HART, Ève", "Eve M. Hart", "Eve Heart", "Eve Hart #9", "Al Other #7"])
@pytest.mark.parametrize("bar", ["barred", "self_excluded"])
def test_whoever_may_be_barred_is_left_out(api, row, bar):
    eve = on_file(api, "Eve Hart", "7", bar)
    (question,) = api.create().do("match-players", players=rows(row))["questions"]
    assert (question["doubt"], question["suggested"], question["may_be_new"]) == ("barred", "leave_out", True)
    assert [(match["player"], match["barred"]) for match in question["matches"]] == [(eve, bar)]


def test_a_bar_is_found_under_a_former_name_and_among_many_namesakes(api):
    eve, former = on_file(api, "Eve Hart", "7", "barred"), on_file(api, "Eve Stone", "8")
    api.post("/players/merge", player=eve, duplicate=former)
    for _ in range(8):
        on_file(api, "Eve Stone")
    event = api.create()
    assert asked(event, "Eve Stone")[0][2][0] == eve
    assert not event.do("match-players", players=rows("Eve Stone #8"))["questions"][0]["may_be_new"]
    assert [warning["code"] for warning in event.register("Eve Stone")["warnings"]] == ["maybe_excluded"]


def test_only_one_record_of_the_very_name_is_taken_unasked(api):
    ana, ben, bo = on_file(api, "Ana Ruiz", "1"), on_file(api, "Ben Ode"), on_file(api, "Kai Bø")
    twins = [on_file(api, "Cy Twin"), on_file(api, "Cy Twin")]
    assert asked(api.create(), "ana ruiz", "Ben Ode #2", "Cy Twin", "Kai Bo", "Ben Ode #3") == {
        0: ("on_file", ana, [ana]),
        1: ("on_file", ben, [ben]),
        2: ("several", "leave_out", twins[::-1]),
        3: ("similar", "new", [bo]),
        4: ("similar", "new", [ben]),
    }


def test_another_persons_card_offers_its_holder_and_the_name(api):
    ana, ben = on_file(api, "Ana Ruiz", "1"), on_file(api, "Ben Ode", "2")
    assert asked(api.create(), "Ben Ode #1") == {0: ("other_name", "leave_out", [ana, ben])}


def test_a_repeat_is_left_out_and_the_row_with_the_card_stands(api):
    ana = on_file(api, "Ana Ruiz", "1")
    listed = ("Jo O’Neil", "jo o'neil", "Ana Ruiz", "Ana Ruiz #1", "A Ruiz #1", "Di New #5", "Ed New #5")
    assert asked(api.create(), *listed) == {
        1: ("twice", "leave_out", []),
        2: ("twice", "leave_out", [ana]),
        4: ("twice", "leave_out", []),
        6: ("twice", "leave_out", []),
    }


def test_whoever_has_entered_is_left_out_however_they_are_listed(api):
    event = api.create()
    event.do("entries", players=rows("Ana Ruiz #1", "Jo Neil", "Jo Neil", "Walk In"))
    found = asked(event, "Ana Ruiz #1", "Jo Neil", "Jo Neil", "Jo Neil", "Walk In #2")
    assert [doubt for doubt, _, _ in found.values()] == ["entered", "entered", "entered", "twice", "entered"]
    assert {suggested for _, suggested, _ in found.values()} == {"leave_out"}
    ana = event.entry("Ana Ruiz")["player"]
    assert event.do("entries", players=[{"player": ana}], skip_entered=True)["skipped"] == 1


def test_a_card_is_put_on_a_record_only_when_asked_and_never_taken_from_another(api):
    ana, ben, cy, _di = on_file(api, "Ana"), on_file(api, "Ben"), on_file(api, "Cy", "3"), on_file(api, "Di", "4")
    event = api.create()
    assert event.refused("entries", players=[{"player": ana, "card": "4", "add_card": True}]) == (409, "card_taken")
    both = [{"player": player, "card": "9", "add_card": True} for player in (ana, ben)]
    assert event.refused("entries", players=both) == (409, "card_taken")
    event.do("entries", players=[both[0], {"player": ben, "card": "2"}, {"player": cy, "card": "5", "add_card": True}])
    assert [entry["card"] for entry in event.entries()] == ["9", None, "3"]


def test_a_program_that_does_not_ask_is_served_as_before_and_warned(api):
    on_file(api, "Eve Hart", "7", "self_excluded")
    ana, event = on_file(api, "Ana Ruiz", "1"), api.create()
    done = event.do("entries", players=rows("Di New", "Eve Hart", "Ben Ode #1"))
    assert [tuple(warning.values()) for warning in done["warnings"]] == [
        ("maybe_excluded", done["entries"][1], "Eve Hart may be Eve Hart, who is self-excluded."),
        ("other_name", done["entries"][2], "Ben Ode was entered on the card and the record of Ana Ruiz."),
    ]
    assert event.entry("Ben Ode")["player"] == ana


def test_ten_thousand_rows_take_few_queries_and_few_matches_each(api):
    names = [f"Player {number}" for number in range(5000)] + ["John Smith"] * 5000
    Player.objects.bulk_create(Player(name=name, folded=name.lower()) for name in names)
    event = api.create()
    with CaptureQueriesContext(connection) as queries:
        found = asked(event, *names)
    assert (len(found), max(len(matches) for _, _, matches in found.values())) == (10_000, 5)
    assert len(queries) < 20
