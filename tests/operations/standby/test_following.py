"""A standby and its server, as real processes."""

import json
import signal

import httpx
import psutil

from tests.site.test_https import authority_of, client, send_form
from tests.support.api import PLAIN_HTTP, Api, refusal
from tests.support.processes import PASSWORD, free_port, one_line, until
from tests.support.standby import caught_up, duty_of, follow, left_behind, litestreams, overview, take_over


def health(computer):
    return httpx.get(f"{computer.url}/healthz", **PLAIN_HTTP).status_code


def test_a_standby_takes_over_from_a_killed_server_which_then_lists_what_it_took_and_becomes_the_standby(deadbutton):
    old = deadbutton("old").start()
    event = old.api().seated(3, 3, buy_in=10_000)
    new = follow(deadbutton("new"), old)
    event.deal()
    caught_up(new)
    assert health(new) == 503
    assert [one.nice() > psutil.Process().nice() for one in litestreams(old)] == [True]
    assert refusal(new.api().request("GET", event.path)) == (503, "standby")
    assert overview(old)["other"] | {"heard_seconds": 0} == {
        "url": new.url,
        "duty": "standby",
        "heard_seconds": 0,
        "token": "Tests",
        "left_behind": 0,
        "release": overview(new)["release"],
    }
    copied = event.state()

    new.server.process.send_signal(signal.SIGSTOP)
    deal = {"table": 2, "hand": 1}
    assert old.api().request("POST", f"{event.path}/deal", deal, key="sent-twice").status_code == 200
    bust = event.bust("1-3")
    sold = event.register("Late Larry")
    old.stop(signal.SIGKILL)
    new.server.process.send_signal(signal.SIGCONT)

    assert take_over(new)["duty"] == take_over(new)["duty"] == "server"
    assert health(new) == 200
    there = event.by(new.api())
    state = there.state()
    assert (state["version"], state["tables"]) == (copied["version"], copied["tables"])
    assert state["epoch"] != copied["epoch"]
    assert new.api().request("POST", f"{event.path}/deal", deal, key="sent-twice").status_code == 200
    there.register("Later Lucy")
    assert max(line["receipt"] for line in there.get("ledger")["lines"]) > 100_000

    old.launch("serve", "--port", str(old.port))
    assert until(lambda: duty_of(old)) == "replaced"
    assert health(old) == 503
    assert old.api().refused(f"{event.path}/deal", table=1, hand=2) == (503, "replaced")
    left = left_behind(old)
    assert [(action["summary"], action["money"]) for action in left["actions"]] == [
        (sold["summary"], [{"receipt": 7, "amount": "$100", "tender": "cash"}]),
        (bust["summary"], []),
    ]
    assert left["sent_again"] == 1

    old.api().post("/standby/follow")
    until(lambda: overview(new)["copy"])
    caught_up(old)
    assert left_behind(old) == left
    there.deal()
    take_over(old)
    assert duty_of(new) == "replaced"
    assert event.by(old.api()).table(1)["hand"] == 2
    assert left_behind(new)["actions"] == []
    assert "Traceback" not in old.server.output + new.server.output


def test_the_command_says_what_is_wrong_and_touches_no_data(deadbutton):
    server = deadbutton("server").start()
    spare = deadbutton("spare")
    token = spare.token

    def complaint(url, secret):
        spare.environment["DEADBUTTON_TOKEN"] = secret
        return one_line(spare.run("standby", url))

    nowhere = f"127.0.0.1:{free_port()}"
    assert "in DEADBUTTON_TOKEN" in complaint(server.url, "")
    assert complaint(nowhere, server.token).endswith(f"Nothing answers at http://{nowhere}.")
    assert "like http://192.168.1.20:8000" in complaint("ftp://x", server.token)
    assert "knows no such code" in complaint(server.url, token)
    assert "knows no such code" in complaint(server.url, server.api().as_a("floor").token)
    assert "Stop it, then start the standby" in one_line(server.run("standby", server.url))
    assert "Tests" in spare.run("token", "--list").stdout
    assert overview(server)["other"] is None


def test_with_https_the_keys_go_along_and_each_computer_comes_up_as_what_it_was(lan):
    first, second, device = (lan.computer(f"192.168.1.{last}") for last in (20, 21, 99))
    old, new = first.serve("--https"), second.deadbutton("new")
    plain = f"http://192.168.1.20:{old.port}"
    with first.at_the_keyboard():
        old.api().post("/staff/save", name="Dana", role="director", password=PASSWORD)
        event = old.api().seated(3)
    key = {"public": "age1x", "locked": "00", "since": 1}
    (old.home / "backup-key.json").write_text(json.dumps(key))
    with device.at_the_keyboard():
        authority = authority_of(plain)
        staff = client(plain.replace("http", "https"), authority)
        send_form(staff, "/login", username="Dana", password=PASSWORD)
        assert refusal(Api.over_http(plain, old.token).request("GET", "/standby/papers")) == (403, "forbidden")
        assert refusal(staff.get("/api/v1/standby/papers")) == (403, "forbidden")
    with second.at_the_keyboard():
        follow(new, old, url=plain)
        caught_up(new)
        assert "is a standby" in one_line(new.run("token", "--list"))
    secure = f"https://192.168.1.21:{new.port}"
    with device.at_the_keyboard():
        assert httpx.get(secure.replace("https", "http"), trust_env=False).headers["Location"] == f"{secure}/standby"
        at_the_standby = client(secure, authority)
        assert "do not match" in send_form(at_the_standby, "/standby", username="Dana", password="wrong").text
        assert send_form(at_the_standby, "/standby", username="dana", password=PASSWORD).status_code == 302
        assert refusal(at_the_standby.post("/api/v1/standby/take-over")) == (403, "csrf")

    with second.at_the_keyboard():
        take_over(new)
        new.stop(signal.SIGKILL)
        follow(new, old, url=plain)  # as its service would at the next boot
        assert duty_of(new) == "server"
        there = event.by(new.api()).do("deal", table=1, hand=1)
    assert json.loads((new.home / "backup-key.json").read_text()) == key
    with device.at_the_keyboard():
        assert client(secure, authority, cookies=dict(staff.cookies)).get(f"/api/v1{event.path}").status_code == 200

    with first.at_the_keyboard():
        assert duty_of(old) == "replaced"
        old.api().post("/standby/take-back")
        until(lambda: old.server.output.count("Deadbutton is at") == 2)
        late = old.api().request("POST", f"{event.path}/deal", {"table": 1, "hand": 2, "epoch": there["epoch"]})
        assert late.json()["taken_over"]["version"] == there["version"] - 1
        assert event.by(old.api()).deal() == (1, [2], [3])
    with second.at_the_keyboard():
        until(lambda: duty_of(new) == "replaced")
        assert new.api().refused(f"{event.path}/deal", table=1, hand=1) == (503, "replaced")
    assert "Traceback" not in old.server.output + new.server.output
