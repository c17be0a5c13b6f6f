"""Where this server can be reached now, and which of those places links and QR codes should name."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.conf import settings

from tournament.lan.addresses import Address, in_the_room
from tournament.lan.authority import Authority

LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass
class Whereabouts:
    open_to_the_room: bool = False
    addresses: list[Address] = field(default_factory=list)  # that it listens on, the likeliest first
    name: str | None = None  # that it announces
    authority: Authority | None = None  # with --https

    def hosts(self) -> list[str]:
        """Returns what the director may choose from."""
        return self._certified([*(one.ip for one in self.addresses), *filter(None, [self.name])])

    def best(self) -> str | None:
        return next(iter(self._certified([*in_the_room(self.addresses), *filter(None, [self.name])])), None)

    def host_for_links(self, chosen: str, asked_by: str) -> str:
        """Returns the director's choice while it lasts, or else the host by which a browser has just got through.

        That will not do if the browser is on this computer, or came through a VPN or a container's bridge.
        """
        if chosen in self.hosts():
            return chosen
        virtual = [one.ip for one in self.addresses if one.virtual]
        if asked_by in (*LOOPBACK, "0.0.0.0", *virtual) or not self.is_certified(asked_by):
            return self.best() or asked_by
        return asked_by

    def is_certified(self, host: str) -> bool:
        """Whether a browser that trusts the venue's authority gets no warning at this host."""
        return self.authority is None or host in (*self.hosts(), *self._certified(fixed_hosts()))

    def _certified(self, hosts: list[str]) -> list[str]:
        return [host for host in hosts if self.authority is None or self.authority.covers(host)]


def named_host() -> str | None:
    """Returns the host of DEADBUTTON_URL, as a browser sends it."""
    host = urlsplit(settings.SITE_URL or "").hostname
    return host.encode("idna").decode() if host else None


def fixed_hosts() -> list[str]:
    return ["localhost", "127.0.0.1", *filter(None, [named_host()])]


here = Whereabouts()  # `serve` fills it in, and keeps it up to date
