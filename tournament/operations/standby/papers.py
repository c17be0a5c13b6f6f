"""What a standby needs beside the copy: the keys that no database holds, and who may tell it to take over."""

from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from cryptography.hazmat.primitives.serialization import Encoding
from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from tournament.lan.whereabouts import here
from tournament.models import Loss, Role, Staff, Token, Venue
from tournament.notes import write_whole
from tournament.operations import encryption
from tournament.operations.reachable import https_folder
from tournament.operations.standby.copies import replica


class DirectorPaper(TypedDict):
    id: int
    name: str
    password: str  # hashed


class TokenPaper(TypedDict):
    id: int
    name: str


class BackupKeyPaper(TypedDict):
    public: str
    locked: str
    since: int


class Papers(TypedDict):
    venue: str
    host_name: str
    language: str
    locale: str
    time_zone: str
    release: str
    migrations: list[str]
    postgresql: str | None  # the database's name among its replicas
    lost_at: int  # when the data last went on from a copy
    key: str
    authority: str | None  # with its secret key
    backup_key: BackupKeyPaper | None
    directors: list[DirectorPaper]
    tokens: dict[str, TokenPaper]  # the directors', by fingerprint


def of_this_server() -> Papers:
    venue = Venue.get()
    return {
        "venue": venue.name,
        "host_name": venue.host_name,
        "language": venue.language,
        "locale": venue.locale,
        "time_zone": venue.zone.key,
        "release": release(),
        "migrations": sorted(known_migrations()),
        "postgresql": replica.name() if connection.vendor == "postgresql" else None,
        "lost_at": Loss.objects.order_by("-pk").values_list("at", flat=True).first() or 0,
        "key": settings.VENUE_KEY,
        "authority": _authority_file().read_text() if settings.HTTPS else None,
        "backup_key": encryption.KEY.read(),
        "directors": directors(),
        "tokens": directors_tokens(),
    }


def directors() -> list[DirectorPaper]:
    found = Staff.objects.filter(role=Role.DIRECTOR, is_active=True).order_by("pk")
    return [{"id": one.pk, "name": one.username, "password": one.password} for one in found]


def directors_tokens() -> dict[str, TokenPaper]:
    found = Token.objects.filter(role=Role.DIRECTOR, revoked_at=None)
    return {one.fingerprint: {"id": one.pk, "name": one.name} for one in found}


def own_authority() -> str | None:
    """Returns the certificate that devices trust, without its key."""
    return here.authority.root.public_bytes(Encoding.PEM).decode() if here.authority else None


@cache
def _installed() -> str | None:
    try:
        return version("deadbutton")
    except PackageNotFoundError:
        return None


def release() -> str:
    return _installed() or _("From a checkout")


@cache
def known_migrations() -> frozenset[str]:
    return frozenset(f"{app}.{name}" for app, name in MigrationLoader(None).disk_migrations)


def install(papers: Papers) -> None:
    """Makes the server's keys this computer's own. A running process goes on with the secret key that it read."""
    write_whole(settings.HOME / "secret-key", papers["key"])
    if papers["authority"]:
        https_folder().mkdir(mode=0o700, exist_ok=True)
        write_whole(_authority_file(), papers["authority"])
    if papers["backup_key"]:
        encryption.KEY.write(papers["backup_key"])
    else:
        encryption.KEY.remove()


def _authority_file() -> Path:
    return https_folder() / "authority.pem"
