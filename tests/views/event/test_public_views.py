import json

from django.test import Client

from tournament.live.feed import View
from tournament.live.phones import PhoneFeed
from tournament.models import Staff


def following(event, entry):
    """A phone's socket. Each call gives what it shows after the hub's next look."""
    feed, view, shown = PhoneFeed(event.id), View("player", entry), {}

    def look(*fields):
        news = feed.advance(list(shown), [] if shown else [view], thorough=True)
        shown.update(news.data)
        return shown[view] and tuple(json.loads(shown[view])[field] for field in fields)

    return look


def enter(event, card="K", **more):
    done = event.do("entries", players=[{"name": "Kim", "card": card, **more}])
    return done["entries"][0], done


def bag_everyone(flight, **stacks):
    playing = [entry for entry in flight.entries() if entry["status"] == "playing"]
    flight.do("bag", stacks=[{"entry": entry["id"], "stack": stacks.get(entry["name"], 100)} for entry in playing])


def test_every_receipt_leads_to_the_entry_that_stands(api):
    event = api.seated(4, buy_in=100)
    first, bought = enter(event)
    old = following(event, first)
    event.bust("Kim")
    assert old("id", "place") == (first, 5)
    undone, done = enter(event)
    assert old("id", "table") == (undone, 1)
    event.undo(done)
    assert old("id", "place") == following(event, undone)("id", "place") == (first, 5)
    voided, done = enter(event)
    assert old("id") == following(event, undone)("id") == (voided,)
    event.do("void", receipt=done["receipts"][0], reason="Left")
    assert old("id", "place") == (first, 5)
    event.do("void", receipt=bought["receipts"][0], reason="Left")
    assert old() is None
    assert following(api.seated(2), event.id_of("1-1"))() is None


def test_a_player_is_followed_to_a_seat_then_the_best_bag_then_the_main_event(api):
    main = api.create(buy_in=100)
    a, b, c = (api.seated(3, flight_of=main.id) for _flight in "abc")
    phone = following(a, enter(a)[0])
    bag_everyone(a, Kim=900)
    enter(b)
    assert phone("tournament", "status") == (b.id, "playing")
    bag_everyone(b, Kim=500)
    enter(c), c.bust("Kim"), bag_everyone(c)
    assert phone("tournament", "status", "stack") == (a.id, "bagged", 900)
    main.do("gather"), main.do("start")
    assert phone("tournament", "status") == (main.id, "playing")
    main.bust("Kim")
    assert phone("tournament", "place") == (main.id, 10)


def test_of_two_flights_lost_the_one_that_gives_the_place_is_shown(api):
    main = api.create(buy_in=100)
    a, b = (api.seated(3, flight_of=main.id) for _flight in "ab")
    phone = following(a, enter(a)[0])
    a.bust("1-1"), a.bust("Kim"), enter(b), b.bust("Kim")
    assert phone("tournament", "place", "place_in_flight") == (b.id, 4, True)
    bag_everyone(a), bag_everyone(b), main.do("gather")
    assert phone("tournament", "place", "place_in_flight") == (a.id, 6, False)


def test_following_does_not_link_an_anonymous_entry_to_a_named_one(api):
    event = api.seated(4)
    api.post("/players/save", name="Kim", card="K")
    hidden, _done = enter(event, anonymous=True)
    event.bust("Kim"), enter(event)
    assert following(event, hidden)("id", "name", "replaced") == (hidden, f"Player {hidden}", True)


def test_only_a_change_of_table_is_a_move_and_a_rush_at_the_desk_hides_none(api, time):
    event = api.seated(3, 3, 3, 3, hold_breaking=True)
    event.register("Late")
    assert ([m["kind"] for m in event.public("board")["moves"]], event.public("board")["table_moves"]) == (
        ["seated"],
        [],
    )
    time.passes(seconds=5)
    late = event.entry("Late")["table"]
    broke = event.do("break-table", table=late)
    moved = event.public("board")["table_moves"]
    assert {move["name"] for move in moved} == {"Late", f"{late}-1", f"{late}-2", f"{late}-3"}
    event.undo(broke)
    assert event.public("board")["table_moves"] == []
    event.do("move", entry=event.id_of("1-1"), to_table=2)
    time.passes(seconds=5)
    event.register(*(f"Rush {n}" for n in range(13)))
    board = event.public("board")
    assert [move["kind"] for move in board["moves"]] == ["seated"] * 12
    assert [(move["name"], move["kind"]) for move in board["table_moves"]] == [("1-1", "move")]


def test_an_import_tells_apart_names_that_a_search_does_not(api):
    event = api.create()
    event.register("Anne Bø", "Chloé")
    assert event.register("Anne Bo", "chloe", skip_entered=True)["skipped"] == 1
    assert {entry["name"] for entry in event.public("entries?q=bo")["entries"]} == {"Anne Bø", "Anne Bo"}


def test_the_emergency_sheet_counts_the_flights(api):
    main = api.create(buy_in=10_000)
    small, large = (api.seated(players, flight_of=main.id) for players in (2, 9))
    main.do("prizes", prizes=[50_000, 30_000, 20_000, 10_000])
    api.post("/staff/save", name="Dana", role="director", password="river-card-2am")
    (browser := Client()).force_login(Staff.objects.get(), "django.contrib.auth.backends.ModelBackend")
    sheet = browser.get(f"/event/{small.id}/print/emergency").text
    for line in ("Entries: <b>2<", "Entries in all flights: <b>11<", "Pool: <b>$1,100", "<span>4</span>"):
        assert line in sheet
    bag_everyone(small), bag_everyone(large), main.do("gather")
    sheet = browser.get(f"/event/{main.id}/print/emergency").text
    assert ("Entries in all flights: <b>11<" in sheet, "Entries: " in sheet) == (True, False)
