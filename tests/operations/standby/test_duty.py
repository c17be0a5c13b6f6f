"""Which computer is the truth, and what the other refuses."""

import errno
from unittest.mock import Mock

import pytest
from django.core import signing
from django.test import Client

from tests.access.test_roles import outcome, routes
from tests.support.api import Api
from tournament import duty
from tournament.access.callers import the_server
from tournament.engine.runner import perform
from tournament.models import Event, Reservation, VenueEvent
from tournament.operations.standby import enlisting, left_behind, link, looks, watching
from tournament.operations.standby.copies.outbox import Reached, outbox
from tournament.refusal import Refusal

PARTNER = {"url": "http://127.0.0.1:9", "token": "x", "follows": True}
NOTHING = {"event": 0, "missing": [], "venue_event": 0, "reservation": 0}


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path, monkeypatch):
    settings.HOME = tmp_path
    for module, name in ((duty, "_unsaved"), (left_behind, "_unsaved"), (looks, "_heard"), (watching, "_seen")):
        monkeypatch.setattr(module, name, None)
    monkeypatch.setattr(looks, "_reach", lambda look: ("run", Reached(1, 1)))


def notice(term, **marks):
    return duty.signed({"term": term, "url": "http://127.0.0.2:9", "marks": NOTHING | marks})


def marks_now():
    return {"event": Event.objects.latest("pk").pk, "venue_event": VenueEvent.objects.latest("pk").pk}


def told(text):
    return Api.in_process(Client(), None).post("/public/standby/notice", notice=text)["duty"]


def test_only_a_true_notice_of_a_later_term_stops_a_server(api):
    duty.become({"duty": "server", "term": 5, "partner": PARTNER, "notice": notice(5)})
    of_another_venue = signing.Signer(key="other", salt="take-over").sign_object({"term": 6})
    assert {told(text) for text in ("", "x:y", notice(4), notice(5), of_another_venue)} == {"server"}
    assert told(notice(7)) == "replaced"
    told(notice(6))
    assert duty.latest_term() == 7
    assert duty.standing()["partner"]["url"] == "http://127.0.0.2:9"


def test_a_command_with_the_new_servers_epoch_stops_the_old_one_and_no_other_epoch_does(api):
    event = api.seated(3)
    duty.pair_with(PARTNER)
    for epoch in ("0123456789abcdef", "é" * 16, duty.epoch_after(1)):
        assert event.refused("deal", table=1, hand=1, epoch=epoch) == (409, "wrong_epoch")
    assert api.refused(f"{event.path}/deal", table=1, hand=1, epoch=duty.epoch_after(0)) == (503, "replaced")
    assert api.refused(f"{event.path}/deal", table=1, hand=1) == (503, "replaced")


def test_a_replaced_server_refuses_all_but_its_own_routes_even_on_a_full_disk(api, monkeypatch):
    event = api.seated(4)
    walked = [route for route in routes(api, event) if "standby" not in route[0] or route[0] == "standby/pair"]
    monkeypatch.setattr("tournament.notes.write_whole", Mock(side_effect=OSError(errno.ENOSPC, "Full")))
    told(notice(1))
    assert {api.request(method, path, body).json()["code"] for _name, method, path, body, _file in walked} == {
        "replaced"
    }
    assert {Client().get(path).status_code for path in ("/healthz", "/", "/tablet", f"/t/{event.id}/clock")} == {503}
    with pytest.raises(Refusal, match="has taken over"):
        perform("token", the_server("Shell"), name="x")
    left_behind.bring_up_to_date(None)
    assert api.get("/standby")["left_behind"] == Event.objects.count() + VenueEvent.objects.count()


def test_the_list_has_money_first_and_hands_last_and_what_was_committed_out_of_order(api, time):
    event = api.seated(4, buy_in=5000, fee=500)
    event.do("message", text="Early, but not in the copy")
    missing = Event.objects.latest("pk").pk
    event.deal()
    marks = marks_now()
    steps = [
        event.deal,
        lambda: event.bust("1-4"),
        lambda: api.post("/rooms/save", name="Annex", tables=[{"number": 1, "size": 9}]),
        lambda: Reservation.objects.create(tournament_id=event.id, name="Guest", made_at=time.now),
        lambda: event.undo(event.register("Ana", tender="card")),
    ]
    for step in steps:
        time.passes(seconds=1)
        step()
    told(notice(1, **marks, missing=[missing]))
    assert api.get("/standby")["left_behind"] is None
    left_behind.bring_up_to_date(None)

    actions = api.get("/standby/left-behind")["actions"]
    assert [action["money"] for action in actions[:2]] == [
        [{"receipt": 5, "amount": "$55", "tender": "card"}],
        [{"receipt": 6, "amount": "-$55", "tender": "card"}],
    ]
    wanted = ["Ana", "Ana", "Early", "1-4", "Annex", "Reserved", "hand 2"]
    assert [word in action["summary"] for word, action in zip(wanted, actions, strict=True)] == [True] * 7
    assert api.get("/public/standby")["left_behind"] == 6
    assert api.post("/standby/left-behind/clear")["left_behind"] == 0
    left_behind.bring_up_to_date(None)
    assert api.get("/standby/left-behind")["actions"] == []


