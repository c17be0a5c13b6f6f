import json

import httpx
import pytest

from tests.support.api import blinds
from tests.support.leagues import league, night
from tests.support.processes import PASSWORD, signed_in
from tournament.bench.scratch import until


def paired(server, event, table):
    code = event.api.post("/devices/pair", tournament=event.id, table=table)["code"]
    return {"Cookie": signed_in(server, "/pair", code=code), "Origin": server.url}


def test_a_bust_at_one_table_reaches_the_other_the_floor_and_the_board(server):
    event = server.api().seated(8, 9, 8, hold_breaking=True)
    event.deal(1)
    sockets = [server.watch(f"tournaments/{event.id}/{view}") for view in ("tables/1", "tables/2", "tables/3", "floor")]
    short, full, quiet, floor, board = *sockets, server.watch(f"public/tournaments/{event.id}/board")
    assert {socket.next()["type"] for socket in (*sockets, board)} == {"snapshot"}
    version = event.bust("1-3")["version"]
    assert blinds(short.current_at(version)["planned"]) == (2, [], [3])
    assert full.current_at(version)["orders"] == floor.current_at(version)["orders"] == event.orders() != []
    assert floor.current_at(version)["tables"] == event.state()["tables"][:2]
    assert board.current_at(version)["players_left"] == 24
    quiet.current_at(version)
    assert {message["type"] for message in quiet.seen[1:]} == {"heartbeat"}

    board.seen.clear()
    version = event.do("deal", table=3, hand=1)["version"]
    until(lambda: board.next()["version"] >= version)
    assert {message["type"] for message in board.seen} == {"heartbeat"}
    assert {"type", "epoch", "version", "server_time"} <= set(board.seen[0])


def test_a_broken_table_is_closed_on_the_floor_and_on_its_tablet(server):
    event = server.api().seated(5, 5, 5)
    floor, table = server.watch(f"tournaments/{event.id}/floor"), server.watch(f"tournaments/{event.id}/tables/3")
    floor.next()
    version = event.do("break-table", table=3)["version"]
    assert (floor.current_at(version)["closed"], table.current_at(version)["open"]) == ([3], False)


def test_every_socket_admits_its_roles_and_no_other(server):
    event, other = server.api().seated(3, 3), server.api().seated(3)
    own, public = f"tournaments/{event.id}", f"public/tournaments/{event.id}"
    paths = [f"{own}/tables/1", f"{own}/tables/2", f"tournaments/{other.id}/tables/1", f"{own}/floor"]
    paths += [f"{public}/board", f"{public}/seats", f"{public}/entries/{event.id_of('1-1')}"]

    def answers(**headers):
        sockets = [server.watch(path, token=False, **headers) for path in paths]
        return [socket.first_or_code() for socket in sockets]

    assert answers() == answers(Authorization="Bearer wrong") == [4401] * 4 + ["snapshot"] * 3
    for role in ("director", "floor", "cashier"):
        assert answers(Authorization=f"Bearer {event.api.as_a(role).token}") == ["snapshot"] * 7
    tablet = paired(server, event, 1)
    assert answers(**tablet) == ["snapshot", 4403, 4403, 4403] + ["snapshot"] * 3
    assert answers(Cookie=tablet["Cookie"])[0] == answers(**tablet | {"Origin": "http://elsewhere.test"})[0] == 4403


@pytest.mark.parametrize(
    "path", ["tournaments/9999/floor", "public/tournaments/9999/board", "tournaments/{}/tables/77", "nothing"]
)
def test_a_socket_to_nothing_is_closed_with_4404(server, path):
    assert server.watch(path.format(server.api().create().id)).closed_with() == 4404


def test_revoking_closes_sockets(server):
    api = server.api()
    event, program = api.seated(3), api.as_a("floor")
    flo = api.post("/staff/save", name="Flo", role="floor", password=PASSWORD)["staff"]
    staff = {"Cookie": signed_in(server, "/login", username="Flo", password=PASSWORD), "Origin": server.url}
    path = f"tournaments/{event.id}/tables/1"
    sockets = [
        server.watch(path, program.token),
        *(server.watch(path, False, **who) for who in (staff, paired(server, event, 1))),
    ]
    assert [socket.next()["type"] for socket in sockets] == ["snapshot"] * 3
    api.post("/tokens/revoke", token=api.get("/staff")["tokens"][-1]["id"])
    api.post("/staff/save", staff=flo, name="Flo", role="floor", password=f"{PASSWORD}!")
    api.post("/devices/revoke", device=api.get("/devices")["devices"][-1]["id"])
    assert [socket.closed_with() for socket in sockets] == [4401] * 3


