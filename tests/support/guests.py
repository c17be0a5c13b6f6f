"""A guest's phone, which has no log-in. The tests' time begins on Friday 2027-01-15, at 08:00 UTC."""

import html
import re
import secrets

from django.test import Client

from tests.support.api import Api

NOON = "2027-01-15T12:00:00Z"


class Guest:
    def __init__(self, name="Ana Ruiz", address=None, api=None):
        self.name, self.secret = name, secrets.token_hex(16)
        self.api = api or Api.in_process(Client(REMOTE_ADDR=address or "10.0.0.9"), None)
        self.path = f"/public/reservations/{self.secret}"

    def asks(self, event=None, **body):
        which = {"tournament": event.id} if event else {}
        return self.api.request(
            "POST", "/public/reservations", {"name": self.name, "secret": self.secret} | which | body
        )

    def reserves(self, event=None, **body):
        response = self.asks(event, **body)
        assert response.status_code == 200, response.content
        self.code = response.json()["code"]
        return self

    def sees(self):
        return self.api.get(self.path)

    def cancels(self):
        return self.api.post(f"{self.path}/cancel")

    def entrant(self, **more):
        return {"name": self.name, "reservation": self.code} | more

    def pays(self, event):
        return event.do("entries", players=[self.entrant()])


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.partition("<body")[2].partition(">")[2])).split())


def read(path):
    """Returns the words on a public page."""
    response = Client().get(path, follow=True)
    assert response.status_code == 200, path
    return words(response.text)
