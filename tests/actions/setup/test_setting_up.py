import pytest

HOUSE = [{"up_to": 99, "shares": [700_000, 300_000]}]


@pytest.mark.parametrize(
    ("options", "tables"),
    [
        ({"expected": 9}, [1]),
        ({"expected": 10}, [1, 2]),
        ({"expected": 13, "table_size": 6}, [1, 2, 3]),
        ({"expected": 24, "tables": 1}, [1]),
        ({"expected": 24, "table_numbers": [7]}, [7]),
    ],
)
def test_tables_open_for_the_players_expected(api, options, tables):
    assert list(api.create(**options).sizes()) == tables


def test_in_a_room_they_go_by_its_chairs_and_stop_when_it_is_full(api):
    room = api.post("/rooms/save", name="Hall", tables=[{"number": n, "size": 6} for n in range(1, 6)])["room"]
    assert list(api.create(room=room, expected=13).sizes()) == [1, 2, 3]
    assert list(api.create(room=room, expected=100).sizes()) == [4, 5]
    assert api.refused("/tournaments", name="x", room=room, expected=2) == (409, "room_full")


def test_a_payout_rule_comes_with_the_tournament_but_not_with_a_flight(api):
    event = api.seated(4, buy_in=25_000, payouts={"house_table": HOUSE})
    assert [band["amount"] for band in event.get("money")["ladder"]] == [70_000, 30_000]
    assert api.refused("/tournaments", name="x", flight_of=api.create().id, payouts={}) == (409, "is_a_flight")


@pytest.mark.parametrize(
    ("options", "rule", "said"),
    [
        ({}, {"places": 3}, "The prizes follow the pool. Places paid: 3."),
        ({}, {"places": 3, "house_table": HOUSE}, "The places, minimum cash and first prize are not used."),
        ({}, {"places": 5}, "usual ladder applies for now. 5 places cannot be paid from 4 entries."),
        ({"seat_value": 50_000}, {"places": 3}, "not used: a satellite's prizes are its seats."),
    ],
)
def test_setting_the_payouts_says_what_now_applies(api, options, rule, said):
    assert api.seated(4, buy_in=25_000, **options).do("payouts", **rule)["summary"].endswith(said)


def test_a_save_changes_only_the_fields_that_it_names(api):
    ana = api.post("/players/save", name="Ana", card="71", anonymous=True)["player"]
    api.post("/players/save", player=ana, name="Ana Ruiz", only=["name"])
    assert [(p["name"], p["card"], p["anonymous"]) for p in api.get("/players")["players"]] == [
        ("Ana Ruiz", "71", True)
    ]
    assert api.refused("/players/save", player=ana, name="Ana", only=["nmae"]) == (422, "malformed")
    api.post("/players/save", player=ana, name="Ana")
    assert api.get("/players")["players"][0]["card"] is None
