"""Keeps a server reachable as the computer's addresses change: its links, its `.local` name and its certificate."""

import logging
import threading
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from django.conf import settings

from tournament import duty, instants
from tournament.lan import addresses
from tournament.lan.announcing import Announcer, names_for
from tournament.lan.certificates import Certificates
from tournament.lan.whereabouts import LOOPBACK, fixed_hosts, here, named_host
from tournament.operations.formats import DataError

EVERYWHERE = ("0.0.0.0", "::")
_log = logging.getLogger(__name__)
_LOOK_EVERY = 3  # seconds
_START_AFRESH = "Delete {folder} to get a new authority, which every device must then trust."


def https_folder() -> Path:
    return Path(settings.HOME, "https")


class Reachable:
    def __init__(self, host: str, label: str) -> None:
        self._host = host
        self._label = label
        self._names = names_for(self._label)
        self._stopping = threading.Event()
        self._announcer: Announcer | None = None
        self._announced: str | None = None
        here.open_to_the_room = host not in LOOPBACK and not host.startswith("127.")
        self._looks = here.open_to_the_room and settings.DISCOVERY and not settings.SITE_URL
        self._announces = self._looks and not settings.DEMO
        self._certificates = self._open_the_certificates() if settings.HTTPS else None
        self._follow_the_addresses()
        if self._announces and duty.current() == "server" and addresses.in_the_room(here.addresses):
            here.name = self._names[0]  # it is almost always free, and finding out takes seconds

    @property
    def certificate(self) -> Path | None:
        return self._certificates.server_file if self._certificates else None

    def _open_the_certificates(self) -> Certificates:
        named = named_host()
        if here.open_to_the_room and not self._looks and not named:
            raise DataError("--https needs the server's address. Set DEADBUTTON_URL, like http://192.168.1.20:8000")
        afresh = _START_AFRESH.format(folder=https_folder())
        try:
            certificates = Certificates(https_folder(), self._label, [*self._names, *fixed_hosts()], _now())
        except ValueError as damaged:
            raise DataError(f"The venue's certificate authority is damaged. {afresh}") from damaged
        authority = here.authority = certificates.authority
        if named and not authority.covers(named):
            limits = "It is limited to private addresses, and to the names that it was made with."
            raise DataError(f"The venue's certificate authority cannot vouch for {named}. {limits} {afresh}")
        if self._announces and not authority.covers(self._names[0]):
            _log.warning(
                "The certificate authority was made for other data, and not for %s. %s", self._names[0], afresh
            )
        if not authority.root.not_valid_before_utc <= _now() < authority.root.not_valid_after_utc:
            _log.warning(
                "The certificate authority is not valid today. Is the computer's date right? If so: %s", afresh
            )
        return certificates

    def _follow_the_addresses(self) -> None:
        found = addresses.of_this_computer() if self._looks else []
        try:
            if self._certificates:  # for all of them, since the computer's other servers share the file
                self._certificates.renew([*fixed_hosts(), *self._names, *(one.ip for one in found)], _now())
        finally:
            here.addresses = self._listened_on(found)

    def _listened_on(self, found: list[addresses.Address]) -> list[addresses.Address]:
        return [one for one in found if self._host in (*EVERYWHERE, one.ip)]

    def start(self, port: int) -> None:
        if self._looks or self._certificates:
            self._keep("follow the computer's addresses", self._follow_the_addresses)
        if self._announces:
            announcer = self._announcer = Announcer(self._names, port)
            self._keep("announce the server's name", lambda: self._announce(announcer, port))

    def _announce(self, announcer: Announcer, port: int) -> None:
        try:
            found = self._listened_on(addresses.of_this_computer())  # afresh, since one that has gone would fail it
            is_the_server = duty.current() == "server"  # the name goes with the duty
            name = here.name = announcer.announce(addresses.in_the_room(found) if is_the_server else [])
        except Exception:
            here.name = None
            announcer.close()
            raise
        if name and name != self._announced:
            if name != self._names[0]:
                _log.warning("Another computer, with a copy of this data, has the name %s.", self._names[0])
            _log.info("It also answers to http://%s:%d", name, port)
        self._announced = name

    def _keep(self, doing: str, step: Callable[[], None]) -> None:
        def repeat() -> None:
            failing = False
            while not self._stopping.is_set():
                try:
                    step()
                    failing = False
                except Exception as error:  # play does not depend on it, and the network may come back
                    if not failing and not self._stopping.is_set():
                        _log.warning("Cannot %s: %s", doing, str(error) or type(error).__name__)
                    failing = True
                self._stopping.wait(_LOOK_EVERY)

        threading.Thread(target=repeat, name=doing, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        if self._announcer:
            self._announcer.close()


def _now() -> datetime:
    return instants.moment(instants.now())
