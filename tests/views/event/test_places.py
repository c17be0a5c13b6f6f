from tests.support.api import iso, levels


def test_bad_busts_are_refused(api):
    event = api.seated(3, 2, hold_breaking=True)
    one, two, three, four, five = event.ids("1-1", "1-2", "1-3", "2-1", "2-2")

    def refused(*entries, **more):
        return event.refused("bust", players=[{"entry": entry} for entry in entries], **more)

    assert refused(one, one) == (422, "listed_twice")
    assert refused(one, four) == (409, "different_tables")
    assert refused(four, five) == (409, "nobody_won")
    assert refused(one, table=2) == refused(one, round=1) == (409, "stale")
    assert refused(one, at="2001-01-01T00:00:00Z") == (422, "wrong_time")
    assert event.refused("bust", players=[{"entry": one, "stack": 5}, {"entry": two}]) == (422, "stacks_missing")
    event.bust("2-1"), event.bust("2-2")
    assert refused(four) == (409, "already_out")
    assert refused(one, two, three) == (409, "nobody_left")


def test_in_one_hand_the_larger_stack_finishes_higher_and_equal_stacks_tie(api):
    event = api.seated(6)
    stacks = zip(event.ids("1-1", "1-2", "1-3"), (500, 900, 500), strict=True)
    event.do("bust", players=[{"entry": entry, "stack": stack} for entry, stack in stacks])
    assert event.places() == {"1-2": 4, "1-1": 5, "1-3": 5}


def test_a_tie_splits_its_prizes_with_odd_units_in_the_order_recorded(api):
    event = api.seated(4, buy_in=1_000_000)
    event.do("prizes", prizes=[2_159_400, 900_000, 540_600, 400_000])
    event.bust("1-3", "1-1", "1-2")
    assert [event.entry(name)["prize"] for name in ("1-3", "1-1", "1-2")] == [613_600, 613_500, 613_500]


def test_a_late_entry_and_a_bust_reported_late_renumber_the_rest(api, time):
    event = api.seated(6)
    time.passes(minutes=5)
    event.bust("1-1")
    between = time.now + 1000
    time.passes(minutes=5)
    event.bust("1-2")
    event.register("Late")
    event.bust("1-3", at=iso(between))
    assert event.places() == {"1-1": 7, "1-3": 6, "1-2": 5}


def test_players_who_have_bagged_are_still_in(api):
    event = api.seated(8)
    event.do("bag", stacks=[{"entry": entry, "stack": 20_000} for entry in event.ids(*(f"1-{s}" for s in range(1, 6)))])
    event.bust("1-8")
    assert event.places() == {"1-8": 8}


def test_hand_for_hand_is_suggested_one_place_from_the_money(api):
    event = api.seated(6, 6, buy_in=10_000)
    event.do("payouts", places=10)
    assert event.state()["suggestions"] == []
    event.bust("1-1")
    assert event.state()["suggestions"] == ["hand-for-hand"]


def test_busts_at_different_tables_in_one_round_tie_and_moves_wait(api, time):
    event = api.seated(7, 7, 8, hold_breaking=True, levels=levels(3, 20))
    event.do("hand-for-hand", on=True)
    stacks = zip(event.ids("1-1", "1-2"), (100, 900), strict=True)
    event.do("bust", players=[{"entry": entry, "stack": stack} for entry, stack in stacks], round=1)
    event.do("all-in", table=2, round=1)
    event.do("end-hand", table=1, round=1)
    time.passes(minutes=9)
    event.bust("2-1")
    assert (event.state()["still_playing"], event.orders()) == ([2, 3], [])
    assert event.refused("end-hand", table=1) == (409, "already_done")
    assert event.refused("clock", action="resume") == (409, "hand_for_hand")
    event.do("end-hand", table=2), event.do("end-hand", table=3)
    assert event.places() == {"1-2": 20, "2-1": 20, "1-1": 22}
    state = event.state()
    assert (state["round"], state["clock"]["remaining_ms"], len(state["orders"])) == (2, 60_000, 1)
    assert event.refused("end-hand", table=1, round=1) == (409, "stale")
    event.bust("3-1")
    event.do("end-round")
    event.do("hand-for-hand", on=False)
    clock = event.state()["clock"]
    assert (event.places()["3-1"], clock["level"], clock["remaining_ms"], clock["running"]) == (
        19,
        2,
        19 * 60_000,
        True,
    )


