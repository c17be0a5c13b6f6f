"""What each dealer is told when a player crosses the room."""


def gone(event, table):
    return [(d["name"], d["to_table"], d["to_seat"]) for d in event.table(table)["departures"]]


def test_a_player_who_is_there_before_being_sent_moves_in_one_event_that_one_undo_reverses(api, tablet):
    event = api.seated(4, 6, hold_breaking=True)
    short, full = tablet(event, 1), tablet(event, 2)
    (order,), before = event.orders(), event.state()["tables"]
    move = {"entry": order["entry"], "from_table": 2, "to_table": 1, "arrived": True}
    assert full.api.refused(f"{event.path}/move", **move) == (403, "not_your_table")
    done = short.do("move", **move)
    assert {seat["state"] for seat in event.table(1)["seats"]} == {"seated"}
    assert gone(event, 2) == [(order["name"], 1, order["to_seat"])]
    short.undo(done)
    assert (event.state()["tables"], gone(event, 2)) == (before, [])

    full.do("move", **move | {"arrived": False})
    assert gone(event, 2) == []
    assert short.do("move", **move)["summary"] == f"{order['name']} is in seat {order['to_seat']} at table 1."


def test_a_move_is_news_until_the_next_hand_and_holds_up_no_undo(api):
    event = api.seated(3, 6, 3, hold_breaking=True)
    first = event.do("move", entry=event.id_of("2-1"), to_table=1, to_seat=9)
    event.do("move", entry=event.id_of("2-2"), to_table=3, to_seat=9)
    assert gone(event, 2) == [("2-1", 1, 9), ("2-2", 3, 9)]
    event.do("move", entry=event.id_of("2-2"), to_table=2, to_seat=8)
    assert gone(event, 2) == [("2-1", 1, 9)]
    event.undo(first)
    event.do("move", entry=event.id_of("2-3"), to_table=1, to_seat=9)
    event.deal(2)
    assert gone(event, 2) == []


def test_after_a_redraw_every_table_is_told_where_its_players_go(api):
    event = api.seated(4, 4, 4)
    event.do("redraw")
    for table in (1, 2, 3):
        entries = [event.entry(f"{table}-{seat}") for seat in range(1, 5)]
        assert gone(event, table) == [(e["name"], e["table"], e["seat"]) for e in entries]


def test_a_shootouts_winners_are_told_their_next_seats(api):
    event = api.seated(2, 2, table_size=2, shootout=True)
    event.bust("1-2"), event.bust("2-2"), event.do("next-round")
    assert [gone(event, n) for n in (1, 2)] == [[(f"{n}-1", 1, event.entry(f"{n}-1")["seat"])] for n in (1, 2)]
