from tests.support.api import levels
from tournament.queries.reader import TournamentReader, find
from tournament.views.event.phone import phones_view


def test_the_draw_spreads_a_queue_and_opens_as_few_tables_as_hold_it(api):
    event = api.create(tables=3)
    for name in "ABC":
        event.register(name)
    assert event.sizes() == {1: 1, 2: 1, 3: 1}
    event.register(*map(str, range(84)))
    assert sorted(event.sizes().values()) == [8] * 3 + [9] * 7


def test_the_start_closes_empty_tables_and_needs_two_players(api):
    event = api.create(tables=5)
    event.register("Ana")
    assert event.refused("start") == (409, "too_few_players")
    event.register("Ben")
    event.do("start")
    assert (list(event.sizes().values()), event.state()["clock"]["running"]) == ([1, 1], True)
    assert event.refused("start") == (409, "already_started")


def test_registration_is_all_or_none(api):
    event = api.seated(2, start=False, buy_in=100)
    new = {"name": "New", "card": "9"}
    assert event.refused("entries", players=[new, {"name": "x", "table": 1, "seat": 2}]) == (409, "seat_taken")
    assert event.refused("entries", players=[new, new]) == (409, "already_entered")
    assert event.refused("entries", players=[new, {"name": "x", "card": f"{event.id}.1.1"}]) == (409, "already_entered")
    assert (api.get("/players?q=New")["players"], event.state()["prize_pool"]) == ([], 200)


def test_a_late_entry_goes_to_a_table_that_is_two_short(api):
    event = api.seated(8, 6, 8, hold_breaking=True)
    event.register("Late")
    assert event.entry("Late")["table"] == 2


def test_alternates_wait_in_order_and_no_table_opens_by_itself(api):
    event = api.seated(9)
    event.register("A", "B", "C")
    event.bust("1-1")
    event.register("D")
    a, b = event.ids("A", "B")
    event.do("skip-alternate", entry=a)
    event.do("call-alternate", entry=b)
    queue = [(one["name"], one["called"]) for one in event.public("board")["alternates"]]
    assert queue == [("B", True), ("C", False), ("D", False), ("A", False)]
    assert (event.state()["players_left"], event.sizes()) == (12, {1: 8})
    event.do("seat", entry=b)
    assert event.refused("seat", entry=a) == (409, "no_free_seat")
    event.do("open-table", seat_alternates=True)
    assert (event.sizes(), event.state()["alternate_count"]) == ({1: 9, 2: 3}, 0)
    assert event.table(2)["next"]


def test_registration_stays_open_through_the_break_after_its_level(api, time):
    event = api.seated(4, levels=levels(20, 20, -10, 20), late_registration=2)
    time.passes(minutes=49, seconds=59)
    event.register("Just in time")
    time.passes(seconds=1)
    assert event.refused("entries", players=[{"name": "Late"}]) == (409, "registration_closed")
    event.do("registration", open=True)
    event.register("Let in")
    event.do("registration", open=False)
    assert not event.public("board")["registration_open"]


def test_breaking_can_be_held_until_registration_closes(api, time):
    event = api.seated(4, 4, levels=levels(20, 20), late_registration=1, hold_until_closed=True)
    assert event.orders() == []
    time.passes(minutes=20)
    assert event.orders() == [{"kind": "redraw"}]


def test_a_re_entry_avoids_the_table_just_left_and_keeps_to_its_limit(api):
    event = api.seated(8, 8, re_entries=1)
    again = [{"name": "1-1", "card": f"{event.id}.1.1"}]
    event.bust("1-1")
    event.do("entries", players=again)
    assert event.entry("1-1")["table"] == 2
    event.bust("1-1")
    assert event.refused("entries", players=again) == (409, "no_more_re_entries")


