"""Walks every route and page for every role. The sockets are walked with real servers."""

import re
from unittest.mock import Mock

import pytest
from django.db import transaction
from django.test import Client

from tests.support.api import Api, levels
from tournament.models import Staff
from tournament.pages.office import EVENT_PAGES, VENUE_PAGES
from tournament.refusal import Refusal

# Written apart from the product's own table. Whatever is not named is the director's alone.
EVERYONE = "undo tables me me/language keys/cancel"
DEALING = """deal set-button set-game bust move break-table arrive absent end-hand all-in call close-call count bag
    time-bank"""
STAFF = """tournaments state sentences entries names places log players rooms presets metrics export rebuy add-on rename
    players/save print claim tools/payouts tools/icm tools/chip-chop tools/read-players
    tools/read-structure tools/read-payouts tools/read-tdt match-players players/match-barred namesakes
    reservations clear-reservations submission
    presets/games today calendar past-events schedules schedules/open
    leagues leagues/standings leagues/players leagues/export leagues/preview leagues/fund qualifiers"""
FLOOR = """open-table resize-table redraw clock hand-for-hand end-round waive-halt lock-seat penalty seat call-alternate
    skip-alternate no-show forfeit swap-seats swap-bust place-bust tie-busts confirm award-bounty call-count knocked-out
    colour-up message show devices devices/pair devices/revoke network open-seating shot-clock set-time-banks
    screens televisions/pair televisions/save televisions/forget messages/add messages/remove"""
CASHIER = """books reports/period reports/export money ledger pay drawer drawer/count
    cage cage/winners cage/cash cage/export entries/winnings"""
MAY = {
    "tablet": f"{EVERYONE} {DEALING}".split(),
    "floor": f"{EVERYONE} {DEALING} {STAFF} {FLOOR}".split(),
    "cashier": f"{EVERYONE} {STAFF} {CASHIER}".split(),
}
BODIES = {
    "entries": {"players": [{"name": "x"}]},
    "break-table": {"table": 1},
    "set-button": {"table": 1, "big_blind": 1},
    "structure": {"levels": levels(5)},
    "me/language": {"language": ""},
    "claim": {"item": "redraw"},
    "undo": {"version": 999},
    "drawer/count": {"currency": "USD", "counted": 0},
    "venue/save": {"name": "", "accent": "#000000", "locale": "en"},
    "venue/place": {"city": "", "country": ""},
    "presets/save": {"name": "x", "levels": levels(5)},
    "schedules/save": {"name": "x", "like": 1, "weekdays": [1], "time": "19:00", "first_day": "2027-01-04"},
    **{f"schedules/{name}": {"schedule": 1, "day": "2027-01-04"} for name in ("open", "skip")},
    "leagues/save": {"name": "x", "preset": "linear"},
    "leagues/preview": {"preset": "linear"},
    "books/close": {"day": "2027-01-04"},
    "devices/pair": {"tournament": 1, "table": 1},
}


def example(schema, schemas):
    """The least that a schema takes."""
    schema = schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema.get("anyOf", [schema])[0]
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "object":
        return {name: example(schema["properties"][name], schemas) for name in schema.get("required", ())}
    if schema["type"] == "array":
        return [example(schema["items"], schemas)] * schema.get("minItems", 0)
    return {"integer": int(schema.get("minimum", 1)), "number": 1, "string": "x", "boolean": True}[schema["type"]]


def routes(api, event):
    described = api.get("/openapi.json")
    for template, methods in described["paths"].items():
        template = template.removeprefix("/api/v1")
        path = template.format(
            id=event.id, entry=event.id_of("1-1"), number=1, player=1, secret="x", run="x", name="results.csv"
        )
        name = re.sub(r"/\{\w+\}", "", template.replace("/tournaments/{id}", "")).strip("/") or "state"
        for method, operation in methods.items():
            content = operation.get("requestBody", {}).get("content", {})
            schema = content.get("application/json", {}).get("schema")
            body = schema and (BODIES.get(name) or example(schema, described["components"]["schemas"]))
            yield (
                "create" if operation["operationId"] == "create" else name,
                method.upper(),
                path,
                body,
                "multipart/form-data" in content,
            )


