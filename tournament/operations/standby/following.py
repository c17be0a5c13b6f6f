"""The standby's side of following: it keeps its copy current, and knows how far behind that is."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import cast

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import translation
from django.utils.translation import gettext as _
from typing_extensions import TypedDict
from wakepy import keep

from tournament import duty, timekeeper
from tournament.lan.addresses import in_a_url
from tournament.notes import Note
from tournament.operations import retention
from tournament.operations.standby import papers
from tournament.operations.standby.copies import inbox
from tournament.operations.standby.copies.inbox import Inbox
from tournament.operations.standby.copies.replica import Replica
from tournament.operations.standby.link import Link, greet
from tournament.operations.standby.looks import LookView
from tournament.operations.standby.papers import Papers
from tournament.operations.standby.trouble import Silence, Trouble, Unfit, too_old
from tournament.outages import cause_of

_log = logging.getLogger(__name__)
_LOOK_EVERY = 0.8  # seconds; each look takes time from the taps, and the copy must stay within two
_APPLIED_WITHIN = 0.5
_PAPERS_EVERY = 3
_SAVE_EVERY = 10
_ANSWERS_WITHIN = 6  # a busy server must not be taken for a dead one
_HANDS_OVER_WITHIN = 15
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
            if known["copy"] and not known["taking_over"] and not inbox.holds(known["copy"]["run"]):
                known["copy"] = None
            self.copy = Inbox(known["copy"]["run"] if known["copy"] else None)
        self.heard_at: int | None = None
        self._trouble: Trouble | None = None
        self._host = host
        self._port = 0
        self._restart = restart
        self.link = self._link_with(patience=8)
        self._awaited: deque[tuple[str, int, int]] = deque(maxlen=1000)  # a run, a position and its instant
        now = max(timekeeper.wall() + known["ahead"], self.current_at or 0)  # a flat battery sets a clock back
        self._booted_at = now - timekeeper.uptime()  # in the server's time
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
        if self.known["taking_over"]:
            return Trouble("unfinished", _("A take-over has begun. If it does not finish, take over again."))
        return self.too_old() or self._trouble

    def too_old(self) -> Trouble | None:
        held = (self.known["copy"] or self.known)["papers"]
        return None if set(held["migrations"]) <= papers.known_migrations() else too_old()

    def start(self, port: int) -> None:
        self._port = port
        threading.Thread(target=self._follow, name="following", daemon=True).start()

    def _follow(self) -> None:
        with keep.running(on_fail="pass"):  # nobody touches a standby
            while not self.known["taking_over"]:
                began = time.monotonic()
                # Its troubles are shown to whoever looks, on either computer.
                with self._looking, translation.override(self.known["papers"]["language"] or settings.LANGUAGE_CODE):
                    if not self._paused:
                        self._note(self._try_a_look())
                time.sleep(max(0.05, _LOOK_EVERY - (time.monotonic() - began)))

    def _try_a_look(self) -> Trouble | None:
        try:
            if time.monotonic() - self._papers_at > _PAPERS_EVERY:
                self._renew_the_papers()
            self._look(last=False)
        except Trouble as trouble:
            self._papers_at = float("-inf")  # the server may come back with other keys, or as another release
            return trouble
        except DatabaseError:
            return Trouble("no_database", _("The standby cannot reach its database."))
        except Exception as error:  # the thread must live on
            if cause_of(error) == "disk_full":
                return inbox.disk_full()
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
            self.save(papers=new)
            if (new["key"], new["authority"]) != (old["key"], old["authority"]):
                self._restart()

    def _look(self, *, last: bool) -> int:
        """Returns the server's time as it answered."""
        run, position = self.copy.position()
        trouble = self.trouble
        own = {"url": self._own_url(), "port": self._port, "release": papers.release(), "last": last}
        own |= {"run": run, "position": position, "current_at": self.current_at}
        own["problem"] = None if trouble is None or isinstance(trouble, Silence) else trouble.detail[:500]
        asked = timekeeper.uptime()
        seen: LookView = self.link.post("/standby/look", own)
        if timekeeper.uptime() - asked < _QUICK or self.heard_at is None:
            self._booted_at = seen["now"] - timekeeper.uptime()
        self.heard_at = self.now()
        self.known |= {"term": seen["term"], "servers_url": seen["url"], "own_url": seen["yours"]}
        if seen["run"] != run:
            self._renew_the_papers()  # they say which release the new copy is of
        if seen["position"] is not None and seen["as_of"] is not None:
            self._awaited.append((seen["run"], seen["position"], seen["as_of"]))
            self.copy.fetch(seen["run"], seen["position"], seen["size"], self._download)
            deadline = time.monotonic() + _APPLIED_WITHIN
            while not self.copy.has(seen["run"], seen["position"]) and time.monotonic() < deadline:
                time.sleep(0.02)
            self._move_on()
        return seen["now"]

    def _download(self, run: str, number: int) -> Iterator[bytes]:
        return self.link.download(f"/standby/files/{run}/{number}")

    def _own_url(self) -> str | None:
        if settings.SITE_URL:
            return str(settings.SITE_URL)
        return self._host and f"http://{in_a_url(self._host)}:{self._port}"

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
            while self._awaited.popleft() != reached:
                pass
            was, now = self.known["copy"], self.known["papers"]
            copy: Copy = {"run": run, "current_at": as_of, "papers": now}
            is_new = was is None or was["run"] != run
            if is_new or time.monotonic() - self._saved_at > _SAVE_EVERY:
                self.save(copy=copy)
            self.known["copy"] = copy
            # After a restore on the server, the copy from before may be the only one with the latest play.
            other_data = was and (was["papers"]["lost_at"], was["papers"]["key"]) != (now["lost_at"], now["key"])
            self.copy.rely_on(run, retention.new_path("before-new-copy") if is_new and other_data else None)
        if was is None:
            _log.info("The standby has a whole copy.")

    def save(self, **changes: object) -> None:
        """The changes hold only once they are on the disk."""
        with self._saving:
            if self._abandoned:
                return
            self.known["ahead"] = self.now() - timekeeper.wall()
            FOLLOWED.write(cast("Followed", self.known | changes))
            self.known.update(cast("Followed", changes))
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
            if self._server_answers():
                self._hand_over()
            if trouble := self.too_old():
                raise trouble
            self.copy.require_ready()
            self.save(taking_over=True)
        finally:
            self._paused = False

    def _server_answers(self) -> bool:
        with suppress(Trouble):
            return bool(self._link_with(patience=_ANSWERS_WITHIN).get("/standby/papers"))
        return False

    def _hand_over(self) -> None:
        """The server plays on until the copy is close behind it, and stops only if the copy will do."""
        deadline = time.monotonic() + _HANDS_OVER_WITHIN
        try:
            if not self._looking.acquire(timeout=_HANDS_OVER_WITHIN):
                raise _still_copying()
            try:
                self._catch_up(deadline, last=False)
                if trouble := self.too_old():
                    raise trouble
                self.copy.require_ready()
                self._catch_up(deadline + _ANSWERS_WITHIN, last=True)
            finally:
                self._looking.release()
        except Unfit as unfit:
            way_out = _("To take over with the copy as it is, turn the server off first.")
            raise Trouble(unfit.code, f"{unfit.detail} {way_out}") from unfit

    def _catch_up(self, deadline: float, *, last: bool) -> None:
        try:
            answered_at = self._look(last=last)
            while (self.current_at or 0) < answered_at:
                if time.monotonic() > deadline:
                    raise _still_copying()
                self._look(last=last)
        except Unfit:
            raise
        except Trouble as trouble:  # the server's, which may be the very reason for the take-over
            _log.warning("The server cannot hand over. %s", trouble.detail)


def _still_copying() -> Unfit:
    return Unfit("still_copying", _("The standby is still catching up with the server. Try again in a moment."))


follower: Follower | None = None  # `serve` sets it on a standby
