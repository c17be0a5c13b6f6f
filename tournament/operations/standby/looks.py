"""The server's side of following. The standby looks in more than once a second, and says how it is doing."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from django.conf import settings
from django.db import OperationalError, connection
from django.utils.translation import gettext as _
from pydantic import ConfigDict, Field
from typing_extensions import TypedDict

from tournament import duty, instants
from tournament.access.callers import Caller
from tournament.engine.runner import perform, wait_for_commands
from tournament.inputs import Amount, Strict
from tournament.operations import backups
from tournament.operations.standby.copies import replica
from tournament.operations.standby.copies.outbox import Reached, outbox
from tournament.operations.standby.trouble import Trouble

SILENT_AFTER = 10_000
ORIGIN = r"^https?://([A-Za-z0-9.-]{1,200}|\[[0-9A-Fa-f:]{2,45}\])(:[0-9]{1,5})?$"
_Short = Annotated[str, Field(max_length=100)]


class Look(Strict):
    model_config = ConfigDict(extra="ignore")  # the standby may be of a later release

    url: str | None = Field(None, pattern=ORIGIN, description="The standby's. Null: the sender's address, and `port`")
    port: int = Field(ge=1, le=65_535)
    release: _Short
    run: _Short | None = Field(None, description="Of the files that it has")
    position: Amount = Field(0, description="The last of those files")
    current_at: Amount | None = Field(None, description="Its copy has all from before this instant")
    problem: str | None = Field(None, max_length=500)
    last: bool = Field(False, description="It is taking over, so the server stops first")


class LookView(TypedDict):
    """Once the copy has the run up to `position`, it has all from before `as_of`. Both are null until it is written."""

    now: int
    term: int
    url: str
    yours: str
    run: str
    size: int
    position: int | None
    as_of: int | None


class Heard(TypedDict):
    url: str
    term: int
    at: int
    release: str
    current_at: int | None
    problem: str | None


_heard: Heard | None = None


def answer(look: Look, caller: Caller, partner: duty.Partner, own_url: str) -> LookView:
    _admit(caller, partner)
    heard: Heard = {
        "url": partner["url"],
        "term": duty.standing()["term"],
        "at": instants.now(),
        "release": look.release,
        "current_at": look.current_at,
        "problem": look.problem,
    }
    _note(heard)
    if look.last:
        duty.stand_down()
        with suppress(OperationalError):  # then no command is being stored either
            wait_for_commands()
    try:
        run, reached = _reach(look)
    except Trouble as trouble:
        _note(heard | {"problem": trouble.detail})
        raise
    return {
        "term": duty.standing()["term"],
        "url": own_url,
        "yours": partner["url"],
        "run": run,
        "size": backups.database_size() if connection.vendor == "sqlite" else 0,
        "position": reached.position if reached else None,
        "as_of": reached.as_of if reached else None,
        "now": instants.now(),
    }


def _reach(look: Look) -> tuple[str, Reached | None]:
    if connection.vendor == "sqlite":
        return outbox.offer(look.run, look.position, last=look.last)
    as_of = instants.now()
    return replica.name(), Reached(replica.flushed(), as_of)


def _admit(caller: Caller, partner: duty.Partner) -> None:
    """One standby at a time, since two could both take over. A server that has stopped for it still answers it."""
    known = duty.standing()
    same = known["partner"] == partner
    if known["duty"] != "server" and (known["notice"] or not same or known["duty"] == "standby"):
        duty.require_serving()
    if same:
        return
    other = heard()
    if other and other["url"] != partner["url"] and instants.now() - other["at"] < SILENT_AFTER:
        sentence = _("The server already has a standby, at %(url)s. Stop that one first.") % {"url": other["url"]}
        raise Trouble("other_standby", sentence)
    duty.pair_with(partner)
    perform("note-standby", caller, what="paired", url=partner["url"])


def _file() -> Path:
    return Path(settings.HOME, "standby-heard.json")


def _note(new: Heard) -> None:
    """The file is for the server's other processes. It is not flushed, since the taps need the disk."""
    global _heard
    _heard = new
    if connection.vendor == "postgresql":
        draft = _file().with_suffix(f".{os.getpid()}")
        with suppress(OSError):
            draft.write_text(json.dumps(new))
            draft.replace(_file())


def heard() -> Heard | None:
    """Returns what the present standby said last."""
    found = [_heard] if _heard else []
    with suppress(OSError, ValueError):
        found.append(json.loads(_file().read_bytes()))
    partner, term = duty.standing()["partner"], duty.standing()["term"]
    current = [one for one in found if partner and (one["url"], one["term"]) == (partner["url"], term)]
    return max(current, key=lambda one: one["at"], default=None)


def problem() -> str | None:
    last = heard()
    return last["problem"] if last and instants.now() - last["at"] < SILENT_AFTER else None
