import json

import pytest

from tests.support.guests import read
from tests.support.people import flight, on_file, record

PRIVATE = {"birth_date": "1980-02-29", "email": "ana@example.com", "phone": "555 0100", "address": "1 High Street"}
DETAILS = {
    "first_name": "Ana",
    "last_name": "Ruiz",
    "nickname": "Annie",
    "country": "ES",
    "notes": "One\nTwo",
} | PRIVATE


def played(api, time, *players, **options):
    """They finish in this order."""
    time.passes(minutes=60)
    event = api.create(**{"buy_in": 10_000, "fee": 1_000} | options)
    entries = event.do("entries", players=[{"player": player} for player in players])["entries"]
    event.do("payouts", places=1), event.do("start")
    for entry in reversed(entries[1:]):
        event.do("bust", players=[{"entry": entry}], **({"by": [entries[0]]} if "bounty" in options else {}))
    return event


def results(api, player):
    found = api.get(f"/players/{player}")["results"]
    return [(one["tournament"], one["place"], one["prize"], one["entries"], one["spent"]) for one in found]


def test_results_come_newest_first_and_each_currency_has_its_own_totals(api, time):
    ana, ben, cy = (on_file(api, name, name[0]) for name in ("Ana", "Ben", "Cy"))
    won = played(api, time, ana, ben, cy, bounty=500)
    lost = played(api, time, ben, cy, ana)
    in_yen = played(api, time, ana, ben, currency="JPY")
    won.do("confirm", entry=won.id_of("Ana")), won.do("pay", entry=won.id_of("Ana"))
    cancelled, undone, now = (api.create(buy_in=700) for _each in range(3))
    sales = [event.do("entries", players=[{"player": ana}]) for event in (cancelled, undone, now)]
    cancelled.do("cancel", reason="Snow"), undone.undo(sales[1])
    assert results(api, ana) == [
        (in_yen.id, 1, 20_000, 1, 11_000),
        (lost.id, 3, None, 1, 11_000),
        (won.id, 1, 30_000, 1, 11_500),
    ]
    profile = api.get(f"/players/{ana}")
    assert (profile["name"], profile["card"], [one["tournament"] for one in profile["playing"]]) == (
        "Ana",
        "A",
        [now.id],
    )
    assert profile["totals"] == {
        "events": 3,
        "entries": 3,
        "cashes": 2,
        "wins": 2,
        "best_place": 1,
        "money": [
            {
                "currency": "JPY",
                "digits": 0,
                "prizes": 20_000,
                "bounties": 0,
                "spent": 11_000,
                "net": 9_000,
                "owed": 20_000,
            },
            {
                "currency": "USD",
                "digits": 2,
                "prizes": 30_000,
                "bounties": 1_500,
                "spent": 22_500,
                "net": 9_000,
                "owed": 0,
            },
        ],
    }


def test_re_entries_and_flights_make_one_result(api):
    main = api.create(buy_in=10_000)
    first, second = flight(api, main, "1A", Ana=0, Ben=100, Cy=100), flight(api, main, "1B", ANA=300, Di=0, Ed=100)
    ana = record(first, "Ana")
    api.post("/players/merge", player=ana, duplicate=record(second, "ANA"))
    assert (results(api, ana), len(api.get(f"/players/{ana}")["playing"])) == ([], 1)
    main.do("gather"), main.do("payouts", places=1), main.do("start")
    main.bust("Ben"), main.bust("Cy"), main.bust("Ed")
    assert results(api, ana) == [(main.id, 1, 60_000, 2, 20_000)]
    assert results(api, record(second, "Di")) == [(main.id, 5, None, 1, 10_000)]


def test_a_corrected_name_and_a_merge_reach_every_past_result_and_the_seat(api, time):
    ana, twin, ben = on_file(api, "Ana Riuz"), on_file(api, "A Ruiz"), on_file(api, "Ben")
    first, second = played(api, time, ana, ben), played(api, time, twin, ben)
    now = api.seated(2)
    now.do("entries", players=[{"player": ana}])

    def shown():
        winners = [event.public("results")["results"][0]["name"] for event in (first, second)]
        return [*winners, *(seat["name"] for seat in now.table(1)["seats"] if "-" not in seat["name"])]

    assert shown() == ["Ana Riuz", "A Ruiz", "Ana Riuz"]
    api.post("/players/save", player=ana, name="Ana Ruiz")
    assert shown() == ["Ana Ruiz", "A Ruiz", "Ana Ruiz"]
    api.post("/players/merge", player=ana, duplicate=twin)
    assert shown() == ["Ana Ruiz"] * 3
    assert read("/t/results").count("Ana Ruiz") == 2
    assert first.get("log")["events"][0]["summary"] == "Corrected the name of Ana Ruiz."
    assert [one[:2] for one in results(api, twin)] == [(second.id, 1), (first.id, 1)]
    assert api.get(f"/players/{twin}")["former_names"] == ["A Ruiz", "Ana Riuz"]