def test_nothing_public_shows_a_card_the_takings_or_an_anonymous_name(server):
    event = server.api().create(buy_in=10_000, fee=98_765, staff_share=4321, break_order=[2])
    players = [
        {"name": "Secret Sam" if n < 3 else f"Open {n}", "card": f"CARD77{n}", "anonymous": n < 3} for n in range(18)
    ]
    ids = event.do("entries", players=players)["entries"]
    event.do("start")
    event.do("entries", players=[{"name": "Secret Late", "card": "CARD77x", "anonymous": True}])
    event.do("count", stacks=[{"entry": ids[1], "stack": 5}])
    event.do("bust", players=[{"entry": ids[0]}])
    earlier = night(event.api, "Open winner", "Open second")
    spring = league(event.api, earlier, event)
    described = event.api.get("/openapi.json")["paths"]
    routes = [path for path, methods in described.items() if "/public/" in path and "get" in methods]
    routes = [path.replace("/leagues/{id}", f"/leagues/{spring}") for path in routes]
    winner = earlier.entry("Open winner")["player"]
    routes = [path for path in routes if "{secret}" not in path]  # only its holder can read a reservation
    pages = [
        "/t/",
        f"/t/leagues/{spring}",
        *(f"/t/{event.id}{view}" for view in ("", "/clock", "/seats", "/list", "/prizes", "/leaders", "/rotate")),
    ]
    shown = []
    for path in (*routes, *pages):
        for query in ("secret", "card77", "player", "open"):
            params = {"q": query, "key": "7" * 16}
            response = httpx.get(server.url + path.format(id=event.id, player=winner), params=params, trust_env=False)
            assert response.status_code == 200, path
            shown.append(response.text)
    for view in ("board", "seats", f"entries/{ids[0]}", f"entries/{ids[1]}"):
        shown.append(json.dumps(server.watch(f"public/tournaments/{event.id}/{view}").next()))
    everything = "".join(shown)
    assert all(public in everything for public in ("Open 7", f"Player {ids[0]}", f"Player {ids[1]}"))
    private = ("CARD77", "Secret", "98765", "fee", "staff_share", "taken", "break_order", "next_to_break")
    assert [word for word in private if word in everything] == []
    assert event.public("entries?q=secret") == {"entries": []}


def test_the_status_page_and_the_metrics_count_what_is_connected(server):
    event = server.api().seated(3, 3, name="Counted")
    paired(server, event, 2)
    socket = server.watch(f"tournaments/{event.id}/tables/1", False, **paired(server, event, 1))
    socket.next()
    status = event.api.get("/status")
    assert {"tournament": "Counted", "kind": "table", "count": 1, "which": ["Dealer, table 1"]} in status["connected"]
    assert [name for name in status["silent_tablets"] if name.startswith("Counted")] == ["Counted, table 2"]
    assert (status["database"], status["redis"]) == ("SQLite", None)
    assert (
        'deadbutton_command_seconds_count{command="start",outcome="done"}' in event.api.request("GET", "/metrics").text
    )


def test_sockets_that_follow_hands_from_their_events_equal_a_fresh_read(deadbutton, database):
    server = deadbutton(**database).start()
    event = server.api().seated(6, 6, hold_breaking=True)
    table, floor = (server.watch(f"tournaments/{event.id}/{view}") for view in ("tables/1", "floor"))
    table.next(), floor.next()
    for hand in range(1, 9):
        if hand in (3, 4):
            event.bust(f"1-{hand}")  # a dead blind, a dead button, and then an order whose mover changes each hand
        event.do("deal", table=2, hand=hand)
        version = event.do("deal", table=1, hand=hand)["version"]
        assert table.current_at(version).items() <= event.table(1).items()
        state, pushed = event.state(), floor.current_at(version)
        assert [pushed[part] for part in ("orders", "latest")] == [state[part] for part in ("orders", "latest")]
        assert state["tables"][0] in pushed["tables"]
