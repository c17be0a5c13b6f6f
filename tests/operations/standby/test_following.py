"""A standby and its server, as real processes."""

import signal

import httpx

from tests.support.api import PLAIN_HTTP, refusal
from tests.support.processes import until
from tests.support.standby import caught_up, duty_of, follow, left_behind, overview, take_over


def health(computer):
    return httpx.get(f"{computer.url}/healthz", **PLAIN_HTTP).status_code


def test_a_standby_takes_over_from_a_killed_server_which_then_lists_what_it_took_and_becomes_the_standby(deadbutton):
    old = deadbutton("old").start()
    event = old.api().seated(3, 3, buy_in=10_000)
    new = follow(deadbutton("new"), old)
    event.deal()
    caught_up(new)
    assert health(new) == 503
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
