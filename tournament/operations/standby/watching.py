"""Keeps a server in touch with its partner, so that of two servers the earlier stops, and the staff are warned."""

from contextlib import suppress
from typing import Any, NamedTuple

from django.db import connection

from tournament import duty, instants
from tournament.engine.runner import wait_for_commands
from tournament.operations import alerts, outside
from tournament.operations.standby import following, left_behind, looks, papers
from tournament.operations.standby.copies import replica
from tournament.operations.standby.copies.outbox import outbox
from tournament.operations.standby.link import Link
from tournament.operations.standby.trouble import Trouble

EVERY = 1  # second
_PATIENCE = 3  # seconds
_ASK_A_FOLLOWER_EVERY = 5000  # for what it left behind as a server
_WARN_AFTER = 15_000
_NOTE_A_COPY_EVERY = 60_000


class Seen(NamedTuple):
    """What the partner said last."""

    url: str
    at: int
    left_behind: int


_seen: Seen | None = None
_began = 0
_link: tuple[object, Link] | None = None


def seen() -> Seen | None:
    partner = duty.standing()["partner"]
    return _seen if _seen and partner and _seen.url == partner["url"] else None


def watch_the_partner() -> None:
    """A server also calls this before it takes its first command, since it may have been replaced while it was off."""
    global _began
    _began = _began or instants.now()
    if follower := following.follower:
        with suppress(Trouble):
            left_behind.bring_up_to_date(follower.link)
        return
    if connection.vendor == "sqlite":
        outbox.tend()
    if (partner := duty.standing()["partner"]) and not _has_just_looked_in():
        with suppress(Trouble):
            _compare_terms(partner)
    if duty.current() == "replaced":
        _list_what_it_took(partner)
    alerts.of_the_standby = _alerts()


def _has_just_looked_in() -> bool:
    """Then it has not taken over, and asking it would only cost the taps."""
    heard, asked, now = looks.heard(), seen(), instants.now()
    is_following = heard and duty.current() == "server" and 0 <= now - heard["at"] < EVERY * 1000
    return bool(is_following and asked and now - asked.at < _ASK_A_FOLLOWER_EVERY)


def _link_to(partner: duty.Partner) -> Link:
    global _link
    if _link is None or _link[0] != partner:
        _link = partner, Link(partner["url"], partner["token"], papers.own_authority(), patience=_PATIENCE)
    return _link[1]


def _compare_terms(partner: duty.Partner) -> None:
    global _seen
    link = _link_to(partner)
    theirs: dict[str, Any] = link.get("/public/standby")
    if theirs.get("family") != duty.family():
        return
    if theirs["notice"]:
        duty.hear(theirs["notice"])
    own = duty.standing()
    is_news = own["notice"] and theirs["notice"] != own["notice"] and theirs["term"] < own["term"]
    if is_news and own["duty"] == "server" and theirs["duty"] != "standby":
        theirs = link.post("/public/standby/notice", {"notice": own["notice"]})
    _seen = Seen(partner["url"], instants.now(), theirs["left_behind"])


def _list_what_it_took(partner: duty.Partner | None) -> None:
    if duty.standing()["notice"] and not left_behind.is_listed():
        if replica.is_a_replica():
            return  # its data is now the new server's
        outbox.stop()
        with suppress(Exception):  # if no command can be stored, none is under way
            wait_for_commands()
    with suppress(Trouble):
        left_behind.bring_up_to_date(_link_to(partner) if partner else None)


def _alerts() -> dict[str, int]:
    known = duty.standing()
    if known["partner"] is None or known["duty"] != "server":
        return {}
    found = {}
    if (other := seen()) and other.left_behind:
        found["left_on_the_old_server"] = other.left_behind
    heard = looks.heard()
    if not known["partner"]["follows"]:
        return found  # the partner is the server that this one replaced
    current_at = heard["current_at"] if heard else None
    since = current_at or (heard["at"] if heard else _began)  # it may have gone before its first copy was whole
    if instants.now() - since > _WARN_AFTER:
        found["standby_behind_seconds"] = (instants.now() - since) // 1000
    elif looks.problem():
        found["standby_problem"] = 1
    if current_at and current_at - (outside.LAST_COPY.read() or 0) > _NOTE_A_COPY_EVERY:
        outside.note_a_copy(current_at)
    return found
