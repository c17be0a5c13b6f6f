import csv
from io import BytesIO

from openpyxl import load_workbook

from tests.support.api import refusal
from tests.support.people import record
from tests.support.weeks import in_zone
from tournament.views.players import submission


def finished(api, name):
    """Ana wins, and Di re-enters and is not paid."""
    event = api.create(name, buy_in=10_000, fee=1_000, staff_share=500)
    event.register("Ana Ruiz", "=Ben", "Cy Young", "Di"), event.do("start")
    event.bust("Di"), event.do("entries", players=[{"player": record(event, "Di")}])
    event.do("prizes", prizes=[25_000, 15_000, 10_000])
    event.bust("Di"), event.bust("Cy Young"), event.bust("=Ben")
    return event


def rows(api, query):
    text = api.request("GET", f"/submission/results.csv?{query}").getvalue().decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


def test_each_paid_place_has_a_row_that_says_what_it_lacks(api):
    in_zone(api, "UTC")
    event = finished(api, "Main Event")
    ana, ben, cy = (record(event, name) for name in ("Ana Ruiz", "=Ben", "Cy Young"))
    parts = {"first_name": "Ana", "last_name": "Ruiz", "country": "ES"}
    api.post("/players/save", player=ana, name="Ana Ruiz", consent=True, **parts)
    api.post("/players/save", player=cy, name="Cy Young", consent=False, first_name="Cy", country="US")
    assert rows(api, f"tournament={event.id}")[0]["Missing"].endswith("city, venue country")
    api.post("/venue/save", name="Riverside", accent="#000000", locale="en-US")
    api.post("/venue/place", city="Leeds", country="GB")
    first, second, third = rows(api, f"tournament={event.id}")
    assert first == {
        "Venue": "Riverside",
        "City": "Leeds",
        "Venue country": "United Kingdom",
        "Event": "Main Event",
        "First day": "2027-01-15",
        "Last day": "2027-01-15",
        "Game": "No-limit hold'em",
        "Currency": "USD",
        "Buy-in": "100.00",
        "Fee": "15.00",
        "Bounty": "0.00",
        "Entries": "5",
        "Re-entries": "1",
        "Prize pool": "500.00",
        "Place": "1",
        "Name": "Ana Ruiz",
        "First name": "Ana",
        "Last name": "Ruiz",
        "Country": "Spain",
        "Prize": "250.00",
        "Note": "",
        "Consent": "Yes",
        "Missing": "",
    }
    assert (second["Name"], second["Consent"], second["Missing"]) == (
        "'=Ben",
        "Not asked",
        "first name, last name, country",
    )
    assert [third[column] for column in ("Name", "First name", "Country", "Prize", "Missing")] == [
        *("", "", "", "100.00", "consent")
    ]
    view = api.get(f"/submission?tournament={event.id}")
    assert [(one["player"], one["missing"]) for one in view["players"]] == [
        (ben, ["first_name", "last_name", "country"]),
        (cy, ["consent"]),
    ]
    book = load_workbook(BytesIO(api.request("GET", f"/submission/results.xlsx?tournament={event.id}").getvalue()))
    assert [cell.value for cell in book.active["T"]] == ["Prize", 250, 150, 100]


def test_a_period_has_the_events_that_started_in_it_and_have_finished(api, time, monkeypatch):
    in_zone(api, "UTC")
    finished(api, "Friday"), time.passes(minutes=24 * 60), finished(api, "Saturday")
    api.seated(3, buy_in=10_000).bust("1-1")
    both = "from=2027-01-15&to=2027-01-16"
    assert [row["Event"] for row in rows(api, both)] == ["Friday"] * 3 + ["Saturday"] * 3
    assert [event["name"] for event in api.get("/submission?to=2027-01-15")["events"]] == ["Friday"]
    assert refusal(api.request("GET", "/submission?from=2027-01-16&to=2027-01-15")) == (422, "malformed")
    monkeypatch.setattr(submission, "_MOST_EVENTS", 1)
    assert refusal(api.request("GET", f"/submission?{both}")) == (409, "too_many_events")


def test_an_erased_winner_is_not_listed_for_editing(api):
    event = finished(api, "Main Event")
    api.post("/players/erase", player=record(event, "Ana Ruiz"))
    assert [one["name"] for one in api.get(f"/submission?tournament={event.id}")["players"]] == ["=Ben", "Cy Young"]
