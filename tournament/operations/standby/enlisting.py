"""Makes this computer a standby. Whatever data it had is saved first."""

import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.utils.translation import gettext as _

from tournament import duty
from tournament.lan.whereabouts import LOOPBACK
from tournament.models import Staff, Tournament
from tournament.operations import backups, retention
from tournament.operations.formats import Format
from tournament.operations.set_up import set_up
from tournament.operations.standby import following, left_behind, papers
from tournament.operations.standby.copies import inbox, litestream, replica
from tournament.operations.standby.following import FOLLOWED, Followed
from tournament.operations.standby.link import Link, greet
from tournament.operations.standby.looks import ORIGIN
from tournament.operations.standby.papers import Papers
from tournament.operations.standby.trouble import Trouble
from tournament.refusal import Malformed

_log = logging.getLogger(__name__)


def as_an_address(typed: str) -> str:
    """Takes what a person may type or paste, such as `192.168.1.20:8000` or the address of a page."""
    typed = typed.strip()
    with suppress(ValueError):
        parts = urlsplit(typed if "://" in typed else f"http://{typed}")
        origin = f"{parts.scheme}://{parts.netloc}".lower()
        if re.fullmatch(ORIGIN, origin) and parts.port != 0:
            return origin
    raise Malformed("bad_address", _("Write the server’s address like http://192.168.1.20:8000"), fields=["url"])


def host_beside(server: str, local: str = "127.0.0.1") -> str:
    """Returns what to listen on. Devices that reach the server across the network must reach its standby too."""
    host = urlsplit(server).hostname or ""
    return local if host in LOOPBACK or host.startswith("127.") else "0.0.0.0"


def as_a_token(typed: str) -> str:
    """A pairing code is shown in groups, and may be typed in any case."""
    typed = typed.strip()
    token = typed if typed.startswith("db_") else re.sub(r"[\s-]", "", typed).upper()
    if not re.fullmatch(r"[\w-]+", token, re.ASCII):
        raise Malformed("bad_code", _("That is neither a pairing code nor a token."), fields=["code"])
    return token


def enlist(url: str, token: str) -> Followed:
    """Notes which server to follow. The process must then start again, since it has that server's keys from now on."""
    authority = _greet_another(url, token)
    link = Link(url, token, authority)
    theirs = link.get("/public/standby")
    if theirs["family"] == duty.family():
        _require_another(theirs)
        _give_way_to(theirs["term"], theirs["notice"], link)
    held: Papers = link.get("/standby/papers")
    _require_the_engine(held)
    if following.follower:
        following.follower.abandon()
    before = following.followed()
    followed: Followed = {
        "url": url,
        "token": token,
        "authority": authority,
        "papers": held,
        "copy": before["copy"] if before and not before["taking_over"] else None,
        "term": theirs["term"],
        "servers_url": url,
        "own_url": None,
        "ahead": before["ahead"] if before else 0,
        "taking_over": False,
    }
    FOLLOWED.write(followed)
    papers.install(held)
    duty.become({"duty": "standby", "term": theirs["term"], "partner": None, "notice": None})
    return followed


def _greet_another(url: str, token: str) -> str | None:
    """Someone who types this computer's own address must not be told that the code is wrong."""
    try:
        return greet(url, token)
    except Trouble as trouble:
        if trouble.code == "unknown_token":
            _require_another(Link(url, verify=False).get("/public/standby"))
        raise


def _require_another(theirs: Mapping[str, object]) -> None:
    if duty.current() == "server" and (theirs["family"], theirs["term"]) == (duty.family(), duty.latest_term()):
        raise Trouble("same_server", _("That is this computer, or one with a copy of its data folder."))


def _give_way_to(term: int, notice: str | None, link: Link) -> None:
    if term < duty.latest_term():
        raise Trouble("older_data", _("That server was replaced, and its data is older than this computer’s."))
    if notice:
        duty.hear(notice)
    if duty.current() == "replaced" and not replica.is_a_replica():
        if not left_behind.is_listed():
            set_up(upgrade=True)
        left_behind.bring_up_to_date(link)
        left_behind.save()


def _require_the_engine(held: Papers) -> None:
    if held["postgresql"]:
        replica.require_a_replica_of(held["postgresql"])
    elif connection.vendor != "sqlite":
        raise Trouble("not_a_replica", _("The server uses SQLite, so start the standby without DATABASE_URL."))
    else:
        litestream.require_on_the_standby()


def set_the_data_aside() -> None:
    """For a standby as it starts. Its own SQLite data would be in the way of a take-over."""
    if connection.vendor != "sqlite":
        return
    has_data = Path(connection.settings_dict["NAME"]).exists() and Format(connection).applied
    if has_data and (Staff.objects.exists() or Tournament.objects.exists()):
        backups.back_up(saved := retention.new_path("before-standby"))
        _log.info("The data that this computer had is in %s", saved)
    inbox.remove_the_data()
    connection_created.connect(_keep_it_closed)


def _keep_it_closed(connection: BaseDatabaseWrapper, **_signal: object) -> None:
    """A thread that opened the database by mistake would hold on to an empty file once the copy is in its place."""
    if following.follower and not following.follower.known["taking_over"]:
        connection.close()
        duty.require_serving()
