"""The `deadbutton` command."""

import gc
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from tournament.site import environment

_USAGE = """\
Deadbutton runs live poker tournaments.

  deadbutton serve [--host H] [--port P]   serve the card room
  deadbutton serve --https                 the same, with HTTPS for staff and tablets
  deadbutton serve --demo                  serve a sample tournament that plays itself
  deadbutton token NAME                    print a new API token; --list, --revoke ID
  deadbutton password NAME                 set a new password for a member of staff
  deadbutton backup FILE                   copy all data to one file, also during play
  deadbutton restore FILE                  put a backup back, from a file or a second folder
  deadbutton standby URL                   keep a live copy of that server, ready to take over
  deadbutton worker [--beat]               do background work for a large venue
  deadbutton bench                         measure this machine

Add --help to a command for its options."""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["--help"], ["-h"]):
        print(_USAGE)
        return
    gc.set_threshold(100_000)  # loading makes many objects and little garbage; `serve` sets its own once it listens
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.site.settings"
    if arguments[0] == "serve" and "--demo" in arguments:
        environment.use_the_demo()
    if arguments[0] == "serve":
        environment.use_https("--https" in arguments)
    try:
        environment.read()
    except ImproperlyConfigured as wrong:
        sys.exit(f"deadbutton: {wrong}")
    execute_from_command_line(["deadbutton", *arguments])
