"""Who knocked whom out is kept with or without a bounty, through every correction."""

import pytest

from tests.support.books import check_the_books
from tournament.models import Entry, League
from tournament.queries.leagues.season import season_of

REBUY = {"price": 1000, "chips": 5000}


def record(event, name):
    names = {entry["id"]: entry["name"] for entry in event.entries()}
    return [[names[pk] for pk in turn] for turn in event.get(f"entries/{event.id_of(name)}")["knocked_out_by"]]


def correct(event, name, *by, **more):
    return event.do("knocked-out", entry=event.id_of(name), by=event.ids(*by), **more)


def won(event):
    return {entry["name"]: entry["bounty_won"] for entry in event.entries() if entry["bounty_won"]}


def a_league(api, *events, **rules):
    return api.post("/leagues/save", name="Winter", formula="0", tournaments=[e.id for e in events], **rules)["league"]


def test_a_bust_with_no_bounty_keeps_its_winners_and_the_standings_follow_a_correction(api):
    event = api.seated(4)
    league = League.objects.get(pk=a_league(api, event, knockout_points=10))
    done = event.bust("1-4", by=event.ids("1-1", "1-2"))
    assert done["summary"] == "1-4 is out at table 1. 1-4 was knocked out by 1-1 and 1-2."
    event.bust("1-3")
    event.bust("1-2", by=event.ids("1-1"))
    assert [one.points for one in season_of(league).standings] == [1500, 500, 0, 0]
    correct(event, "1-3", "1-2")
    cleared = correct(event, "1-2")
    assert [one.points for one in season_of(league).standings] == [1500, 500, 0, 0]
    assert [place["knocked_out_by"] for place in event.get("places")["places"]] == [[], [], ["1-2"], ["1-1", "1-2"]]
    event.undo(cleared)
    assert [one.points for one in season_of(league).standings] == [1500, 1500, 0, 0]


def test_an_undo_or_a_reinstatement_forgets_the_bust_and_not_the_rebuy(api):
    event = api.seated(4, rebuy=REBUY)
    (loser,) = event.ids("1-4")
    event.do("rebuy", entry=loser, by=event.ids("1-1"))
    event.undo(event.bust("1-4", by=event.ids("1-2")))
    assert Entry.objects.get(pk=loser).knocked_out_by == [event.ids("1-1")]
    busted = event.bust("1-4")
    correct(event, "1-4", "1-3")
    assert event.refused("undo", version=busted["version"]) == (409, "blocked")
    event.do("reinstate", entry=loser, reason="Had a chip")
    event.bust("1-4")
    assert record(event, "1-4") == [["1-1"], []]


def test_a_voided_rebuy_takes_its_own_knockout_away(api):
    event = api.seated(4, rebuy=REBUY)
    rebuys = [event.do("rebuy", entry=event.id_of("1-4"), by=by) for by in (None, event.ids("1-1"), event.ids("1-2"))]
    event.bust("1-4", by=event.ids("1-3"))
    assert correct(event, "1-4", "1-3", rebuy=1)["summary"] == "1-4 was knocked out by 1-3 before rebuy 1."
    event.do("void", receipt=rebuys[1]["receipt"], reason="Twice")
    assert record(event, "1-4") == [["1-3"], ["1-2"], ["1-3"]]
    event.do("void", receipt=rebuys[2]["receipt"], reason="Twice")
    assert record(event, "1-4") == [["1-3"], ["1-3"]]


@pytest.mark.parametrize(("really_out", "credited"), [("1-3", ["1-1"]), ("1-1", [])])
def test_a_swapped_bust_keeps_its_winner_unless_that_is_who_went_out(api, really_out, credited):
    event = api.seated(4)
    event.bust("1-4", by=event.ids("1-1"))
    event.do("swap-bust", entry=event.id_of("1-4"), instead=event.id_of(really_out), reason="Wrong seat")
    assert record(event, really_out) == [credited]
    assert Entry.objects.get(pk=event.id_of("1-4")).knocked_out_by is None


def test_a_late_tap_may_name_a_winner_who_is_out_and_reordering_keeps_both(api):
    event = api.seated(4)
    event.bust("1-3", by=event.ids("1-1"))
    event.bust("1-4", by=event.ids("1-3"))
    event.do("place-bust", entry=event.id_of("1-4"), before=event.id_of("1-3"), reason="Late")
    assert (record(event, "1-3"), record(event, "1-4")) == ([["1-1"]], [["1-3"]])


def test_the_bounty_and_the_knockout_go_together(api):
    event = api.seated(4, bounty=1000, buy_in=100)
    event.bust("1-4")
    event.do("award-bounty", entry=event.id_of("1-4"), by=event.ids("1-1"))
    assert record(event, "1-4") == [["1-1"]]
    Entry.objects.update(knocked_out_by=None)  # as an earlier release left it
    assert record(event, "1-4") == [["1-1"]]
    correct(event, "1-4", "1-2", "1-3")
    assert (record(event, "1-4"), won(event)) == ([["1-2", "1-3"]], {"1-2": 500, "1-3": 500})
    correct(event, "1-4")
    assert (won(event), [one["name"] for one in event.state()["unclaimed_bounties"]]) == ({}, ["1-4"])
    event.do("forfeit", entry=event.id_of("1-3"))
    event.do("award-bounty", entry=event.id_of("1-3"), by=event.ids("1-1"))
    assert Entry.objects.get(pk=event.id_of("1-3")).knockout_turns == [[]]
    check_the_books(event.id)


def test_what_cannot_be_true_is_refused(api):
    event = api.seated(4)
    one, two, out = event.ids("1-1", "1-2", "1-4")
    busted = event.bust("1-4", by=[out, 999, one, one])  # the first release took any `by` where there was no bounty
    assert busted["summary"].endswith("1-4 was knocked out by 1-1.")
    assert event.refused("knocked-out", entry=two, by=[one]) == (409, "not_a_bust")
    assert event.refused("knocked-out", entry=out, by=[one]) == (409, "stale")
    assert event.refused("knocked-out", entry=out, by=[one], rebuy=1) == (409, "no_such_rebuy")
    (again,) = event.do("entries", players=[{"player": event.entry("1-4")["player"]}])["entries"]
    assert event.refused("knocked-out", entry=out, by=[again]) == (422, "own_knockout")


def test_an_event_asks_who_won_only_while_a_league_counts_its_knockouts(api):
    running, main = api.seated(3), api.create()
    flight = api.seated(3, flight_of=main.id, start=False)
    league = a_league(api, running, main)

    def asking():
        return [event.table(1)["tournament"]["counts_knockouts"] for event in (running, flight)]

    assert asking() == [False, False]
    api.post("/leagues/save", league=league, formula="nh")
    flight.do("start")
    assert asking() == [True, True]
    other = a_league(api, running, knockout_points=1)
    api.post("/leagues/delete", league=league)
    assert asking() == [True, False]
    api.post("/leagues/event", league=other, tournament=running.id, counts=False)
    assert asking() == [False, False]
