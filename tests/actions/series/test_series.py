from tests.support.api import levels
from tests.support.people import bag_everyone


def flight(api, main, *cards, **options):
    event = api.create("Day 1", flight_of=main.id, **options)
    event.do("entries", players=[{"name": card, "card": card} for card in cards])
    event.do("start")
    return event


def test_a_day_ends_in_drawn_hands_and_the_next_resumes_at_the_stored_clock(api, tablet, time):
    event = api.seated(4, 7, starting_stack=1000, stop_after_level=1, levels=levels(20, 20))
    dealer = tablet(event, 1)
    assert event.state()["suggestions"] == []
    time.passes(minutes=10)
    assert event.state()["suggestions"] == ["last-hands"]
    event.do("last-hands")
    hands = dealer.table(1)["hands_to_play"]
    dealer.deal()
    assert (3 <= hands <= 7, dealer.table(1)["hands_to_play"], event.orders()) == (True, hands - 1, [])
    dealer.do("bag", table=1, stacks=[{"entry": seat["entry"], "stack": 1100} for seat in dealer.table(1)["seats"]])
    assert event.refused("next-day") == (409, "not_bagged")
    bag_everyone(event, *[1000] * 7)
    assert (event.state()["chip_count"]["difference"], event.state()["chip_count"]["flagged"]) == (400, True)
    event.do("count", stacks=[{"entry": event.id_of("1-1"), "stack": 700}])
    assert not event.state()["chip_count"]["flagged"]

    time.passes(minutes=14 * 60)
    event.do("next-day")
    state = event.state()
    assert (sorted(event.sizes().values()), state["clock"]["remaining_ms"], state["clock"]["running"]) == (
        [5, 6],
        600_000,
        False,
    )
    first = dealer.table(1)["seats"][0]
    assert first["absent"]
    dealer.do("absent", entry=first["entry"], on=False, table=1)
    assert "absent" not in dealer.table(1)["seats"][0]
    assert dealer.table(1)["hands_to_play"] is None


def test_flights_share_one_pool_and_the_best_bag_goes_forward(api):
    main = api.create(buy_in=10_000, starting_stack=1000, guarantee=100_000, levels=levels(20, 20, -5, 20))
    one, two = flight(api, main, *"ABCD"), flight(api, main, *"AEF", stop_at_percent=70)
    assert one.public("board")["combined"] == {"entry_count": 7, "prize_pool": 100_000}
    one.bust("D"), one.bust("C"), two.bust("F")
    assert two.state()["suggestions"] == ["last-hands"]
    bagged = bag_everyone(one, 1500, 2500)
    assert (one.state()["status"], main.state()["suggestions"]) == ("finished", ["gather"])
    assert main.refused("entries", players=[{"card": "A"}]) == (409, "already_entered")
    gathered = main.do("gather")
    assert main.refused("start") == (409, "flights_left")
    assert main.refused("gather") == (409, "nothing_to_gather")
    assert one.refused("undo", version=bagged["version"]) == (409, "blocked")
    assert main.refused("undo", version=gathered["version"]) == (409, "cannot_be_undone")

    bag_everyone(two, 2000, 1000)
    main.do("gather", surrender_pays=5000, level=3)
    main.register("Direct")
    assert [(e["name"], e["stack"]) for e in main.entries()] == [
        ("A", 2000),
        ("B", 2500),
        ("E", 1000),
        ("Direct", None),
    ]
    assert (main.state()["chips_in_play"], main.state()["clock"]["step"]) == (6500, 4)
    main.do("payouts", places=5)
    main.do("start")
    main.play_down_to(1)
    results = main.public("results")["results"]
    assert [(row["place"], row["name"]) for row in results[4:]] == [(5, "C"), (6, "D"), (6, "F")]
    paid = [entry["prize"] or 0 for event in (main, one, two) for entry in event.entries()]
    assert (sum(paid), one.entry("C")["prize"] > 0) == (100_000, True)


def test_a_flight_keeps_to_its_main_event(api):
    main = api.create(currency="EUR", table_size=8)
    first = api.create(flight_of=main.id)
    assert (first.state()["currency"], first.table(1)["size"]) == ("EUR", 8)
    assert api.refused("/tournaments", name="x", flight_of=main.id, currency="USD") == (422, "other_currency")
    assert api.refused("/tournaments", name="x", flight_of=first.id) == (409, "is_a_flight")
    assert first.refused("prizes", prizes=[1]) == (409, "is_a_flight")


