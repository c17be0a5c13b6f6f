import os
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.urls import get_resolver

from tournament import demo, duty
from tournament.access.callers import the_server
from tournament.engine.runner import perform
from tournament.lan.addresses import in_a_url
from tournament.lan.whereabouts import here
from tournament.live import presence
from tournament.management.commands._base import PlainCommand, require_a_port
from tournament.models import Staff, Venue
from tournament.operations import awake, restarts, timekeeping, upkeep
from tournament.operations.locks import Serving
from tournament.operations.reachable import EVERYWHERE, Reachable, https_folder
from tournament.operations.second_folder.watching import watcher
from tournament.operations.set_up import set_up
from tournament.operations.standby import enlisting, following, taking_over, watching
from tournament.operations.standby.following import Followed, Follower
from tournament.operations.uploads import restarting
from tournament.operations.uploads.receiving import forget_an_old_upload
from tournament.views.venue.links import named_url


class Command(PlainCommand):
    help = "Creates or upgrades the data, then serves the card room."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the room's network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--https", action="store_true", help="HTTPS for staff and tablets, with no internet")
        parser.add_argument("--demo", action="store_true", help="a sample tournament that plays itself")

    def handle(self, *args: Any, host: str, port: int, https: bool, **options: Any) -> None:
        require_a_port(port)
        if https != settings.HTTPS:  # the settings were read before the options
            raise CommandError("Write --https in full.")
        restarting.finish()
        serving = Serving()
        serving.mark()
        followed = following.followed()
        if followed and https != bool(followed["authority"]):
            restarts.serve_again(host, port, https=not https)  # a standby does as its server does
        if followed:
            reachable, once_listening = self._prepare_a_standby(followed, host)
        else:
            reachable, once_listening = self._prepare_a_server(host)
        connection.close()

        from tournament.site.asgi import application
        from tournament.site.https import with_secure_cookies
        from tournament.site.server import serve

        get_resolver().check()  # loads every route now, so that the first request does not wait for that
        if not settings.DEMO:
            upkeep.repeat(serving.renew)
            upkeep.repeat(watching.watch_the_partner, watching.EVERY)

        def ready(bound: int) -> None:
            nonlocal port
            port = bound
            once_listening(bound)
            reachable.start(bound)

        try:
            serve(with_secure_cookies(application) if https else application, host, port, ready, reachable.certificate)
        finally:
            reachable.stop()
            watcher.stop()
        if restarts.asked:
            if not followed and (enlisted := following.followed()) and not here.open_to_the_room:
                host = enlisting.host_beside(enlisted["url"], local=host)
            restarts.serve_again(host, port, https=https)

    def _prepare_a_server(self, host: str) -> tuple[Reachable, Callable[[int], None]]:
        if settings.DEMO:
            for stale in settings.HOME.glob("deadbutton.sqlite3*"):
                stale.unlink()
        set_up(upgrade=True)
        timekeeping.resume()
        venue = Venue.get()
        reachable = Reachable(host, venue.host_name)
        watching.watch_the_partner()
        links = demo.begin() if settings.DEMO else _first_run()

        def once_listening(port: int) -> None:
            self._ready(host, port, venue.address, links)
            if not settings.DEMO:
                _start_the_upkeep()

        return reachable, once_listening

    def _prepare_a_standby(self, followed: Followed, host: str) -> tuple[Reachable, Callable[[int], None]]:
        if not followed["taking_over"]:
            enlisting.set_the_data_aside()
        follower = following.follower = Follower(followed, None if host in EVERYWHERE else host, restarts.ask)
        taking_over.afterwards.append(_start_the_upkeep)

        def once_listening(port: int) -> None:
            self.say(f"Deadbutton is the standby of {followed['url']}")
            self.say(f"Its page, with the button to take over, is at {_own_site(host, port)}/standby")
            follower.start(port)

        return Reachable(host, followed["papers"]["host_name"]), once_listening

    def _ready(self, host: str, port: int, chosen: str, links: dict[str, str]) -> None:
        site = _own_site(host, port)
        if duty.current() == "replaced":
            self.say(f"Another computer has taken over from this server. See {site}/standby")
            return
        self.say(f"Deadbutton is at {site}")
        self.say(f"Its data is in {'PostgreSQL' if connection.vendor == 'postgresql' else settings.HOME}")
        in_the_room = f"{here.host_for_links(chosen, _local(host))}:{port}"
        if not settings.SITE_URL:
            self._say_how_to_reach_it(host, in_the_room, chosen)
        if here.authority:
            self.say(f"Staff and tablets must first trust it, at {settings.SITE_URL or f'http://{in_the_room}'}/trust")
            for kind, fingerprint in here.authority.fingerprints().items():
                self.say(f"  {kind:<9}{fingerprint}")
        elif https_folder().exists() and not settings.BEHIND_TLS:
            self.say("This time there is no HTTPS. Tablets that were paired over it need --https.")
        for label, path in links.items():
            self.say(f"  {label:<28}{site}{path}")
        has_a_desktop = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if links and has_a_desktop and sys.stdout.isatty():
            threading.Thread(target=webbrowser.open, args=[site + next(iter(links.values()))], daemon=True).start()

    def _say_how_to_reach_it(self, host: str, in_the_room: str, chosen: str) -> None:
        if not here.open_to_the_room:
            self.say("Only this computer can reach it. For tablets and screens, add --host 0.0.0.0")
            return
        if chosen and chosen not in here.hosts():
            self.say(f"It is no longer at {chosen}, which was chosen on the Devices page.")
        if host not in EVERYWHERE:
            return
        if not settings.DISCOVERY:
            self.say(
                "Tablets and screens reach it at the computer's address. Set DEADBUTTON_URL to name that in links."
            )
        elif chosen not in here.hosts() and not here.best():
            self.say("This computer is on no network yet. Once it is, the Devices page gives the address.")
        elif settings.HTTPS:
            self.say(f"Staff and tablets reach it at https://{in_the_room}, and screens at http://{in_the_room}/t/")
        else:
            self.say(f"Tablets and screens reach it at http://{in_the_room}")
        if chosen.endswith(".local") and here.best() not in (None, chosen):
            self.say(f"For a device that cannot find that name, its address is {here.best()}")


def _local(host: str) -> str:
    return "127.0.0.1" if host in EVERYWHERE else in_a_url(host)


def _own_site(host: str, port: int) -> str:
    # This computer's own browser needs no HTTPS, so the first director meets no warning.
    scheme = "https" if settings.HTTPS and host not in EVERYWHERE and here.open_to_the_room else "http"
    return named_url() if settings.SITE_URL else f"{scheme}://{_local(host)}:{port}"


def _start_the_upkeep() -> None:
    upkeep.start(
        presence.share,
        timekeeping.watch_the_time,
        awake.while_in_play,
        watcher.watch_the_second_folder,
        forget_an_old_upload,
    )


def _first_run() -> dict[str, str]:
    if Staff.objects.exists() or duty.current() == "replaced":
        return {}
    return {"Create the first director:": f"/welcome/{perform('welcome', the_server('Set-up'))['code']}"}
