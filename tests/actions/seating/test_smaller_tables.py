"""Smaller tables as the field shrinks, through the API."""

import pytest


def steps(*pairs):
    return [{"players_left": left, "table_size": size} for left, size in pairs]


def heads(event):
    return sorted(event.sizes().values(), reverse=True)


def test_the_step_orders_a_move_takes_no_chair_away_and_is_taken_back_by_an_undo(api):
    event = api.seated(9, 8, 8, 8, size_steps=steps((24, 6), (32, 8)))
    state = event.state()
    assert state["settings"]["size_steps"] == steps((32, 8), (24, 6))
    assert (state["sizes"], state["free_seats"]) == ({"in_force": 9, "next": steps((32, 8))[0], "tables_to_open": 0}, 3)
    bust = event.bust("2-1")
    state = event.state()
    assert (state["sizes"]["in_force"], state["sizes"]["next"], state["free_seats"]) == (8, steps((24, 6))[0], 0)
    event.undo(bust)
    assert (event.state()["sizes"]["in_force"], event.orders()) == (9, [])
    event.bust("2-1")
    assert [(order["from_table"], order["to_table"]) for order in event.obey()] == [(1, 2)]
    assert (heads(event), event.table(1)["size"], event.table(1)["seats"][-1]["seat"]) == ([8] * 4, 9, 9)
    event.register("Late")  # the 33rd, who lifts the limit and so has a seat
    assert heads(event) == [9, 8, 8, 8]


def test_the_floor_opens_the_table_that_a_step_needs_and_play_goes_down_to_a_larger_final_table(api):
    event = api.seated(7, 6, size_steps=steps((12, 4)), final_table_size=5)
    event.bust("1-1")
    assert (event.state()["sizes"]["tables_to_open"], event.orders()) == (1, [])
    event.do("redraw")  # with too few tables it must still seat everyone
    assert heads(event) == [6, 6]
    event.do("open-table")
    assert (len(event.obey()), heads(event), event.state()["sizes"]["tables_to_open"]) == (4, [4, 4, 4], 0)
    event.play_down_to(9)
    assert event.refused("break-table", table=3) == (409, "not_enough_seats")
    event.do("redraw")
    assert heads(event) == [3, 3, 3]
    event.play_down_to(8)
    assert heads(event) == [4, 4]
    event.play_down_to(5)
    assert (heads(event), event.state()["sizes"]) == ([5], {"in_force": 5, "next": None, "tables_to_open": 0})


def test_draws_stop_at_the_limit_but_the_floor_may_name_any_free_chair(api):
    event = api.seated(4, 4, size_steps=steps((30, 4)), hold_breaking=True)
    event.bust("1-1")
    event.register(*"ABCDEF")
    assert (heads(event), event.state()["alternate_count"]) == ([4, 4], 5)
    assert event.refused("seat", entry=event.id_of("B")) == (409, "no_free_seat")
    event.do("reinstate", entry=event.id_of("1-1"), reason="Miscounted")
    assert event.entry("1-1")["status"] == "alternate"
    event.do("open-table", seat_alternates=True)
    assert (heads(event), event.state()["alternate_count"]) == ([4, 4, 4], 2)
    event.bust("1-2")
    event.do("move", entry=event.id_of("1-3"), to_table=2, to_seat=9)
    assert (event.state()["free_seats"], len(event.obey()), heads(event)) == (1, 1, [4, 4, 3])


def test_a_table_at_the_limit_is_not_halted_for_being_short(api):
    event = api.seated(9, 9, 6, size_steps=steps((24, 6)), start=False)
    event.do("move", entry=event.id_of("3-4"), to_table=3, to_seat=9)
    event.do("start")
    event.deal(3)
    assert event.state()["halted"] == []
    event.do("settings", size_steps=[])
    assert (event.state()["halted"], event.state()["sizes"]) == ([3], None)


def test_the_first_draw_gathering_and_the_next_day_open_enough_tables(api):
    main = api.create(size_steps=steps((12, 4)), expected=9)
    assert heads(main) == [0, 0, 0]
    flight = api.seated(7, 6, flight_of=main.id)
    flight.do("bag", stacks=[{"entry": entry["id"], "stack": 100} for entry in flight.entries()[:-1]])
    flight.bust("2-6")
    main.do("gather")
    assert heads(main) == [4, 4, 4]

    event = api.seated(7, 6, size_steps=steps((12, 4)))
    event.bust("1-1")
    event.do("bag", stacks=[{"entry": e["id"], "stack": 100} for e in event.entries() if e["status"] == "playing"])
    event.do("next-day")
    assert heads(event) == [4, 4, 4]


def test_a_room_with_too_few_tables_still_seats_everyone_for_whom_it_has_a_chair(api):
    room = api.post("/rooms/save", name="Back room", tables=[{"number": n, "size": 9} for n in (1, 2)])["room"]
    event = api.create(room=room, size_steps=steps((24, 6)))
    event.register(*map(str, range(14)))
    event.do("start")
    assert (heads(event), event.state()["sizes"]["tables_to_open"]) == ([7, 7], 1)
    assert event.refused("open-table") == (409, "room_full")


def test_the_usual_final_table_follows_the_smallest_size_unless_it_was_chosen(api):
    def final(event, **settings):
        event.do("settings", **settings)
        return event.state()["settings"]["final_table_size"]

    event = api.create(size_steps=steps((24, 6)))
    assert [final(event), final(event, size_steps=steps((20, 5))), final(event, size_steps=[])] == [7, 5, 9]
    assert [final(event, final_table_size=8), final(event, size_steps=steps((24, 6)))] == [8, 8]


@pytest.mark.parametrize(
    ("pairs", "said"),
    [
        ([(32, 9)], "Smaller tables: 9 a table from 32 left is not fewer than the 9 before it."),
        ([(32, 6), (24, 8)], "Smaller tables: 8 a table from 24 left is not fewer than the 6 before it."),
        ([(32, 8), (32, 6)], "Smaller tables: 32 players left is listed twice."),
        ([(7, 6)], "Smaller tables: 7 left is too late, since the final table forms at 7."),
        ([(32, 8), (8, 32)], "Smaller tables, step 2: Players at a table: The most is 10."),
    ],
)
def test_a_senseless_step_is_refused_by_name(api, pairs, said):
    for path in ("/tournaments", f"{api.create().path}/settings"):
        reply = api.request("POST", path, {"name": "Friday", "size_steps": steps(*pairs)})
        assert (reply.status_code, reply.json()["detail"]) == (422, said)
