import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import connection

from tournament import duty
from tournament.management.commands._base import PlainCommand, require_a_port
from tournament.operations import locks, restarts
from tournament.operations.reachable import https_folder
from tournament.operations.standby import enlisting, following
from tournament.operations.standby.copies import replica
from tournament.operations.standby.trouble import Silence, Trouble


class Command(PlainCommand):
    help = "Keeps a live copy of a server, ready to take over. DEADBUTTON_TOKEN is a director's token or pairing code."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("url", help="the server's address, like http://192.168.1.20:8000")
        parser.add_argument("--host", help="0.0.0.0 unless given, or unless the server is on this computer")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, url: str, host: str | None, port: int, **options: Any) -> None:
        require_a_port(port)
        url = enlisting.as_an_address(url)
        typed = os.environ.pop("DEADBUTTON_TOKEN", "")
        if locks.servers_on_postgresql() and not duty.standing()["notice"] and not replica.is_a_replica():
            raise replica.not_a_replica()  # or the lock would tell them to stop the venue's server
        with locks.no_server_running(then="start the standby"):
            self._enlist(url, enlisting.as_a_token(typed) if typed else None)
        connection.close()
        restarts.serve_again(host or enlisting.host_beside(url), port, https=_has_https())

    def _enlist(self, url: str, token: str | None) -> None:
        """A computer that starts this at boot must come up as what it was, whatever has become of the server."""
        known = duty.standing()
        followed = following.followed()
        if followed and (followed["taking_over"] or (followed["url"] == url and token in (None, followed["token"]))):
            return
        has_had_a_take_over = known["duty"] == "replaced" or known["notice"]
        token = token or (known["partner"]["token"] if has_had_a_take_over and known["partner"] else None)
        if token is None:
            raise CommandError("Put a director's token, or a code from the Status page, in DEADBUTTON_TOKEN.")
        try:
            enlisting.enlist(url, token)
        except Trouble as trouble:
            has_moved_on = known["duty"] == "server" and trouble.code in ("older_data", "replaced", "standby")
            if not (has_had_a_take_over and (isinstance(trouble, Silence) or has_moved_on)):
                raise
            self.say(trouble.detail)
            self.say(f"This computer stays {'the server' if duty.current() == 'server' else 'out of service'}.")


def _has_https() -> bool:
    followed = following.followed()
    return bool(followed["authority"]) if followed else https_folder().exists()
