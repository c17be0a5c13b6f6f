from tests.support.api import Event


def test_three_flights_play_through_day_two_to_a_winner_with_a_restart_overnight(deadbutton, database):
    room = deadbutton(**database).start()
    api = room.api()
    main = api.create("Main Event", buy_in=50_000, fee=5000, bounty=2500, starting_stack=30_000, guarantee=1_000_000)
    bags = {}
    for day, cards in enumerate([range(12), range(10, 22), [0, *range(22, 33)]]):
        flight = api.create(f"Day 1{'ABC'[day]}", flight_of=main.id)
        flight.do("entries", players=[{"name": f"P{card}", "card": str(card)} for card in cards])
        flight.do("start")
        names = [f"P{card}" for card in cards]
        flight.bust(names[-1], by=flight.ids(names[0]))
        flight.do("entries", players=[{"card": str(cards[-1])}])
        for name in names[3:]:
            flight.bust(name, by=flight.ids(names[1]))
            flight.obey()
        stacks = [100_000 + day, 200_000, 90_000 - day]
        flight.do("bag", stacks=[{"entry": e, "stack": s} for e, s in zip(flight.ids(*names[:3]), stacks, strict=True)])
        state = flight.state()
        assert (state["status"], state["chip_count"]["difference"]) == ("finished", 0)
        bags[flight.id] = dict(zip(names, stacks, strict=False))

    room.stop()
    api = room.start().api()
    main = main.by(api)
    main.do("gather", level=8, surrender_pays=20_000)
    best = {name: stack for flight in bags.values() for name, stack in flight.items()}
    assert {entry["name"]: entry["stack"] for entry in main.entries()} == best
    assert (len(best), best["P0"]) == (8, 100_002)
    assert main.state()["chips_in_play"] == 39 * 30_000 - 100_000 == sum(best.values())
    main.do("start")
    main.play_down_to(1)

    results = main.public("results")["results"]
    assert sorted(row["name"] for row in results) == sorted(f"P{card}" for card in range(33))
    assert {row["name"] for row in results[:8]} == set(best)
    for event in (main, *(Event(api, flight) for flight in bags)):
        for entry in event.get("money")["payouts"]:
            if entry["prize"]:
                event.do("confirm", entry=entry["id"])
            event.do("pay", entry=entry["id"])
    money = main.get("money")
    assert (money["taken"], money["paid"], money["by_tender"]) == (39 * 57_500, 39 * 52_500, {"cash": 39 * 5000})
