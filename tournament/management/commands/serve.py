import os
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.urls import get_resolver

from tournament import demo, network
from tournament.access.callers import the_server
from tournament.engine.runner import perform
from tournament.live import presence
from tournament.management.commands._base import PlainCommand
from tournament.models import Staff
from tournament.operations import timekeeping, upkeep
from tournament.operations.locks import Serving
from tournament.operations.set_up import set_up

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_EVERYWHERE = ("0.0.0.0", "::")


class Command(PlainCommand):
    help = "Creates or upgrades the data, then serves the card room."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the room's network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="a sample tournament that plays itself")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65_535:
            raise CommandError("A port is a number up to 65535.")
        network.open_to_the_room = host in _EVERYWHERE
        serving = Serving()
        serving.mark()
        if settings.DEMO:
            for stale in settings.HOME.glob("deadbutton.sqlite3*"):
                stale.unlink()
        set_up(upgrade=True)
        timekeeping.resume()
        links = demo.begin() if settings.DEMO else _first_run()
        connection.close()

        from tournament.site.asgi import application
        from tournament.site.server import serve

        get_resolver().check()  # loads every route now, so that the first request does not wait for that
        if not settings.DEMO:
            upkeep.start(serving.renew, presence.share, timekeeping.watch_the_time)
        serve(application, host, port, lambda bound: self._ready(host, bound, links))

    def _ready(self, host: str, port: int, links: dict[str, str]) -> None:
        here = "127.0.0.1" if host in _EVERYWHERE else f"[{host}]" if ":" in host else host
        site = settings.SITE_URL or f"http://{here}:{port}"
        self.say(f"Deadbutton is at {site}")
        self.say(f"Its data is in {'PostgreSQL' if connection.vendor == 'postgresql' else settings.HOME}")
        if host in _LOOPBACK and not settings.SITE_URL:
            self.say("Only this computer can reach it. For tablets and screens, add --host 0.0.0.0")
        elif host in _EVERYWHERE and not settings.SITE_URL:
            self.say(f"Tablets and screens reach it at http://{network.address_in_the_room()}:{port}")
        for label, path in links.items():
            self.say(f"  {label:<28}{site}{path}")
        has_a_desktop = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if links and has_a_desktop and sys.stdout.isatty():
            threading.Thread(target=webbrowser.open, args=[site + next(iter(links.values()))], daemon=True).start()


def _first_run() -> dict[str, str]:
    if Staff.objects.exists():
        return {}
    return {"Create the first director:": f"/welcome/{perform('welcome', the_server('Set-up'))['code']}"}
