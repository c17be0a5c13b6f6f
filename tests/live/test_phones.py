import json

from tournament.bench.scratch import until


def view(socket, version):
    """Returns what a phone shows once it has reached this version."""
    socket.current_at(version)
    return {name: value for message in socket.seen for name, value in message.get("data", {}).items()}


def test_a_phone_gets_one_snapshot_and_then_only_what_changes(server):
    event = server.api().seated(*[9] * 6, buy_in=10_000, hold_breaking=True)
    event.do("registration", open=False)
    me, other, nobody = (
        server.watch(f"public/tournaments/{event.id}/phone{path}")
        for path in (f"/{event.id_of('1-1')}", f"/{event.id_of('2-2')}", "")
    )
    first = [socket.next()["data"]["player"] for socket in (me, other, nobody)]
    assert [player and player["seat"] for player in first] == [1, 2, None]
    version = event.bust("1-1")["version"]
    assert [view(socket, version)["players_left"] for socket in (me, other, nobody)] == [53] * 3
    assert view(me, version)["player"] == event.public("entries?q=1-1")["entries"][0]
    assert view(me, version)["player"]["place"] == 54
    update = other.seen[-1]
    assert (update["type"], set(update["data"])) == ("update", {"players_left", "average_stack", "results_mark"})
    assert len(json.dumps(update)) < 250

    version = event.do("clock", action="pause")["version"]
    fresh = server.watch(f"public/tournaments/{event.id}/phone/{event.id_of('2-2')}").next()["data"]
    assert view(other, version) == fresh
    other.seen.clear()
    version = event.do("deal", table=2, hand=1)["version"]
    until(lambda: other.next()["version"] >= version)
    assert {message["type"] for message in other.seen} == {"heartbeat"}


def test_a_phone_that_follows_nobody_real_still_has_the_clock(server):
    event = server.api().seated(3, name="Still here")
    shown = server.watch(f"public/tournaments/{event.id}/phone/999999").next()["data"]
    assert (shown["name"], shown["player"]) == ("Still here", None)
    assert server.watch("public/tournaments/999999/phone").closed_with() == 4404


def test_the_released_sockets_of_an_entry_send_snapshots_and_close_when_it_is_voided(server):
    event = server.api().create(buy_in=100)
    bought = event.register("Ana", "Bo", "Cy")
    path = f"public/tournaments/{event.id}/entries/{bought['entries'][0]}"
    sockets = [server.watch(path), server.watch(f"{path}/player")]
    assert [socket.next()["data"]["name"] for socket in sockets] == ["Ana"] * 2
    version = event.do("rename", entry=bought["entries"][0], name="Anna")["version"]
    assert [socket.current_at(version)["name"] for socket in sockets] == ["Anna"] * 2
    assert [socket.seen[-1]["type"] for socket in sockets] == ["snapshot"] * 2
    event.do("void", receipt=bought["receipts"][0], reason="Left")
    assert [socket.closed_with() for socket in sockets] == [4404] * 2
