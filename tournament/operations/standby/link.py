"""Requests to the venue's other computer."""

import hmac
import json
import ssl
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import urllib3
from django.utils.translation import gettext as _

from tournament.languages import in_use
from tournament.models.access import fingerprint
from tournament.operations.standby.trouble import Silence, Trouble

_CONNECTS_WITHIN = 2  # seconds
_LARGEST_REPLY = 4 * 2**20
_PART = 2**18


class Link:
    def __init__(
        self, url: str, token: str = "", authority: str | None = None, *, patience: float = 8, verify: bool = True
    ) -> None:
        """With the venue's `authority`, it speaks HTTPS whatever the address says, and trusts no other."""
        parts = urllib3.util.parse_url(url)
        self.url = url
        port = parts.port or (443 if parts.scheme == "https" else 80)
        self._base = f"https://{parts.host}:{port}" if authority else url
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        timeout = urllib3.Timeout(connect=min(patience, _CONNECTS_WITHIN), read=patience)
        trust: dict[str, Any] = {"ca_cert_data": authority} if verify else {"cert_reqs": ssl.CERT_NONE}
        self._pool = urllib3.PoolManager(timeout=timeout, retries=False, maxsize=2, **trust)

    def get(self, path: str) -> Any:
        return self._json("GET", path)

    def post(self, path: str, body: Mapping[str, object]) -> Any:
        return self._json("POST", path, json=body)

    def download(self, path: str) -> Iterator[bytes]:
        with self._answer("GET", path) as response:
            yield from response.stream(_PART)

    def _json(self, method: str, path: str, **more: Any) -> Any:
        with self._answer(method, path, **more) as response:
            return self._parsed(response)

    @contextmanager
    def _answer(self, method: str, path: str, **more: Any) -> Iterator[urllib3.BaseHTTPResponse]:
        address = f"{self._base}/api/v1{path}"
        headers = self._headers | {"Accept-Language": in_use()}
        try:
            with self._pool.request(method, address, headers=headers, preload_content=False, **more) as response:
                if response.status != 200:
                    raise self._refusal(response)
                yield response
        except urllib3.exceptions.SSLError as error:
            sentence = _("There is no secure connection to %(url)s: %(why)s") % {"url": self.url, "why": error}
            raise Silence("insecure", sentence) from error
        except urllib3.exceptions.HTTPError as error:
            raise Silence("silent", _("Nothing answers at %(url)s.") % {"url": self.url}) from error

    def _parsed(self, response: urllib3.BaseHTTPResponse) -> dict[str, Any]:
        try:
            return {**json.loads(response.read(_LARGEST_REPLY))}
        except (ValueError, TypeError) as error:
            sentence = _("What answers at %(url)s is not Deadbutton.") % {"url": self.url}
            raise Silence("not_deadbutton", sentence) from error

    def _refusal(self, response: urllib3.BaseHTTPResponse) -> Trouble:
        body = self._parsed(response)
        if body.get("code") == "no_such_route":
            return Trouble("older_server", _("The server’s release is too old to have a standby. Upgrade it."))
        if response.status in (401, 403):
            return _unknown_token()
        return Trouble(str(body.get("code")), str(body.get("detail")))


def _unknown_token() -> Trouble:
    return Trouble("unknown_token", _("The server knows no such code or director’s token. It may have been revoked."))


def hint_of(hashed: str) -> str:
    """Returns a name for a token that gives nothing away. `hashed` is its fingerprint, as the server stores it."""
    return fingerprint(hashed)[:16]


def proof_of(hashed: str, authority: str | None) -> str:
    return hmac.new(hashed.encode(), (authority or "").encode(), "sha256").hexdigest()


def greet(url: str, token: str) -> str | None:
    """Returns the server's certificate authority, if it has one, without sending the token.

    A new standby has nothing to check a certificate against. So the server proves the authority with the token's
    fingerprint, which an impostor lacks.
    """
    urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)
    hashed = fingerprint(token)
    reply = Link(url, verify=False).get(f"/public/standby/greeting?hint={hint_of(hashed)}")
    authority = str(reply.get("authority") or "") or None
    if reply.get("proof") != proof_of(hashed, authority):
        raise _unknown_token()
    return authority