def test_a_satellite_stops_at_its_winners_and_a_seat_is_a_ticket_taken_once(api):
    satellite = api.seated(7, buy_in=4000, seat_value=11_000)
    satellite.play_down_to(3)
    assert satellite.state()["status"] == "running"
    satellite.play_down_to(2)
    assert satellite.state()["status"] == "finished"
    assert [(row["place"], row["prize"]) for row in satellite.public("results")["results"][:4]] == [
        (1, 11_000),
        (1, 11_000),
        (3, 6000),
        (4, None),
    ]
    winner = satellite.id_of("1-1")
    satellite.do("confirm", entry=winner)
    paid = satellite.do("pay", entry=winner, tender="ticket")
    holder = [{"name": "Winner", "ticket": paid["ticket"].lower()}]
    assert api.create(buy_in=5000).refused("entries", players=holder) == (409, "ticket_value")
    target = api.create(buy_in=10_000, fee=1000)
    assert target.refused("entries", players=holder * 2) == (409, "ticket_used")
    target.do("entries", players=holder)
    assert target.get("money")["by_tender"] == {"ticket": 11_000}
    assert target.refused("entries", players=holder) == (409, "ticket_used")
    assert satellite.refused("void", receipt=paid["receipt"], reason="x") == (409, "ticket_used")
    assert target.refused("entries", players=[{"name": "x", "ticket": "NOSUCH"}]) == (404, "no_such_ticket")


def test_a_shootout_plays_each_table_to_a_winner_and_draws_them_with_new_stacks(api):
    event = api.seated(3, 3, 3, table_size=3, shootout=True, buy_in=1000, starting_stack=500)
    for table in (1, 2, 3):
        assert (event.orders(), event.refused("next-round")) == ([], (409, "still_playing"))
        event.bust(f"{table}-2"), event.bust(f"{table}-3")
    assert event.state()["suggestions"] == ["next-round"]
    event.do("next-round", stack=2000)
    assert {seat["name"]: seat["stack"] for seat in event.table(1)["seats"]} == {"1-1": 2000, "2-1": 2000, "3-1": 2000}
    assert (event.sizes(), event.state()["chips_in_play"]) == ({1: 3}, 6000)
    event.play_down_to(1)
    assert (event.state()["status"], sum(entry["prize"] or 0 for entry in event.entries())) == ("finished", 9000)


def test_mystery_envelopes_add_up_to_the_bounty_pool_and_are_all_won(api):
    event = api.seated(9, bounty=10_000, bounty_kind="mystery", buy_in=10_000)
    event.play_down_to(6)
    assert event.get("money")["bounties_won"] == 0
    assert event.refused("mystery", envelopes=[1, 2]) == (422, "envelopes_total")
    event.do("mystery", top=40_000)

    def left():
        return sorted(amount for amount, _, count in event.public("board")["envelopes"] for _ in range(count))

    published = left()
    assert (sum(published), len(published), published[-1]) == (90_000, 6, 40_000)
    event.bust("1-2", by=event.ids("1-1"))
    draw = event.public("board")["last_draw"]
    assert (draw["names"], sorted([*left(), draw["amount"]])) == (["1-1"], published)
    event.play_down_to(1)
    assert (left(), sum(entry["owed"] for entry in event.entries())) == ([], 180_000)


def test_an_unused_flight_and_players_in_several_flights_leave_no_prize_unpaid(api):
    main = api.create(buy_in=10_000)
    unused, flights = api.create(flight_of=main.id), [flight(api, main, *"ABCD") for _ in range(2)]
    for one in flights:
        one.bust("D"), one.bust("C"), bag_everyone(one, 10, 20)
    main.do("gather"), main.do("payouts", places=5), main.do("start")
    assert unused.refused("entries", players=[{"name": "Late"}]) == (409, "already_started")
    main.play_down_to(1)
    prizes = [row["prize"] for row in main.public("results")["results"]]
    assert (len(prizes), sum(prizes)) == (4, 80_000)


def test_mystery_money_that_was_never_put_in_envelopes_goes_to_the_winner(api):
    event = api.seated(3, bounty=5000, bounty_kind="mystery")
    event.play_down_to(1)
    assert event.entry("1-1")["owed"] == 15_000


def test_a_satellite_does_not_end_while_more_may_enter(api):
    event = api.seated(4, buy_in=1000, seat_value=10_000, guarantee=30_000, late_registration=6)
    event.bust("1-1")
    assert (event.state()["status"], event.state()["suggestions"]) == ("running", ["end"])
    event.do("registration", open=False)
    assert event.state()["status"] == "finished"


def test_last_hands_can_be_called_off(api):
    event = api.seated(6, 9)
    event.do("last-hands"), event.do("clock", action="resume"), event.do("last-hands", hands=0)
    assert (len(event.orders()), event.table(1)["hands_to_play"]) == (1, None)
