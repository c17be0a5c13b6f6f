"""The API as a program sees it, over Django's test client or over a real socket."""

import json
import ssl
from datetime import UTC, datetime

import httpx

from tests.support.replies import check_reply

# For clients of plain HTTP. Left alone, each would spend 40 ms on loading certificates that it never uses.
PLAIN_HTTP = {"trust_env": False, "verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}


class Api:
    def __init__(self, send, token):
        self._send, self.token = send, token

    @classmethod
    def in_process(cls, client, token):
        def send(method, path, body, headers):
            return client.generic(method, path, body or "", headers.pop("Content-Type"), headers=headers)

        return cls(send, token)

    @classmethod
    def over_http(cls, url, token):
        client = httpx.Client(base_url=url, timeout=60, **PLAIN_HTTP)
        return cls(
            lambda method, path, body, headers: client.request(method, path, content=body, headers=headers), token
        )

    def request(self, method, path, body=None, key=None, content_type="application/json"):
        headers = {"Content-Type": content_type}
        headers |= {"Authorization": f"Bearer {self.token}"} if self.token else {}
        headers |= {"Idempotency-Key": key} if key else {}
        text = json.dumps(body) if isinstance(body, dict) else body
        response = self._send(method, f"/api/v1{path}", text, headers)
        check_reply(method, f"/api/v1{path}", response)
        return response

    def get(self, path):
        return _succeeded(self.request("GET", path))

    def post(self, path, /, **body):
        return _succeeded(self.request("POST", path, body))

    def refused(self, path, /, **body):
        return refusal(self.request("POST", path, body))

    def upload(self, path, data, **fields):
        form = httpx.Request("POST", "/", files={"file": ("upload", data)}, data=fields)
        return self.request("POST", path, form.read(), content_type=form.headers["Content-Type"])

    def as_a(self, role, name=None):
        return Api(self._send, self.post("/tokens/create", name=name or role, role=role)["secret"])

    def create(self, name="Friday Deepstack", **options):
        return Event(self, self.post("/tournaments", name=name, **options)["id"])

    def seated(self, *sizes, start=True, **options):
        """Tables with so many players from seat 1, named by their seats ("2-5"). Buttons start at seat 1."""
        event = self.create(**{"first_button": 1} | options)
        seats = [(table, seat) for table, size in enumerate(sizes, 1) for seat in range(1, size + 1)]
        event.do(
            "entries",
            players=[{"name": f"{t}-{s}", "card": f"{event.id}.{t}.{s}", "table": t, "seat": s} for t, s in seats],
        )
        if start:
            event.do("start")
        return event


def _succeeded(response):
    assert response.status_code == 200, response.content
    return response.json()


def refusal(response):
    """Its status and code, once it has the shape that every refusal has."""
    assert response.status_code >= 400, response.content
    body = response.json()
    assert isinstance(body["detail"], str)
    assert body["detail"].endswith(".")
    return response.status_code, body["code"]


class Event:
    def __init__(self, api, id):
        self.api, self.id, self.path = api, id, f"/tournaments/{id}"

    def by(self, api):
        return Event(api, self.id)

    def do(self, command, /, **body):
        return self.api.post(f"{self.path}/{command}", **body)

    def refused(self, command, /, **body):
        """It also holds that a refusal changes nothing."""
        before = self.state()["version"], self.entries()
        outcome = self.api.refused(f"{self.path}/{command}", **body)
        assert (self.state()["version"], self.entries()) == before
        return outcome

    def get(self, what):
        return self.api.get(f"{self.path}/{what}")

    def public(self, what):
        return self.api.get(f"/public{self.path}/{what}")

    def state(self):
        return self.api.get(self.path)

    def entries(self):
        return self.get("entries")["entries"]

    def entry(self, name):
        """The latest under that name."""
        return [entry for entry in self.entries() if entry["name"] == name][-1]

    def ids(self, *names):
        found = {entry["name"]: entry["id"] for entry in self.entries()}
        return [found[name] for name in names]

    def id_of(self, name):
        return self.ids(name)[0]

    def table(self, number):
        return self.get(f"tables/{number}")

    def sizes(self):
        return {table["number"]: len(table["seats"]) for table in self.state()["tables"]}

    def orders(self):
        return self.state()["orders"]

    def places(self):
        return {entry["name"]: entry["place"] for entry in self.entries() if entry["place"]}

    def register(self, *names, **more):
        return self.do("entries", players=[{"name": name} for name in names], **more)

    def deal(self, table=1):
        self.do("deal", table=table, hand=self.table(table)["hand"] + 1)
        return blinds(self.table(table)["last"])

    def bust(self, *names, **more):
        return self.do("bust", players=[{"entry": entry} for entry in self.ids(*names)], **more)

    def undo(self, done):
        return self.do("undo", version=done["version"])

    def obey(self):
        """Carries out the orders until there are none, and returns them."""
        obeyed = []
        while orders := self.orders():
            obeyed.append(order := orders[0])
            if order["kind"] == "balance":
                self.do("move", entry=order["entry"], to_table=order["to_table"])
            elif order["kind"] == "break":
                self.do("break-table", table=order["from_table"])
            else:
                self.do("redraw")
        return obeyed

    def play_down_to(self, left):
        while (state := self.state())["players_left"] > left:
            seats = max((table["seats"] for table in state["tables"]), key=len)
            by = {"by": [seats[0]["entry"]]} if state["knockouts"] else {}
            self.do("bust", players=[{"entry": seats[-1]["entry"]}], **by)
            self.obey()


def blinds(hand):
    return hand["button"], hand["small_blinds"], hand["big_blinds"]


def iso(milliseconds):
    return datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat()


def levels(*minutes):
    """A number below zero is a break."""
    return [
        {"kind": "level", "small_blind": 100 * n, "big_blind": 200 * n, "ante": 0, "minutes": m}
        if m > 0
        else {"kind": "break", "minutes": -m}
        for n, m in enumerate(minutes, 1)
    ]
