from tests.support.api import blinds


def blocked_by(event, done):
    response = event.api.request("POST", f"{event.path}/undo", {"version": done["version"]})
    assert response.status_code == 409
    return response.json()["blocked_by"]


def test_undoing_the_first_of_three_busts_renumbers_the_others(api):
    event = api.seated(10, table_size=10)
    first = event.bust("1-1")
    event.bust("1-2"), event.bust("1-3")
    event.undo(first)
    assert (event.places(), event.entry("1-1")["seat"]) == ({"1-2": 10, "1-3": 9}, 1)


def test_a_later_deal_does_not_block_undoing_a_bust(api):
    event = api.seated(6)
    event.deal()
    bust = event.bust("1-5")
    event.deal()
    event.undo(bust)
    assert blinds(event.table(1)["next"]) == (3, [4], [5])


def test_whoever_took_the_seat_blocks_it_until_that_is_undone(api):
    event = api.seated(9)
    bust = event.bust("1-5")
    late = event.register("Late")
    assert blocked_by(event, bust) == late["version"]
    event.undo(late)
    undo = event.undo(bust)
    assert event.sizes() == {1: 9}
    assert event.refused("undo", version=bust["version"]) == (409, "already_undone")
    assert event.refused("undo", version=undo["version"]) == (409, "cannot_be_undone")
    assert event.refused("undo", version=999) == (404, "no_such_version")


def test_a_break_is_undone_with_all_its_moves_and_its_button(api):
    event = api.seated(6, 6, 6)
    event.deal(3)
    before = event.state()["tables"]
    event.undo(event.do("break-table", table=3))
    assert event.state()["tables"] == before
    broken = event.do("break-table", table=3)
    bust = event.bust("3-1")
    assert blocked_by(event, broken) == bust["version"]


def test_undoing_the_last_bust_takes_the_tournament_up_again(api, time):
    event = api.seated(2)
    last = event.bust("1-2")
    time.passes(minutes=1)
    assert (event.state()["status"], event.state()["clock"]["running"]) == ("finished", False)
    assert event.refused("entries", players=[{"name": "x"}]) == (409, "finished")
    event.undo(last)
    assert (event.state()["status"], event.places()) == ("running", {})


def test_only_a_director_undoes_a_draw(api):
    event = api.seated(5, 5, 5)
    floor = event.by(api.as_a("floor"))
    broken = floor.do("break-table", table=3)
    assert (broken["undoable"], floor.refused("undo", version=broken["version"])) == (False, (403, "director_only"))
    floor.undo(floor.bust("1-1"))


def test_a_dealer_undoes_only_their_own_last_tap(api, tablet):
    event = api.seated(6, 6)
    dealer = tablet(event, 1)
    first, second = (dealer.do("deal", table=1, hand=hand) for hand in (1, 2))
    others = event.bust("1-6")
    for done in (first, others):
        assert dealer.api.refused(f"{event.path}/undo", version=done["version"]) == (403, "not_your_tap")
    dealer.undo(second)
    assert (event.table(1)["hand"], blinds(event.table(1)["last"])) == (1, (1, [2], [3]))


def test_a_player_is_reinstated_into_a_drawn_seat_with_a_reason(api):
    event = api.seated(8, starting_stack=1000)
    entry = event.id_of("1-1")
    event.do("disqualify", entry=entry, reason="Mistake")
    event.do("entries", players=[{"name": "Late", "table": 1, "seat": 1}])
    assert event.refused("reinstate", entry=entry)[0] == 422
    event.do("reinstate", entry=entry, reason="Wrong ruling")
    assert (event.entry("1-1")["seat"], event.places(), event.state()["chips_in_play"]) == (9, {}, 9000)
    assert event.get(f"log?entry={entry}")["events"][0]["reason"] == "Wrong ruling"


def test_the_wrong_bust_is_swapped_for_the_right_one(api):
    event = api.seated(6)
    event.bust("1-1"), event.bust("1-2")
    event.do("swap-bust", entry=event.id_of("1-1"), instead=event.id_of("1-4"), reason="Wrong seat")
    assert (event.places(), event.entry("1-1")["seat"]) == ({"1-4": 6, "1-2": 5}, 1)


def test_a_bust_is_placed_before_another(api):
    event = api.seated(6)
    for name in ("1-1", "1-2", "1-3"):
        event.bust(name)
    event.do("place-bust", entry=event.id_of("1-3"), before=event.id_of("1-2"), reason="Told late")
    assert event.places() == {"1-1": 6, "1-3": 5, "1-2": 4}


def test_swapping_two_seats_leaves_the_blinds_where_they_were(api):
    event = api.seated(6, 6, button_rule="dead_advancing")
    event.deal(1)
    before = event.table(1)["next"]
    event.do("swap-seats", entry=event.id_of("1-2"), other=event.id_of("2-5"), reason="Sat wrong")
    assert [event.table(1)["seats"][1]["name"], event.table(2)["seats"][4]["name"]] == ["2-5", "1-2"]
    assert event.table(1)["next"] == before


def test_the_log_says_who_did_what_and_filters_by_table_and_player(api, tablet):
    event = api.seated(6, 6)
    tablet(event, 2).do("deal", table=2, hand=1)
    entry = event.id_of("1-1")
    event.undo(event.do("rename", entry=entry, name="Ana"))
    deal = event.get("log?table=2&hands=true")["events"][0]
    assert (deal["summary"], deal["who"], deal["device"][:6]) == ("Table 2 dealt hand 1.", "Dealer, table 2", "Tablet")
    own = [(e["command"], e["who"], e["undone"]) for e in event.get(f"log?entry={entry}")["events"]]
    assert own == [("undo", "Dana", False), ("rename", "Dana", True), ("entries", "Dana", False)]
