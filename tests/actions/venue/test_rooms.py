"""Changing a table's chairs while it is in use."""

import pytest


def furnish(api, room=None, **table):
    return api.post("/rooms/save", room=room, name="Hall", tables=[{"number": 1, "size": 9} | table])["room"]


def test_a_chair_blocked_during_play_is_not_drawn(api):
    room = furnish(api)
    event = api.seated(8, room=room)
    furnish(api, room, blocked=[9]), event.register("Late")
    assert event.entry("Late")["status"] == "alternate"
    furnish(api, room), event.do("seat", entry=event.id_of("Late"))
    assert event.entry("Late")["seat"] == 9


def test_a_spare_chair_stands_in_for_a_blocked_one(api):
    room = furnish(api, size=10)
    event = api.seated(9, room=room)
    bust = event.bust("1-5")
    furnish(api, room, size=10, blocked=[5], section="Blue")
    assert event.refused("undo", version=bust["version"])[0] == 409
    event.register("Late")
    assert (event.entry("Late")["seat"], event.table(1)["section"]) == (10, "Blue")


@pytest.mark.parametrize("shape", [{"blocked": [4]}, {"size": 3}])
def test_no_chair_goes_from_under_a_player(api, shape):
    room = furnish(api)
    api.seated(4, room=room)
    tables = [{"number": 1, "size": 9} | shape]
    assert api.refused("/rooms/save", room=room, name="Hall", tables=tables) == (409, "seat_taken")
    assert api.get("/rooms")["rooms"][0]["tables"][0]["blocked"] == []


@pytest.mark.parametrize("rule", ["dead", "dead_advancing", "moving"])
@pytest.mark.parametrize("seat", [1, 2, 3])
def test_nobody_misses_the_big_blind_when_the_chair_of_a_button_or_a_blind_is_blocked(api, rule, seat):
    room = furnish(api)
    event = api.seated(5, room=room, button_rule=rule)
    event.deal(), event.bust(f"1-{seat}"), furnish(api, room, blocked=[seat])
    posted = [big for _ in range(4) for big in event.deal()[2]]
    assert sorted(posted[:4]) == [other for other in range(1, 6) if other != seat]