def test_sixteen_people_with_23_entries_finish_first_to_sixteenth(api):
    event = api.seated(8, 8, buy_in=100)
    for seat in range(1, 8):
        event.bust(f"1-{seat}")
        event.do("entries", players=[{"card": f"{event.id}.1.{seat}"}])
    for entry in event.entries():
        if entry["status"] == "playing" and entry["name"] != "1-1":
            event.bust(entry["name"])
            event.obey()
    state, places = event.state(), event.places()
    assert (state["status"], state["entry_count"], state["prize_pool"]) == ("finished", 23, 2300)
    assert (places["1-1"], sorted(places.values())) == (1, list(range(1, 17)))
    assert sum(entry["prize"] or 0 for entry in event.entries()) == 2300


def test_a_list_loaded_twice_registers_nobody_twice(api):
    event = api.create(buy_in=100)
    data = "Name,ID\r\nHåkan Öberg,007\r\nJo O’Neil,\r\nJo O’Neil,\r\n".encode("cp1252")
    players = api.upload("/tools/read-players", data).json()["players"]
    skipped = [event.do("entries", players=players, skip_entered=True)["skipped"] for _ in range(2)]
    assert (skipped, event.state()["prize_pool"]) == ([0, 3], 300)
    assert [(e["name"], e["card"]) for e in event.entries()] == [("Håkan Öberg", "007"), *[("Jo O’Neil", None)] * 2]


def test_a_bar_stops_a_registration_under_either_card_of_a_merged_player(api):
    kept, duplicate = (api.post("/players/save", name="Zoë Roy", card=card)["player"] for card in ("1", "2"))
    api.post("/players/bar", player=duplicate, barred="self_excluded")
    api.post("/players/merge", player=kept, duplicate=duplicate)
    event = api.create()
    assert [event.refused("entries", players=[{"card": card}]) for card in "12"] == [(409, "self_excluded")] * 2
    assert [player["id"] for player in api.get("/players?q=roy+zoe")["players"]] == [kept]
    api.post("/players/bar", player=kept, barred="")
    event.do("entries", players=[{"card": "2"}])
    assert event.entry("Zoë Roy")["player"] == kept


def test_tournaments_share_a_rooms_tables_but_never_one_table(api, tablet):
    tables = [{"number": 11, "size": 6}, {"number": 12, "blocked": [1, 5], "section": "Rail"}, {"number": 20}]
    room = api.post("/rooms/save", name="Main", tables=tables)["room"]
    first, second = api.create(room=room, tables=2), api.create(room=room)
    first.register(*map(str, range(15)))
    assert (first.sizes(), second.sizes()) == ({11: 6, 12: 8}, {20: 0})
    assert {seat["seat"] for seat in first.table(12)["seats"]} == {2, 3, 4, 6, 7, 8, 9, 10}
    assert first.state()["alternate_count"] == 1
    assert second.refused("open-table", table=11) == (409, "table_in_use")
    assert second.refused("open-table", table=1) == (404, "no_such_table")
    assert api.refused("/tournaments", name="Third", room=room) == (409, "room_full")

    dealer = tablet(first, 11).api
    assert dealer.get("/me")["tournament"] == first.id
    ended = first.do("end")
    second.do("open-table", table=11)
    assert (dealer.get("/me")["tournament"], second.table(11)["tablet"]) == (second.id, True)
    assert first.refused("undo", version=ended["version"]) == (409, "table_in_use")


def test_a_merge_with_an_anonymous_record_hides_the_name_at_once(api):
    event = api.seated(2)
    hidden = api.post("/players/save", name="1-1", anonymous=True)["player"]
    api.post("/players/merge", player=event.entry("1-1")["player"], duplicate=hidden)
    assert event.public("seats")["tables"][0]["seats"][0]["name"] == f"Player {event.id_of('1-1')}"


def test_phones_are_told_how_fast_seats_come_free(api, time):
    def queue():
        return phones_view(TournamentReader(find(event.id), time.now))["queue"]

    event = api.seated(9)
    assert queue() is None
    event.register("Ana", "Ben", "Cy")
    assert queue() == {"free_seats": 0, "seconds_a_seat": None}
    for name, minutes in (("1-1", 12), ("1-2", 4)):
        time.passes(minutes)
        event.bust(name)
    event.do("seat", entry=event.id_of("Ana"))
    assert queue() == {"free_seats": 1, "seconds_a_seat": 8 * 60}
