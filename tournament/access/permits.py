"""Carries a browser's log-in or pairing to the computer that takes over, whose address gets none of its cookies."""

import base64
import json
from typing import cast

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.utils.crypto import salted_hmac
from typing_extensions import TypedDict

from tournament import duty


class Holder(TypedDict):
    """A tablet by its caller's key, or a member of staff by name. A browser stores its work under those."""

    is_tablet: bool
    name: str


class Permit(TypedDict):
    holder: Holder
    cookie: str
    secure: bool
    term: int


def sealed(holder: Holder, cookie: str, *, secure: bool) -> str:
    """Returns a permit as text for a page, whose scripts can make no use of it before a take-over."""
    permit: Permit = {"holder": holder, "cookie": cookie, "secure": secure, "term": duty.standing()["term"]}
    return _cipher().encrypt(json.dumps(permit).encode()).decode()


def opened(text: str, *, secure: bool) -> Permit | None:
    """Returns a permit of an earlier term. With --https, one that may have been overheard in plain stays in plain."""
    try:
        permit = cast("Permit", json.loads(_cipher().decrypt(text.encode(errors="replace"))))
    except InvalidToken:
        return None
    if permit["term"] >= duty.standing()["term"] or (settings.HTTPS and permit["secure"] != secure):
        return None
    return permit


def _cipher() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(salted_hmac("permit", "", settings.VENUE_KEY, algorithm="sha256").digest()))
