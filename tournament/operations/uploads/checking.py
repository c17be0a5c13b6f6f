"""Opens and checks an upload in a process of its own, while play goes on."""

import gc
import threading
from contextlib import suppress
from functools import partial

from django.db import DatabaseError
from django.utils.translation import gettext as _

from tournament import instants
from tournament.flushing import put_in_place
from tournament.models import Player, Role, Staff, Tournament, Venue
from tournament.operations import apart, restoring
from tournament.operations.drafts import draft_beside
from tournament.operations.encryption import Locked, Unlocker
from tournament.operations.formats import DataError, opened
from tournament.operations.uploads.receiving import UPLOAD, ContentsView, Stage, Upload, find, held, part
from tournament.queries.activity import last_action_at
from tournament.refusal import Missing, Refusal

_NAMED = 5


def contents_of(alias: str) -> ContentsView:
    tournaments = Tournament.objects.using(alias)
    directors = Staff.objects.using(alias).filter(role=Role.DIRECTOR, is_active=True)
    last = last_action_at(alias)
    return {
        "venue": Venue.objects.using(alias).values_list("name", flat=True).first() or "",
        "last_action": instants.iso(last) if last else None,
        "tournaments": tournaments.count(),
        "latest": list(tournaments.order_by("-pk").values_list("name", flat=True)[:_NAMED]),
        "players": Player.objects.using(alias).filter(merged_into=None, erased_at=None).count(),
        "directors": list(directors.order_by("pk").values_list("username", flat=True)[:_NAMED]),
    }


def start(upload: str, passphrase: str) -> Upload:
    with held(upload) as found:
        if found["stage"] not in ("receiving", "locked"):
            return found  # it was asked twice
        if [part(upload, number).stat().st_size for number in range(len(found["sizes"]))] != found["sizes"]:
            raise Refusal("upload_unfinished", _("The whole file has not arrived. Start again."))
        found.update({"stage": "checking", "problem": None})
        child = apart.start(partial(_check, upload, passphrase))
        UPLOAD.write(found)
    died = _("The server could not check that backup. Its log may say why. Nothing was changed.")

    def wait() -> None:
        if child.wait():
            _stop_at(upload, "refused", died)

    threading.Thread(target=wait, name="checking", daemon=True).start()
    return found


def _check(upload: str, passphrase: str) -> None:
    gc.enable()
    unlocker = Unlocker(lambda: passphrase)
    try:
        with suppress(Missing), draft_beside(part(upload, "ready")) as draft:
            files = [part(upload, number) for number in range(len(find(upload)["sizes"]))]
            restoring.prepare(files, draft, unlocker)
            with opened(draft) as backup:
                contents = contents_of(backup.alias)
            with held(upload) as found:
                put_in_place(draft, part(upload, "ready"))
                UPLOAD.write({**found, "stage": "ready", "contents": contents, "key": unlocker.key})
    except DataError as error:
        _stop_at(upload, "locked" if isinstance(error, Locked) else "refused", str(error))
    except (OSError, DatabaseError):
        _stop_at(upload, "refused", _("The server could not open that backup. Its disk may be full."))


def _stop_at(upload: str, stage: Stage, problem: str) -> None:
    with suppress(Missing), held(upload) as found:
        if found["stage"] == "checking":
            UPLOAD.write({**found, "stage": stage, "problem": problem})