def test_a_cancelled_key_does_not_count_as_sent_again(api):
    event = api.seated(3)
    api.request("POST", f"{event.path}/deal", {"table": 1, "hand": 1}, key="done")
    api.post("/keys/cancel", key="cancelled")
    asked = [["token:1", "done"], ["token:1", "cancelled"], ["token:2", "done"], ["token:1", "never"]]
    assert api.post("/standby/keys", keys=asked)["keys"] == asked[:1]


def test_there_is_one_standby_at_a_time_and_unpairing_shuts_it_out(api, time):
    def standby(code):
        return Api.in_process(Client(), code)

    unused, first = (standby(api.post("/standby/pair")["code"]) for _each in range(2))
    assert unused.refused("/standby/look", port=8001, release="1") == (401, "not_logged_in")
    assert first.post("/standby/look", port=8001, release="1")["yours"] == "http://127.0.0.1:8001"
    second = standby(api.post("/standby/pair")["code"])
    assert second.refused("/standby/look", port=8002, release="1") == (503, "other_standby")
    time.passes(seconds=11)
    second.post("/standby/look", port=8002, release="1")
    assert api.get("/status")["standby"]["other"]["url"] == "http://127.0.0.1:8002"
    assert api.post("/standby/unpair")["other"] is None
    assert second.refused("/standby/look", port=8002, release="1") == (401, "not_logged_in")
    assert (
        outcome(api, "POST", "/standby/look", {"port": 1, "release": "1", "url": "http://a; b"}, False) == "malformed"
    )


def test_a_standby_is_seldom_asked_while_it_looks_in_and_at_once_when_it_stops(api, time, monkeypatch):
    answer = {"family": duty.family(), "duty": "standby", "term": 0, "notice": None, "left_behind": 0}
    partner = Mock(**{"get.return_value": answer})
    monkeypatch.setattr(watching, "_link_to", lambda _partner: partner)
    monkeypatch.setattr(watching.alerts, "of_the_standby", {})
    standby = Api.in_process(Client(), api.post("/standby/pair")["code"])
    for _second in range(10):
        time.passes(seconds=1)
        standby.post("/standby/look", port=8001, release="1")
        watching.watch_the_partner()
    assert partner.get.call_count == 2

    answer |= {"duty": "server", "term": 5, "notice": notice(5)}
    standby.post("/standby/look", port=8001, release="1")
    monkeypatch.setattr(watching, "_list_what_it_took", lambda _partner: None)
    time.passes(seconds=1)
    watching.watch_the_partner()
    assert duty.current() == "replaced"


@pytest.mark.parametrize("size", [5000, 3_000_000])
def test_a_file_of_any_size_arrives_whole_and_uncompressed(api, tmp_path, monkeypatch, size):
    (path := tmp_path / "part").write_bytes(content := bytes(range(250)) * (size // 250))
    monkeypatch.setattr(outbox, "open", lambda _run, _number: path.open("rb"))
    headers = {"Authorization": f"Bearer {api.token}", "Accept-Encoding": "gzip"}
    response = Client().get("/api/v1/standby/files/run/1", headers=headers)
    assert (response["Content-Type"], response.streaming) == ("application/octet-stream", size > 2**20)
    assert response.getvalue() == content


def test_a_server_cannot_be_told_to_take_over_or_to_follow(api):
    assert api.refused("/standby/take-over") == (409, "not_a_standby")
    assert api.refused("/standby/take-back") == (409, "not_replaced")
    assert api.refused("/standby/follow", url=PARTNER["url"], code="x") == (409, "serving")


def test_a_greeting_with_another_authority_is_not_believed(api, monkeypatch):
    def through_an_impostor(self, path):
        return Api.in_process(Client(), None).get(path) | forged

    monkeypatch.setattr(link.Link, "get", through_an_impostor)
    forged = {}
    assert link.greet(PARTNER["url"], api.token) is None
    forged = {"authority": "the impostor’s"}
    with pytest.raises(Refusal, match="no such code"):
        link.greet(PARTNER["url"], api.token)


@pytest.mark.parametrize(
    "typed", ["192.168.1.20:8000", " HTTP://192.168.1.20:8000/ ", "http://192.168.1.20:8000/house/status?x#y"]
)
def test_an_address_is_taken_as_people_type_it(typed):
    assert enlisting.as_an_address(typed) == "http://192.168.1.20:8000"


@pytest.mark.parametrize("typed", ["", "http://", "a b", "x:99999", "x:0", "file:///etc", "me:pw@x", "[", "é.local"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(Refusal, match="Write the server’s address like"):
        enlisting.as_an_address(typed)


def test_a_code_is_taken_in_any_case_and_grouping_and_a_token_as_it_is():
    assert enlisting.as_a_token(" k7mq 2abc-9XYZ\n") == "K7MQ2ABC9XYZ"
    assert enlisting.as_a_token("db_a-B_c\n") == "db_a-B_c"


def test_a_standby_keeps_its_own_address_unless_its_server_is_across_the_network():
    assert enlisting.host_beside("http://127.0.0.1:8000", local="127.0.0.2") == "127.0.0.2"
    assert enlisting.host_beside("http://192.168.1.20:8000", local="127.0.0.2") == "0.0.0.0"