@pytest.mark.parametrize(
    ("role", "sees"),
    [("director", {*PRIVATE, "notes", "barred_reason"}), ("cashier", set(PRIVATE)), ("floor", {"notes"})],
)
def test_a_role_reads_and_writes_only_the_private_fields_that_it_needs(api, time, role, sees):
    ana = api.post("/players/save", name="Ana Ruiz", **DETAILS)["player"]
    played(api, time, ana, on_file(api, "Ben"))
    who = api.as_a(role)
    profile = who.get(f"/players/{ana}")
    assert profile.keys() & {*PRIVATE, "notes", "barred_reason"} == sees
    assert ("spent" in json.dumps(profile)) == (role != "floor")
    for field in (*PRIVATE, "notes"):
        saved = who.request("POST", "/players/save", {"player": ana, "name": "Ana Ruiz", field: DETAILS[field]})
        assert saved.status_code == (200 if field in sees else 403)


def test_no_list_log_or_public_read_has_a_private_field(api, time):
    ana = on_file(api, "Ana Ruiz")
    api.post("/players/save", player=ana, name="Ana Ruiz", **DETAILS)
    event = played(api, time, ana, on_file(api, "Ben"))
    reads = [api.get("/players?q=ana"), api.get("/venue/log"), event.entries(), event.public("results")]
    text = json.dumps(reads) + read("/t/results") + read(f"/t/{event.id}/results")
    assert [value for value in (*PRIVATE.values(), "Two") if value in text] == []


def test_a_save_that_gives_no_details_keeps_them_and_split_names_follow(api):
    ana = api.post("/players/save", name="Ana Ruiz", consent=True, **DETAILS)["player"]
    api.post("/players/save", player=ana, name="Ana Ruiz Vega", card="7")
    api.post("/players/save", player=ana, name="x", nickname="Ace", country="FR", only=["nickname"])
    expected = DETAILS | {"name": "Ana Ruiz Vega", "last_name": "Ruiz Vega", "nickname": "Ace", "consent": True}
    assert api.get(f"/players/{ana}").items() >= expected.items()
    assert api.get("/venue/log")["events"][0]["summary"] == "Saved the record of Ana Ruiz Vega. Changed: Nickname."


def test_refusing_consent_is_being_anonymous(api, time):
    ana = on_file(api, "Ana")
    event = played(api, time, ana, on_file(api, "Ben"))

    def after(**body):
        api.post("/players/save", player=ana, name="Ana", **body)
        profile = api.get(f"/players/{ana}")
        return profile["consent"], bool(profile["consented_at"]), event.public("results")["results"][0]["name"]

    assert after() == (None, False, "Ana")
    assert after(consent=False) == (False, False, "Player 1")
    assert after(consent=True) == (True, True, "Ana")
    assert after(anonymous=True) == (False, False, "Player 1")
    assert after(anonymous=False) == (None, False, "Ana")


@pytest.mark.parametrize(
    "bad",
    [
        {"country": "XX"},
        {"birth_date": "2098-01-01"},
        {"birth_date": "29/02/1980"},
        {"email": "ana at home"},
        {"notes": "x" * 2_001},
        {"consent": True, "anonymous": True},
    ],
)
def test_a_bad_detail_is_refused_and_nobody_is_added(api, bad):
    assert api.refused("/players/save", name="Ana", **bad) == (422, "malformed")
    assert api.get("/players")["players"] == []


def test_a_merge_fills_the_blanks_and_keeps_both_sets_of_notes(api):
    kept = api.post("/players/save", name="Ana Ruiz", email="new@example.com", notes="Three")["player"]
    api.post("/players/merge", player=kept, duplicate=api.post("/players/save", name="Ana", **DETAILS)["player"])
    expected = DETAILS | {"email": "new@example.com", "notes": "Three\nOne\nTwo"}
    assert api.get(f"/players/{kept}").items() >= expected.items()
    assert api.request("GET", f"/players/{10**30}").status_code == 404
