import asyncio
import json
import time

import pytest

from tournament.site import public_line
from tournament.site.priorities import come_back
from tournament.site.public_line import PublicLine


def ask(*requests):
    """Each is a device and what it asks for. Returns the replies, and the order in which they were made."""
    served = []

    def respond(what):
        served.append(what)
        if what == "dear":
            time.sleep(0.35)
        if what == "fault":
            raise ValueError(what)
        return what

    async def together():
        line = PublicLine()
        asking = (line.ask(device, what, lambda what=what: respond(what)) for device, what in requests)
        return await asyncio.gather(*asking, return_exceptions=True)

    return asyncio.run(together()), served


def test_devices_take_turns():
    _replies, served = ask(*(("pest", n) for n in range(50)), ("ana", "a"), ("bo", "b"))
    assert served[:4] == [0, "a", "b", 1]


def test_equal_requests_that_wait_together_get_one_reply():
    assert ask(("ana", "results"), ("bo", "results"), ("cy", "board")) == (
        ["results", "results", "board"],
        ["results", "board"],
    )


def test_a_full_line_turns_away_whoever_has_most_in_it(monkeypatch):
    monkeypatch.setattr(public_line, "_MOST_WAITING", 4)
    replies, _served = ask(*(("pest", n) for n in range(1, 7)), ("ana", "a"), ("bo", "b"))
    assert replies == [1, 2, None, None, None, None, "a", "b"]


def test_a_request_that_has_waited_too_long_is_not_served(monkeypatch):
    monkeypatch.setattr(public_line, "_LONGEST_WAIT", -1)
    assert ask(("ana", "a")) == ([None], [])


def test_a_fault_stops_only_its_own_request():
    (fault, reply), _served = ask(("ana", "fault"), ("bo", "b"))
    assert (type(fault), reply) == (ValueError, "b")


@pytest.mark.parametrize("path", ["/api/v1/public/tournaments/1/results", "/t/1"])
def test_those_turned_away_are_told_different_times(path):
    responses = [come_back(path) for _phone in range(200)]
    assert {response.status_code for response in responses} == {503}
    assert {int(response["Retry-After"]) for response in responses} == set(range(2, 9))
    if path == "/t/1":
        assert f'content="{int(responses[0]["Retry-After"]) + 3}"' in responses[0].text
    else:
        assert json.loads(responses[0].content)["code"] == "busy"


def test_a_device_whose_request_was_dear_sits_out_while_others_go_on(monkeypatch):
    monkeypatch.setattr(public_line, "_TIMES_AS_LONG", 1000)
    monkeypatch.setattr(public_line, "_DEAR", 0.3)
    _replies, served = ask(("pest", "dear"), ("pest", "more"), ("ana", "a"), ("ana", "b"), ("ana", "c"))
    assert served == ["dear", "a", "b", "c", "more"]
