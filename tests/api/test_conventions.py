import pytest
from django.test import Client

from tests.support.api import Api, refusal


@pytest.mark.parametrize("token", [None, "wrong", "db_é"])
def test_a_missing_or_bad_token_gets_401(api, token):
    stranger = Api.in_process(Client(enforce_csrf_checks=True), token)
    assert stranger.refused("/tournaments", name="x") == (401, "not_logged_in")
    assert refusal(stranger.request("GET", "/tournaments/1")) == (401, "not_logged_in")


def test_a_cookie_needs_the_csrf_token(api):
    api.post("/staff/save", name="Dana", role="director", password="river-card-2am")
    browser = Client(enforce_csrf_checks=True)
    browser.get("/login")
    form = {
        "username": "dana",
        "password": "river-card-2am",
        "csrfmiddlewaretoken": browser.cookies["deadbutton_csrf"].value,
    }
    assert browser.post("/login", form).status_code == 302
    assert refusal(browser.post("/api/v1/tournaments", {"name": "x"}, "application/json")) == (403, "csrf")
    headers = {"X-CSRFToken": browser.cookies["deadbutton_csrf"].value}
    assert browser.post("/api/v1/tournaments", {"name": "x"}, "application/json", headers=headers).status_code == 200


@pytest.mark.parametrize(
    "body",
    [
        *(
            "",
            "{",
            "[]",
            "null",
            '"x"',
            b"\xff\xfe",
            "[" * 100_000,
            '{"name": "\\ud800"}',
            '{"name": "x", "tables": NaN}',
        ),
        *({}, {"name": ""}, {"name": "  "}, {"name": 1}, {"name": "a\0b"}, {"name": "x" * 101}),
        *(
            {"name": "x", key: value}
            for key, value in [("tables", True), ("tables", "2"), ("tables", 2.5), ("tables", 0)]
        ),
        *(
            {"name": "x", key: value}
            for key, value in [("table_size", 11), ("buy_in", 2**53), ("buy_in", -1), ("seed", 1)]
        ),
        *({"name": "x", key: value} for key, value in [("currency", "ABC"), ("button_rule", "x"), ("levels", [])]),
        {"name": "x", "levels": [{"kind": "break", "minutes": 5}]},
        {"name": "x", "levels": [{"kind": "level", "minutes": 5, "small_blind": 200, "big_blind": 100}]},
    ],
    ids=lambda body: str(body)[:50],
)
def test_a_malformed_body_gets_422_and_creates_nothing(api, body):
    assert refusal(api.request("POST", "/tournaments", body))[0] == 422
    assert api.get("/tournaments") == {"tournaments": []}


def test_a_refusal_names_the_row_and_the_field(api):
    response = api.request("POST", f"{api.create().path}/entries", {"players": [{"name": "Ana"}, {"name": " "}]})
    assert response.json()["detail"] == "Player 2: Name: It cannot be blank."


@pytest.mark.parametrize(
    ("method", "path", "outcome"),
    [
        ("GET", "/tournaments/999", (404, "no_such_tournament")),
        ("GET", f"/tournaments/{10**30}", (404, "no_such_tournament")),
        ("POST", f"/tournaments/{10**30}/start", (404, "no_such_tournament")),
        ("GET", "/tournaments/", (404, "no_such_route")),
        ("POST", "/nothing", (404, "no_such_route")),
        ("GET", "/tournaments/1/start", (405, "wrong_method")),
        ("DELETE", "/tournaments/1", (405, "wrong_method")),
    ],
)
def test_unknown_routes_and_methods_are_refused_in_the_same_shape(api, method, path, outcome):
    assert refusal(api.request(method, path, {} if method == "POST" else None)) == outcome


def test_a_new_tournament_has_usable_defaults(api):
    state = api.post("/tournaments", name="Friday")
    assert (state["status"], state["players_left"], state["prize_pool"], state["round"]) == ("registering", 0, 0, None)
    assert [(table["number"], table["size"], table["next"]) for table in state["tables"]] == [(1, 9, None)]
    assert (state["clock"]["level"], state["clock"]["running"], state["clock"]["remaining_ms"]) == (1, False, 1_200_000)
    assert state == api.get(f"/tournaments/{state['id']}")


def test_the_same_key_returns_the_first_reply_and_does_nothing(api):
    event = api.seated(6)
    path, body = f"{event.path}/deal", {"table": 1, "hand": 1}
    first = api.request("POST", path, body, key="k").json()
    event.deal()
    assert api.request("POST", path, body, key="k").json() == first
    assert event.table(1)["hand"] == 2
    assert refusal(api.request("POST", path, {"table": 1, "hand": 3}, key="k")) == (409, "key_reused")


def test_a_key_belongs_to_its_caller_and_only_successes_are_stored(api):
    made = [
        who.request("POST", "/tournaments", {"name": "x"}, key="k").json()["id"]
        for who in (api, api, api.as_a("director"))
    ]
    assert made[0] == made[1] != made[2]
    event = api.seated(3, start=False)
    deal = ("POST", f"{event.path}/deal", {"table": 1, "hand": 1})
    assert refusal(api.request(*deal, key="d")) == (409, "not_started")
    event.do("start")
    assert api.request(*deal, key="d").status_code == 200


def test_a_secret_is_not_kept_with_its_reply(api):
    first, again = (api.request("POST", "/tokens/create", {"name": "x"}, key="k").json() for _ in range(2))
    assert again == {"token": first["token"]}


def test_a_command_from_another_epoch_is_refused(api):
    event = api.seated(3)
    assert event.refused("deal", table=1, hand=1, epoch="other") == (409, "wrong_epoch")
    assert event.do("deal", table=1, hand=1, epoch=event.state()["epoch"])["version"] == event.state()["version"]


def test_the_description_lists_the_routes_with_their_bodies(api):
    described = api.get("/openapi.json")
    bust = described["paths"]["/api/v1/tournaments/{id}/bust"]["post"]
    assert bust["requestBody"]["content"]["application/json"]["schema"] == {"$ref": "#/components/schemas/Bust"}
    assert described["components"]["schemas"]["Bust"]["additionalProperties"] is False
    assert "/api/v1/tools/read-players" in described["paths"]
