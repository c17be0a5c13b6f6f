"""Reads the environment's variables, and checks them before anything starts."""

import os
import re
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path
from tzlocal import get_localzone_name

from tournament.flushing import flush

_DEMO = "_DEADBUTTON_DEMO"
_HTTPS = "_DEADBUTTON_HTTPS"


@dataclass(frozen=True)
class Environment:
    home: Path
    demo: bool
    https: bool
    discovery: bool
    secret_key: str
    postgresql: dict[str, Any] | None
    redis_url: str | None
    url: str | None
    public_url: str | None
    time_zone: str
    backup_folder: str | None

    @property
    def postgresql_options(self) -> str:
        """The session settings that the venue asks for, from where libpq would take them."""
        return str((self.postgresql or {}).get("OPTIONS", {}).get("options", os.environ.get("PGOPTIONS", "")))


def use_the_demo() -> None:
    """Switches to the demo's own data, so that it can never play in a real venue's database."""
    os.environ[_DEMO] = "1"
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)


def use_https(wanted: bool) -> None:
    """A server that starts itself again may want otherwise than before."""
    if wanted:
        os.environ[_HTTPS] = "1"
    else:
        os.environ.pop(_HTTPS, None)


def read() -> Environment:
    demo = _DEMO in os.environ
    home = Path(os.environ.get("DEADBUTTON_HOME") or user_data_path("deadbutton", appauthor=False)).expanduser()
    home = (home / "demo" if demo else home).absolute()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        secret_key = _secret_key(home / "secret-key")
    except OSError as error:
        raise ImproperlyConfigured(f"DEADBUTTON_HOME: cannot keep data in {home} ({error.strerror}).") from error
    return Environment(
        home=home,
        demo=demo,
        https=_https(),
        discovery=_discovery(),
        secret_key=secret_key,
        postgresql=_postgresql(),
        redis_url=_redis(),
        url=_site("DEADBUTTON_URL"),
        public_url=_site("DEADBUTTON_PUBLIC_URL"),
        time_zone=_time_zone(),
        backup_folder=None if demo else _backup_folder(home),
    )


def _backup_folder(home: Path) -> str | None:
    """The folder itself is not looked at, since a server must start while its stick is out or its share hangs."""
    value = os.environ.get("DEADBUTTON_BACKUP_FOLDER")
    if value and (not Path(value).is_absolute() or Path(value).is_relative_to(home)):
        raise ImproperlyConfigured("DEADBUTTON_BACKUP_FOLDER must be a whole path, outside the data folder.")
    return value or None


def _https() -> bool:
    if _HTTPS not in os.environ:
        return False
    named = urlsplit(_site("DEADBUTTON_URL") or "")
    if named.scheme == "https":
        raise ImproperlyConfigured(
            "DEADBUTTON_URL begins with https://, which means that a proxy does TLS. With --https, write it as http://"
        )
    try:
        (named.hostname or "").encode("idna")
    except UnicodeError as error:
        raise ImproperlyConfigured("DEADBUTTON_URL has a name that no certificate can hold.") from error
    return True


def _discovery() -> bool:
    value = os.environ.get("DEADBUTTON_DISCOVERY") or "on"
    if value not in ("on", "off"):
        raise ImproperlyConfigured("DEADBUTTON_DISCOVERY must be on or off.")
    return value == "on"


def _secret_key(path: Path) -> str:
    if not path.exists():
        draft = path.with_suffix(f".{secrets.token_hex(4)}")
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(48))
        flush(draft)
        try:
            os.link(draft, path)  # unlike a rename, it fails if another process got there first
        except FileExistsError:
            pass
        except OSError:  # a file system without links
            draft.replace(path)
        draft.unlink(missing_ok=True)
    if key := path.read_text().strip():
        return key
    raise ImproperlyConfigured(f"{path} is empty. Delete it to get a new key; staff must then log in again.")


def _address(name: str, schemes: tuple[str, ...], example: str) -> str | None:
    value = os.environ.get(name)
    if not value:
        return None
    try:
        parts = urlsplit(value)
        fits = parts.scheme in schemes and parts.port != 0 and "://" in value
    except ValueError:
        fits = False
    if not fits:  # the value may hold a password, so it is not repeated
        raise ImproperlyConfigured(f"{name} must look like {example}")
    return value


def _postgresql() -> dict[str, Any] | None:
    example = "postgres://user:password@localhost:5432/deadbutton"
    url = _address("DATABASE_URL", ("postgres", "postgresql"), example)
    if url is None:
        return None
    database = dict(dj_database_url.parse(url))
    if not database.get("NAME"):
        raise ImproperlyConfigured(f"DATABASE_URL must name a database, like {example}")
    return database


def _redis() -> str | None:
    """Returns Redis's address in the one form that both Celery and redis-py can read."""
    example = "redis://localhost:6379/0"
    url = _address("REDIS_URL", ("redis", "rediss"), example)
    if url is None:
        return None
    parts = urlsplit(url)
    query = dict(parse_qsl(parts.query))
    if not re.fullmatch(r"/*[0-9]*/*", parts.path):
        raise ImproperlyConfigured(f"REDIS_URL must end in a database's number, like {example}")
    if parts.scheme == "redis":
        if any(name.startswith("ssl_") for name in query):
            raise ImproperlyConfigured("REDIS_URL has TLS options, so it must begin with rediss://")
        return url
    # Left out, Celery's results refuse to start and its queue trusts any certificate. It also spells it CERT_NONE.
    check = query["ssl_cert_reqs"] = query.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if check not in ("required", "optional", "none"):
        raise ImproperlyConfigured("REDIS_URL: ssl_cert_reqs must be required, optional or none.")
    return f"rediss://{parts.netloc}{parts.path}?{urlencode(query)}"


def _site(name: str) -> str | None:
    url = _address(name, ("http", "https"), "https://poker.example.com")
    if url and (urlsplit(url).path not in ("", "/") or not urlsplit(url).hostname):
        raise ImproperlyConfigured(f"{name} must be a host with no path, like https://poker.example.com")
    return url and url.rstrip("/")


def _time_zone() -> str:
    """Returns the time zone's name. `TZ` is checked here, since tzlocal silently ignores one that it does not know."""
    asked = os.environ.get("TZ", "").removeprefix(":")
    if not asked or (Path(asked).is_absolute() and Path(asked).is_file()):
        return _the_computers_zone()
    try:
        return ZoneInfo(asked).key
    except (LookupError, ValueError, OSError) as error:
        raise ImproperlyConfigured(f"TZ must name a time zone, like Europe/London. There is no {asked}.") from error


def _the_computers_zone() -> str:
    try:
        return ZoneInfo(get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError):
        return "UTC"
