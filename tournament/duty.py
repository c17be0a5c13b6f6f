"""What this computer is to the venue: its server, a standby, or a server that has been replaced.

Each take-over begins a term, which is numbered by its instant, and the latest term is the truth. The new server says
so in a notice. That is signed with the key that both computers hold, so any device may carry it to the old one.
"""

import hmac
import logging
import secrets
import threading
from typing import Literal, NotRequired, cast

from django.conf import settings
from django.core import signing
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from tournament.notes import Note
from tournament.refusal import Unavailable

Duty = Literal["server", "standby", "replaced"]


class Partner(TypedDict):
    """The other computer: this one's standby, or the server that it replaced or was replaced by."""

    url: str  # as devices reach it. With --https it is written http://, since the port speaks both
    token: str  # a director's, which both know
    follows: bool  # it has been this one's standby since the last take-over


class Standing(TypedDict):
    duty: Duty
    term: int  # of this computer's data; 0 until the venue's first take-over
    partner: Partner | None
    notice: str | None  # of the latest take-over that it knows of


class Marks(TypedDict):
    """Where a copy's logs ended. PostgreSQL commits ids out of order, so some below the last may be `missing`."""

    event: int
    missing: list[int]
    venue_event: int
    reservation: int


class Notice(TypedDict):
    term: int
    url: str | None  # of the new server, if it knows
    marks: Marks
    epoch: NotRequired[str]


_log = logging.getLogger(__name__)
_NOTE = Note[Standing]("duty")
_ALONE: Standing = {"duty": "server", "term": 0, "partner": None, "notice": None}
_changing = threading.RLock()
_unsaved: Standing | None = None


def standing() -> Standing:
    return _unsaved or _NOTE.read_if_changed() or _ALONE


def current() -> Duty:
    return standing()["duty"]


def become(new: Standing) -> None:
    global _unsaved
    with _changing:
        _NOTE.write(new)
        _unsaved = None


def pair_with(partner: Partner | None) -> None:
    with _changing:
        require_serving()
        become(standing() | {"partner": partner})


def require_serving() -> None:
    if current() == "standby":
        raise Unavailable("standby", _("This computer is the standby. It takes nothing until it has taken over."))
    if current() == "replaced":
        raise Unavailable("replaced", _("Another computer has taken over from this server. Nothing is recorded here."))


def stand_down(notice: str | None = None) -> None:
    """Stops taking commands. It holds even on a full disk, which is one reason for a take-over."""
    global _unsaved
    with _changing:
        was = standing()
        if was["duty"] == "standby" or (was["duty"] == "replaced" and not notice):
            return
        partner = was["partner"]
        if partner and notice and (told := read(notice)) and told["url"]:
            partner = partner | {"url": told["url"]}
        _unsaved = {"duty": "replaced", "term": was["term"], "partner": partner, "notice": notice}
        if was["duty"] == "server":
            _log.warning("Another computer has taken over. This server takes no more commands.")
        try:
            become(_unsaved)
        except OSError as error:
            _log.error("That could not be noted on the disk: %s", error)


def hear(notice: str) -> None:
    """Stands down if this is a true notice of a later take-over than any that this computer knows of."""
    with _changing:
        told = read(notice)
        if told and told["term"] > latest_term():
            stand_down(notice)


def latest_term() -> int:
    known = standing()
    told = read(known["notice"] or "")
    return max(known["term"], told["term"] if told else 0)


def signed(notice: Notice) -> str:
    return _signer().sign_object(notice, compress=True)


def read(notice: str) -> Notice | None:
    try:
        return cast("Notice", _signer().unsign_object(notice))
    except signing.BadSignature:
        return None


def _signer() -> signing.Signer:
    return signing.Signer(key=settings.VENUE_KEY, salt="take-over")


def family() -> str:
    """Returns a public label that the venue's computers share, so that no other venue's is taken for one of them."""
    return _digest("family", "")


def epoch_after(term: int) -> str:
    """Returns a new epoch, in which the server of that term can tell that it has been replaced."""
    own = secrets.token_hex(4)
    return own + _digest("epoch", f"{term} {own}")


def hear_an_epoch(epoch: str) -> None:
    """Stands down if a sender has come from the computer that took over from this one."""
    if standing()["partner"] and is_an_epoch_after(standing()["term"], epoch):
        stand_down()


def is_an_epoch_after(term: int, epoch: str) -> bool:
    expected = _digest("epoch", f"{term} {epoch[:8]}")
    return hmac.compare_digest(epoch[8:].encode(errors="replace"), expected.encode())


def _digest(purpose: str, value: str) -> str:
    return salted_hmac(purpose, value.encode(errors="replace"), settings.VENUE_KEY, algorithm="sha256").hexdigest()[:8]
