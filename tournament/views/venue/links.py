"""The server's address as other devices reach it, for links and QR codes."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from typing_extensions import TypedDict

from tournament.lan.addresses import in_a_url
from tournament.lan.whereabouts import LOOPBACK, here
from tournament.models import Venue


class HostView(TypedDict):
    """An address of the server, or its name, which has no `adapter`. A `virtual` one is a VPN's or a container's."""

    host: str
    adapter: str | None
    virtual: bool


class NetworkView(TypedDict):
    """How links begin. While `chosen` is not among the `hosts`, the server picks one.

    `trust_url` and the `fingerprints` of the venue's authority are null without `--https`.
    """

    staff_url: str
    public_url: str
    trust_url: str | None
    open_to_the_room: bool
    hosts: list[HostView]
    chosen: str | None
    fingerprints: dict[str, str] | None


def network(request: HttpRequest) -> NetworkView:
    by_ip = {one.ip: one for one in here.addresses}
    hosts: list[HostView] = [
        {"host": host, "adapter": one.adapter, "virtual": one.virtual}
        if (one := by_ip.get(host))
        else {"host": host, "adapter": None, "virtual": False}
        for host in here.hosts()
    ]
    return {
        "staff_url": staff_url(request),
        "public_url": public_url(request),
        "trust_url": trust_url(request) if here.authority else None,
        "open_to_the_room": here.open_to_the_room,
        "hosts": hosts,
        "chosen": None if settings.SITE_URL else Venue.get().address or None,
        "fingerprints": here.authority.fingerprints() if here.authority else None,
    }


def staff_url(request: HttpRequest) -> str:
    if settings.SITE_URL:
        return named_url()
    return _url(request, "https" if settings.HTTPS else "http", _host_for_links(request))


def public_url(request: HttpRequest) -> str:
    """It is plain HTTP even with --https, since a guest's phone does not trust the venue's authority."""
    return str(settings.PUBLIC_URL or _url(request, "http", _host_for_links(request)))


def trust_url(request: HttpRequest) -> str:
    return f"{settings.SITE_URL or _url(request, 'http', _host_for_links(request))}/trust"


def named_url() -> str:
    """Returns DEADBUTTON_URL, as staff use it."""
    named = urlsplit(str(settings.SITE_URL))
    return f"https://{named.hostname}:{named.port or 80}" if settings.HTTPS else str(settings.SITE_URL)


def over_https(request: HttpRequest) -> str:
    """Returns how this browser reaches the server over HTTPS. It keeps its host if it can, since cookies go by that."""
    host = _asked_by(request)
    return _url(request, "https", host) if here.is_certified(host) else staff_url(request)


def needs_https(request: HttpRequest) -> bool:
    """Whether a password sent this way would cross the network in plain, although the server has HTTPS."""
    if not settings.HTTPS or request.is_secure():
        return False
    sender = request.META.get("REMOTE_ADDR", "").removeprefix("::ffff:")
    return not (sender in LOOPBACK and _asked_by(request) in LOOPBACK)


def _asked_by(request: HttpRequest) -> str:
    return split_domain_port(request.get_host())[0].strip("[]")


def _host_for_links(request: HttpRequest) -> str:
    return here.host_for_links(Venue.get().address, _asked_by(request))


def _url(request: HttpRequest, scheme: str, host: str) -> str:
    """One port serves both schemes, so a port that goes without saying in one must be written in the other."""
    usual = {"http": "80", "https": "443"}
    port = split_domain_port(request.get_host())[1] or usual[request.scheme or "http"]
    host = in_a_url(host)
    return f"{scheme}://{host}" if port == usual[scheme] else f"{scheme}://{host}:{port}"
