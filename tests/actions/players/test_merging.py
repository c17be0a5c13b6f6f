"""One person under two records, in flights and in one tournament."""

import pytest

from tests.support.people import flight, record


def pairs(reply):
    return [(one["player"], [other["player"] for other in one["earlier"]]) for one in reply["namesakes"]]


def outcome(main, *flights):
    state = main.state()
    return (
        sorted((entry["name"], entry["stack"], entry["bounty"]) for entry in main.entries()),
        (state["players_left"], state["chips_in_play"], sum(main.sizes().values())),
        sum(band["amount"] * (band["to"] - band["from"] + 1) for band in main.get("money")["ladder"]),
        [event.entry("Pat")["owed"] for event in flights],
    )


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("stays", [0, 1])
def test_two_bags_of_one_person_give_one_seat_whenever_the_records_are_merged(api, when, stays):
    main = api.create(buy_in=10_000, bounty=500, starting_stack=1000)
    one, two = flight(api, main, "1A", Pat=500, Abe=1500), flight(api, main, "1B", Pat=1200, Bix=800)
    pats = [record(one, "Pat"), record(two, "Pat")]
    merge = {"player": pats[stays], "duplicate": pats[1 - stays]}
    assert pairs(main.get("namesakes")) == [(pats[1], [pats[0]])]
    if when == "before":
        api.post("/players/merge", **merge)
        assert pairs(main.do("gather", surrender_pays=3000)) == []
    else:
        assert pairs(main.do("gather")) == [(pats[1], [pats[0]])]
        assert (main.state()["players_left"], api.refused("/players/merge", **merge)) == (4, (409, "both_entered"))
        assert api.refused("/players/merge", **merge, surrender_pays=40_001) == (422, "more_than_pool")
        api.post("/players/merge", **merge, surrender_pays=3000)
    seats = [("Abe", 1500, 500), ("Bix", 800, 500), ("Pat", 1200, 500)]
    assert outcome(main, one, two) == (seats, (3, 3500, 3), 37_000, [3500, 0])


def test_a_direct_entry_keeps_its_seat_and_takes_the_larger_stack(api):
    main = api.create(buy_in=10_000, starting_stack=1000)
    one = flight(api, main, "1A", Pat=1500, Abe=500)
    (direct,), pat = main.register("Pat")["entries"], record(main, "Pat")
    assert pairs(main.do("gather")) == [(pat, [record(one, "Pat")])]
    api.post("/players/merge", player=pat, duplicate=record(one, "Pat"), surrender_pays=0)
    assert (main.id_of("Pat"), main.entry("Pat")["stack"], main.state()["chips_in_play"]) == (direct, 1500, 2000)


def test_someone_who_went_out_of_one_flight_is_asked_about_once_and_gets_one_place(api):
    main = api.create(buy_in=10_000)
    one, two = flight(api, main, "1A", Pat=0, Abe=9, Cy=9), flight(api, main, "1B", PAT=9, Bix=9)
    assert pairs(main.get("namesakes")) == [(record(two, "PAT"), [record(one, "Pat")])]
    main.do("gather")
    assert (pairs(main.get("namesakes")), one.places()) == ([], {"Pat": 5})
    api.post("/players/merge", player=record(one, "Pat"), duplicate=record(two, "PAT"))
    assert one.places() == {}


def test_two_of_a_name_in_one_flight_are_not_asked_about(api):
    main = api.create()
    flight(api, main, "1A", Pat=9, PAT=9)
    assert pairs(main.get("namesakes")) == []


def test_two_who_are_playing_are_merged_once_one_is_out_and_it_cannot_be_brought_back(api):
    event = api.seated(4)
    merge = {"player": record(event, "1-1"), "duplicate": record(event, "1-2"), "surrender_pays": 0}
    assert api.refused("/players/merge", **merge) == (409, "both_entered")
    event.bust("1-4")
    bust = event.bust("1-2")
    api.post("/players/merge", **merge)
    assert (event.places(), event.state()["entry_count"]) == ({"1-4": 3}, 4)
    assert event.refused("undo", version=bust["version"]) == (409, "blocked")


def test_of_two_who_are_out_the_better_finish_stands(api):
    event = api.seated(4)
    event.bust("1-2"), event.bust("1-1")
    api.post("/players/merge", player=record(event, "1-2"), duplicate=record(event, "1-1"))
    assert event.places() == {"1-2": 3}


@pytest.mark.parametrize("settled_by", ["confirm", "end"])
def test_a_merge_never_takes_away_a_settled_place(api, settled_by):
    event = api.seated(4, buy_in=100)
    event.bust("1-2")
    event.do("end") if settled_by == "end" else event.do("confirm", entry=event.id_of("1-2"))
    merge = {"player": record(event, "1-1"), "duplicate": record(event, "1-2")}
    assert api.refused("/players/merge", **merge) == (409, "both_entered")


def test_an_entry_that_was_undone_does_not_keep_records_apart(api):
    event = api.create()
    wrong, first = event.register("Pat"), record(event, "Pat")
    event.undo(wrong), event.register("Pat")
    api.post("/players/merge", player=first, duplicate=record(event, "Pat"))
    assert record(event, "Pat") == first


def test_a_re_entry_that_was_typed_as_a_new_name_is_merged_after_the_event_and_keeps_both_places(api, time):
    event = api.seated(3, buy_in=10_000)
    event.bust("1-1"), time.passes(minutes=1), event.register("1 1")
    event.bust("1-2"), event.bust("1-3")
    before = [(entry["place"], entry["prize"]) for entry in event.entries()]
    player = record(event, "1-1")
    assert api.refused("/players/merge", player=player, duplicate=record(event, "1-2")) == (409, "both_entered")
    api.post("/players/merge", player=player, duplicate=record(event, "1 1"))
    assert [(entry["place"], entry["prize"]) for entry in event.entries()] == before
    (result,) = api.get(f"/players/{player}")["results"]
    assert (result["place"], result["entries"], result["spent"]) == (1, 2, 20_000)
