"""The standby's side of following: it keeps its copy current, and knows how far behind that is."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _
from typing_extensions import TypedDict
from wakepy import keep

from tournament import duty, timekeeper
from tournament.notes import Note
from tournament.operations import retention
from tournament.operations.standby import papers
from tournament.operations.standby.copies.inbox import Inbox
from tournament.operations.standby.copies.replica import Replica
from tournament.operations.standby.link import Link, greet
from tournament.operations.standby.looks import LookView
from tournament.operations.standby.papers import Papers
from tournament.operations.standby.trouble import Silence, Trouble

_log = logging.getLogger(__name__)
_LOOK_EVERY = 0.6  # seconds
_APPLIED_WITHIN = 0.5
_PAPERS_EVERY = 3
_SAVE_EVERY = 10
_LAST_LOOK_TAKES = 3
_QUICK = 250  # milliseconds; a slower reply says too little about the server's clock


class Copy(TypedDict):
    run: str
    current_at: int
    papers: Papers  # those that go with it


class Followed(TypedDict):
    url: str
    token: str
    authority: str | None
    papers: Papers
    copy: Copy | None
    term: int
    servers_url: str  # both as devices reach them
    own_url: str | None
    ahead: int  # the server's time, less this computer's
    taking_over: bool


FOLLOWED = Note[Followed]("following")


def followed() -> Followed | None:
    return FOLLOWED.read() if duty.current() == "standby" else None


class Follower:
    def __init__(self, known: Followed, host: str | None, restart: Callable[[], None]) -> None:
        """`host` is the one address that the standby listens on, if it has only one."""
        self.known = known
        self.copy: Inbox | Replica = Replica()
        if connection.vendor == "sqlite":
            self.copy = Inbox(known["copy"]["run"] if known["copy"] else None)
        self.heard_at: int | None = None
        self._trouble: Trouble | None = None
        self._host = host
        self._port = 0
        self._restart = restart
        self.link = self._link_with(patience=8)
        self._awaited: deque[tuple[str, int, int]] = deque(maxlen=1000)  # a run, a position and its instant
        self._booted_at = timekeeper.wall() + known["ahead"] - timekeeper.uptime()  # in the server's time
        self._papers_at = self._saved_at = float("-inf")
        self._looking = threading.Lock()
        self._saving = threading.RLock()
        self._paused = self._abandoned = False

    def _link_with(self, patience: float) -> Link:
        return Link(self.known["url"], self.known["token"], self.known["authority"], patience=patience)

    def now(self) -> int:
        """Returns the server's time, whatever this computer's clock says."""
        return self._booted_at + timekeeper.uptime()

    @property
    def trouble(self) -> Trouble | None:
        return self.too_old() or self._trouble

    def too_old(self) -> Trouble | None:
        held = (self.known["copy"] or self.known)["papers"]
        if set(held["migrations"]) <= papers.known_migrations():
            return None
        sentence = _("The standby’s release is older than the server’s. Upgrade it, or it cannot take over.")
        return Trouble("older_standby", sentence)

    def start(self, port: int) -> None:
        self._port = port
        threading.Thread(target=self._follow, name="following", daemon=True).start()

    def _follow(self) -> None:
        with keep.running(on_fail="pass"):  # nobody touches a standby
            while not self.known["taking_over"]:
                began = time.monotonic()
                with self._looking:
                    if not self._paused:
                        self._note(self._try_a_look())
                time.sleep(max(0.05, _LOOK_EVERY - (time.monotonic() - began)))

    def _try_a_look(self) -> Trouble | None:
        try:
            if time.monotonic() - self._papers_at > _PAPERS_EVERY:
                self._renew_the_papers()
            self._look(self.link, last=False)
        except Trouble as trouble:
            self._papers_at = float("-inf")  # the server may come back with other keys, or as another release
            return trouble
        except DatabaseError:
            return Trouble("no_database", _("The standby cannot reach its database."))
        except Exception as error:  # the thread must live on
            _log.debug("A look failed.", exc_info=True)
            return Trouble("copy_failed", _("The standby cannot store its copy: %(why)s") % {"why": error})
        finally:
            connection.close()
        return None

    def _note(self, trouble: Trouble | None) -> None:
        was, self._trouble = self._trouble, trouble
        if trouble and (was is None or was.code != trouble.code):
            _log.warning("%s", trouble.detail)
            with suppress(OSError):
                self.save()
        elif was and not trouble:
            _log.info("The standby follows again.")

    def _renew_the_papers(self) -> None:
        if isinstance(self._trouble, Silence):
            authority = greet(self.known["url"], self.known["token"])  # the server may have turned HTTPS on or off
            if authority != self.known["authority"]:
                self.known["authority"] = authority
                self.link = self._link_with(patience=8)
        new: Papers = self.link.get("/standby/papers")
        self._papers_at = time.monotonic()
        old = self.known["papers"]
        if new != old:
            papers.install(new)
            self.known["papers"] = new
            self.save()
            if (new["key"], new["authority"]) != (old["key"], old["authority"]):
                self._restart()

    def _look(self, link: Link, *, last: bool) -> None:
        run, position = self.copy.position()
        trouble = self.trouble
        own = {"url": self._own_url(), "port": self._port, "release": papers.release(), "last": last}
        own |= {"run": run, "position": position, "current_at": self.current_at}
        own["problem"] = None if trouble is None or isinstance(trouble, Silence) else trouble.detail[:500]
        asked = timekeeper.uptime()
        seen: LookView = link.post("/standby/look", own)
        if timekeeper.uptime() - asked < _QUICK or self.heard_at is None:
            self._booted_at = seen["now"] - timekeeper.uptime()
        self.heard_at = self.now()
        self.known |= {"term": seen["term"], "servers_url": seen["url"], "own_url": seen["yours"]}
        if seen["position"] is not None and seen["as_of"] is not None:
            self._awaited.append((seen["run"], seen["position"], seen["as_of"]))
            self.copy.fetch(seen["run"], seen["position"], seen["size"], lambda *file: _download(link, *file))
            deadline = time.monotonic() + (_LAST_LOOK_TAKES if last else _APPLIED_WITHIN)
            while not self.copy.has(seen["run"], seen["position"]) and time.monotonic() < deadline:
                time.sleep(0.02)
            self._move_on()

    def _own_url(self) -> str | None:
        if settings.SITE_URL:
            return str(settings.SITE_URL)
        return self._host and f"http://{f'[{self._host}]' if ':' in self._host else self._host}:{self._port}"

    @property
    def current_at(self) -> int | None:
        return self.known["copy"]["current_at"] if self.known["copy"] else None

    def _move_on(self) -> None:
        reached = next((one for one in reversed(self._awaited.copy()) if self.copy.has(*one[:2])), None)
        if reached is None:
            return
        run, _position, as_of = reached
        with self._saving:
            if self.known["taking_over"]:
                return
            self._awaited = deque((one for one in self._awaited if one[2] > as_of), self._awaited.maxlen)
            was, now = self.known["copy"], self.known["papers"]
            self.known["copy"] = {"run": run, "current_at": as_of, "papers": now}
            is_new = was is None or was["run"] != run
            if is_new or time.monotonic() - self._saved_at > _SAVE_EVERY:
                self.save()
            # After a restore on the server, the copy from before may be the only one with the latest play.
            other_data = was and (was["papers"]["lost_at"], was["papers"]["key"]) != (now["lost_at"], now["key"])
            self.copy.rely_on(run, retention.new_path("before-new-copy") if is_new and other_data else None)
        if was is None:
            _log.info("The standby has a whole copy.")

    def save(self) -> None:
        with self._saving:
            if self._abandoned:
                return
            self.known["ahead"] = self.now() - timekeeper.wall()
            FOLLOWED.write(self.known)
            self._saved_at = time.monotonic()

    def abandon(self) -> None:
        """For a standby that is about to start again, with another server."""
        with self._saving:
            self.save()
            self._paused = self._abandoned = True
            self.copy.close()

    def finish(self) -> None:
        """Stops following. If the server answers, it stops too and gives its last commits, so that none is lost."""
        if self.known["taking_over"]:
            return
        self.save()  # a disk that is full must show before the server has stopped
        self._paused = True
        try:
            if self._looking.acquire(timeout=1):  # after a cut link, a look hangs for longer
                self._looking.release()
            with suppress(Trouble):
                self._look(self._link_with(patience=_LAST_LOOK_TAKES), last=True)
            self.copy.require_ready()
            with self._saving:
                FOLLOWED.write(self.known | {"taking_over": True})
                self.known["taking_over"] = True
        finally:
            self._paused = False


def _download(link: Link, run: str, number: int) -> Iterator[bytes]:
    return link.download(f"/standby/files/{run}/{number}")


follower: Follower | None = None  # `serve` sets it on a standby