def test_a_penalty_counts_down_in_hands_and_follows_a_move(api):
    event = api.seated(6, 5)
    entry = event.id_of("1-6")
    event.do("penalty", entry=entry, rounds=1, reason="Language")
    event.deal(1), event.deal(1)
    assert (event.table(1)["seats"][5]["penalty"], 6 in event.table(1)["last"]["dealt_in"]) == (4, True)
    event.do("move", entry=entry, to_table=2, to_seat=6)
    for _ in range(3):
        event.deal(2)
    assert event.table(2)["seats"][5]["penalty"] == 1
    event.deal(2)
    assert "penalty" not in event.table(2)["seats"][5]


def test_a_disqualified_player_takes_a_place_and_a_no_show_none(api):
    event = api.seated(6, starting_stack=10_000, buy_in=100)
    event.do("disqualify", entry=event.id_of("1-1"), reason="Collusion", stack=4_000)
    event.do("no-show", entry=event.id_of("1-2"))
    event.do("forfeit", entry=event.id_of("1-3"), stack=500)
    state = event.state()
    assert (event.places(), state["chips_in_play"], state["prize_pool"]) == ({"1-1": 5, "1-3": 4}, 45_500, 600)
    assert event.refused("entries", players=[{"card": f"{event.id}.1.1"}]) == (409, "disqualified")
    event.do("void", receipt=2, reason="Never came")
    assert (event.state()["chips_in_play"], event.state()["prize_pool"]) == (45_500, 500)


def test_a_call_is_claimed_by_one_person_and_closed(api, tablet):
    event = api.seated(6)
    dealer, flo = tablet(event, 1), event.by(api.as_a("floor", "Flo"))
    dealer.do("call", table=1, reason="Ruling")
    assert [(call["table"], call["reason"]) for call in flo.state()["calls"]] == [(1, "Ruling")]
    flo.do("claim", item="call:1")
    assert event.refused("claim", item="call:1") == (409, "claimed")
    assert dealer.table(1)["floor_coming"] == "Flo"
    flo.do("close-call", table=1)
    assert (flo.state()["calls"], flo.state()["claims"], dealer.table(1)["call"]) == ([], {}, None)


def test_a_bust_reported_late_falls_in_the_round_that_was_being_played(api, time):
    event = api.seated(4, 4, hold_breaking=True)
    time.passes(minutes=5)
    before, during = iso(time.now - 1000), iso(time.now + 1000)
    event.do("hand-for-hand", on=True)
    event.bust("1-1", at=before)
    time.passes(minutes=1)
    event.bust("2-1"), event.do("end-round")
    event.bust("1-2", at=during)
    assert event.places() == {"1-1": 8, "1-2": 6, "2-1": 6}


def test_a_tablet_cannot_bust_its_whole_table(api, tablet, time):
    event = api.seated(2, 2)
    everyone = [{"entry": entry} for entry in event.ids("1-1", "1-2")]
    assert tablet(event, 1).api.refused(f"{event.path}/bust", players=everyone, at=iso(time.now)) == (409, "nobody_won")


def test_a_no_show_on_a_re_entry_leaves_the_earlier_place_standing(api):
    event = api.seated(4)
    event.bust("1-1")
    (again,) = event.do("entries", players=[{"card": f"{event.id}.1.1"}])["entries"]
    event.do("no-show", entry=again)
    assert event.places() == {"1-1": 4}
    event.do("reinstate", entry=again, reason="Came after all")
    assert event.places() == {}


def test_a_penalty_shows_through_its_last_hand(api):
    event = api.seated(3)
    event.do("penalty", entry=event.id_of("1-1"), hands=1)
    marks = []
    for _ in range(3):
        seat = event.table(1)["seats"][0]
        marks.append((seat.get("penalty"), seat.get("last_penalty_hand")))
        event.deal()
    assert marks == [(1, None), (None, True), (None, None)]
