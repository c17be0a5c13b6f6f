from tests.support.api import blinds


def test_a_mover_refills_the_busted_big_blind_and_posts_it_alone(api, tablet):
    event = api.seated(8, 9)
    short, full = tablet(event, 1), tablet(event, 2)
    event.deal(1), event.deal(2)
    short.do("bust", players=[{"entry": event.id_of("1-3")}], table=1)
    mover = event.id_of("2-4")
    order = {
        "kind": "balance",
        "entry": mover,
        "name": "2-4",
        "from_table": 2,
        "from_seat": 4,
        "to_table": 1,
        "to_seat": 3,
    }
    assert event.orders() == short.table(1)["orders"] == full.table(2)["orders"] == [order]
    assert (blinds(short.table(1)["next"]), blinds(short.table(1)["planned"])) == ((2, [], [4]), (2, [], [3]))
    full.do("move", entry=mover, to_table=1, from_table=2)
    assert (event.orders(), short.table(1)["seats"][2]["state"]) == ([], "incoming")
    short.do("arrive", entry=mover, table=1)
    assert [short.deal() for _ in range(3)] == [(2, [], [3]), (2, [3], [4]), (3, [4], [5])]


def test_a_dawdling_mover_dodges_no_blind(api):
    event = api.seated(8, 9, confirm_arrivals=True)
    event.deal(1)
    event.bust("1-3")
    event.obey()
    (mover,) = (seat for seat in event.table(1)["seats"] if seat["state"] == "incoming")
    event.deal(1)
    event.do("arrive", entry=mover["entry"])
    assert (mover["seat"], event.entry(mover["name"])["seat"]) == (3, 9)


def test_nine_nine_and_three_become_level_in_four_moves(api):
    event = api.seated(9, 9, 3, hold_breaking=True)
    moved = [order["entry"] for order in event.obey()]
    assert (event.sizes(), len(moved), len(set(moved))) == ({1: 7, 2: 7, 3: 7}, 4, 4)


def test_an_order_corrects_itself_when_its_player_busts(api):
    event = api.seated(6, 9, hold_breaking=True)
    (order,) = event.orders()
    event.bust(order["name"])
    assert [other["entry"] != order["entry"] for other in event.orders()] == [True]


def test_a_move_refuses_only_what_cannot_be_true(api):
    event = api.seated(8, 7, table_size=8)
    entry = event.id_of("1-1")
    assert event.refused("move", entry=entry, to_table=2, to_seat=7) == (409, "seat_taken")
    assert event.refused("move", entry=entry, to_table=2, to_seat=9) == (422, "no_such_seat")
    assert event.refused("move", entry=event.id_of("2-1"), to_table=1) == (409, "table_full")
    assert event.refused("move", entry=entry, to_table=2, from_table=2) == (409, "stale")
    assert event.refused("move", entry=api.seated(2).id_of("1-1"), to_table=2) == (404, "no_such_entry")
    event.do("move", entry=event.id_of("2-1"), to_table=2, to_seat=8)
    event.do("move", entry=entry, to_table=2)
    assert (event.entry("2-1")["seat"], event.entry("1-1")["seat"]) == (8, 1)


def test_a_break_with_too_few_seats_is_refused_whole(api):
    event = api.seated(8, 7, 6, table_size=8)
    assert event.refused("break-table", table=1) == (409, "not_enough_seats")
    assert event.sizes() == {1: 8, 2: 7, 3: 6}


def test_a_break_sends_nobody_to_a_table_that_is_due_to_break(api):
    event = api.seated(7, 7, 2, 2)
    assert [order for order in event.orders() if order["kind"] == "break"] == [
        {"kind": "break", "from_table": 4},
        {"kind": "break", "from_table": 3},
    ]
    event.do("break-table", table=4)
    assert event.sizes() == {1: 8, 2: 8, 3: 2}
    gone = event.table(4)
    assert not gone["open"]
    now = [(entry["table"], entry["seat"]) for entry in map(event.entry, ("4-1", "4-2"))]
    assert [(d["to_table"], d["to_seat"]) for d in gone["departures"]] == now
    assert [d["name"] for d in gone["departures"]] == ["4-1", "4-2"]


def test_several_tables_break_at_once_in_the_directors_order(api):
    event = api.seated(4, 4, 4, 4, break_order=[1, 3])
    assert (event.state()["next_to_break"], [order["from_table"] for order in event.orders()]) == ([1, 3, 4], [1, 3])
    event.do("break-table", tables=[1, 3])
    assert event.sizes() == {2: 8, 4: 8}


def test_an_eight_handed_event_draws_its_final_table_at_nine(api):
    event = api.seated(5, 5, table_size=8, confirm_arrivals=True)
    event.deal(1)
    event.bust("1-1")
    assert event.obey() == [{"kind": "redraw"}]
    (table,) = event.state()["tables"]
    assert (table["size"], table["last"], {seat["state"] for seat in table["seats"]}) == (9, None, {"seated"})
    assert table["next"]["dealt_in"] == list(range(1, 10))


def test_redraws_at_three_tables_are_a_setting(api):
    event = api.seated(7, 7, 7, 6, redraw_at=[3])
    assert (event.obey(), event.sizes()) == ([{"kind": "redraw"}], {1: 9, 2: 9, 3: 9})


def test_a_locked_seat_is_passed_over_and_its_table_breaks_last(api):
    event = api.seated(7, 9, 9)
    event.do("lock-seat", entry=event.id_of("3-3"), on=True)
    assert event.state()["next_to_break"] == [2, 1]
    event.do("lock-seat", entry=event.id_of("2-3"), on=True)
    assert [order["name"] for order in event.orders()] == ["3-4"]
    event.do("redraw")
    assert (event.entry("3-3")["table"], event.entry("3-3")["seat"]) == (3, 3)


def test_a_table_three_short_halts_until_the_floor_waives_it(api):
    event = api.seated(9, 9)
    event.deal(1)
    event.bust("1-7", "1-8")
    assert event.state()["halted"] == []
    event.bust("1-4")
    assert (event.state()["halted"], event.table(1)["halted"]) == ([1], True)
    event.do("waive-halt", table=1)
    assert event.state()["halted"] == []


def test_a_table_takes_more_chairs_and_gives_up_empty_ones(api):
    event = api.seated(6, 6, table_size=6)
    event.do("resize-table", table=1, size=7)
    event.register("Late")
    assert (event.entry("Late")["table"], event.entry("Late")["seat"]) == (1, 7)
    assert event.refused("resize-table", table=1, size=6) == (409, "seat_taken")