def outcome(who, method, path, body, uploads):
    with transaction.atomic():
        response = who.upload(path, b"Name\nAna") if uploads else who.request(method, path, body)
        transaction.set_rollback(True)
    assert response.status_code < 500
    return response.json()["code"] if response.status_code >= 400 else "done"


@pytest.mark.parametrize("role", ["stranger", "tablet", "cashier", "floor", "director"])
def test_every_route_admits_its_roles_and_no_other(api, tablet, role, monkeypatch):
    monkeypatch.setattr(
        "tournament.operations.backups.back_up", lambda path: path.touch()
    )  # it cannot run in a transaction
    monkeypatch.setattr("tournament.operations.standby.looks.answer", Mock(side_effect=Refusal("kept", "Out.")))
    event = api.seated(4)
    who = (
        Api.in_process(Client(), None)
        if role == "stranger"
        else tablet(event, 1).api
        if role == "tablet"
        else api.as_a(role)
    )
    walked = list(routes(api, event))
    assert len(walked) > 90
    for name, *request in walked:
        found = outcome(who, *request)
        if name.startswith("public"):
            assert found not in ("not_logged_in", "not_allowed"), name
        elif role == "stranger":
            assert found == "not_logged_in", name
        else:
            assert (found != "not_allowed") == (role == "director" or name in MAY[role]), name
            assert found != "malformed", name


def test_a_tablet_acts_on_no_other_table(api, tablet):
    event = api.seated(6, 6, confirm_arrivals=True)
    dealer, other = tablet(event, 1), event.id_of("2-1")
    event.do("hand-for-hand", on=True)
    two, stacks = {"table": 2}, {"stacks": [{"entry": other, "stack": 1}]}
    attempts = {
        "deal": two | {"hand": 1},
        "set-button": two | {"big_blind": 1},
        "set-game": two | {"game": "razz"},
        "bust": {"players": [{"entry": other}]},
        "move": {"entry": other, "to_table": 2, "to_seat": 9},
        **{name: {"entry": other} for name in ("arrive", "time-bank")},
        "absent": {"entry": other, "on": True},
        **dict.fromkeys(("count", "bag"), stacks),
        **dict.fromkeys(("break-table", "end-hand", "all-in", "call", "close-call"), two),
    }
    assert set(attempts) == set(DEALING.split())
    version = event.state()["version"]
    for command, body in attempts.items():
        assert dealer.api.refused(f"{event.path}/{command}", **body) == (403, "not_your_table"), command
        if "table" not in body and command != "move":
            assert dealer.api.refused(f"{event.path}/{command}", **body, table=1) == (409, "stale"), command
    assert dealer.api.refused(f"{event.path}/move", entry=other, to_table=1) == (403, "not_ordered")
    assert dealer.api.refused(f"{event.path}/break-table", table=1) == (409, "stale")
    assert dealer.api.refused(f"{api.seated(3).path}/deal", table=1, hand=1) == (403, "not_your_table")
    assert dealer.api.request("GET", f"{event.path}/tables/2").status_code == 403
    assert event.state()["version"] == version


DIRECTORS_PAGES = """house/new house/import house/weekly house/rooms house/staff house/venue house/status house/log
    house/public"""


@pytest.mark.parametrize(
    ("role", "closed"),
    [
        ("director", ""),
        ("floor", f"money structure settings print/receipts house/books {DIRECTORS_PAGES}"),
        ("cashier", f"structure devices settings house/screens {DIRECTORS_PAGES}"),
    ],
)
def test_every_page_admits_its_roles_and_no_other(api, role, closed):
    event, browser = api.seated(3), Client()
    printouts = [
        f"print/{name}" for name in ("receipts", "tickets", "moves", "structure", "by-name", "by-table", "emergency")
    ]
    paths = {name: f"/event/{event.id}/{name}" for name in (*EVENT_PAGES, *printouts)} | {
        f"house/{n}": f"/house/{n}" for n in VENUE_PAGES
    }
    assert all(browser.get(path).url.startswith("/login") for path in paths.values())
    staff = api.post("/staff/save", name="Sam", role=role, password="river-card-2am")["staff"]
    browser.force_login(Staff.objects.get(pk=staff), "django.contrib.auth.backends.ModelBackend")
    assert {name: browser.get(path).status_code for name, path in paths.items()} == {
        name: 403 if name in closed.split() else 200 for name in paths
    }
