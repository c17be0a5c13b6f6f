"""Opens a document in a process of its own, so that no tap waits for it, and its time and memory can be cut off."""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import psutil
from django.utils.translation import gettext as _

from tournament.imports import documents
from tournament.imports.documents.page import MOST_CELLS, MOST_LETTERS, MOST_PAGES, Fault, Kind, Page
from tournament.imports.sheet.limits import over_the_limit
from tournament.imports.sheet.report import Unreadable

_MOST_SECONDS = 20
_MOST_MEGABYTES = 300
_LOOK_EVERY = 0.02  # seconds
_SOURCE = Path(documents.__file__).parents[3]
_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5)
_turns = threading.Semaphore(2)


def opened(kind: Kind, data: bytes) -> list[Page]:
    if not _turns.acquire(timeout=_MOST_SECONDS / 4):
        raise Unreadable("busy", _("Other files are being read. Try again in a moment."))
    try:
        with TemporaryFile() as given, TemporaryFile() as answer:
            given.write(data)
            given.seek(0)
            fault = _run(kind, given, answer)
            answer.seek(0)
            found = fault or json.load(answer)
    finally:
        _turns.release()
    if isinstance(found, list):
        return [Page(*page) for page in found]
    raise _refusal(kind, found)


def _run(kind: Kind, given: IO[bytes], answer: IO[bytes]) -> Fault | None:
    command = [sys.executable, "-m", documents.__name__, kind]
    process = psutil.Popen(command, cwd=_SOURCE, stdin=given, stdout=answer, stderr=subprocess.DEVNULL)
    deadline = time.monotonic() + _MOST_SECONDS
    fault: Fault | None = None
    with suppress(psutil.NoSuchProcess):  # it may end at any moment
        with suppress(psutil.AccessDenied):  # the server may run lower still
            process.nice(_LOW_PRIORITY)
        while fault is None and process.poll() is None:
            # On Windows, a virtual environment's Python starts the real one.
            family = [process, *process.children()] if psutil.WINDOWS else [process]
            if sum(one.memory_info().rss for one in family) > _MOST_MEGABYTES * 2**20:
                fault = "memory"
            elif time.monotonic() > deadline:
                fault = "time"
            else:
                time.sleep(_LOOK_EVERY)
        if fault:
            process.kill()
    crashed = process.wait()
    return fault or ("damaged" if crashed else None)


def _refusal(kind: Kind, fault: Fault) -> Unreadable:
    less = _("Save just the pages or rows that you need.")
    limits = {
        "pages": (_("This file has more than %(most)s pages or tables."), MOST_PAGES),
        "letters": (_("This PDF has more than %(most)s characters."), MOST_LETTERS),
        "cells": (_("This file has too many columns, or more than %(most)s cells."), MOST_CELLS),
        "memory": (_("This file needs more than %(most)s MB of memory to open."), _MOST_MEGABYTES),
        "time": (_("This file takes more than %(most)s seconds to open."), _MOST_SECONDS),
    }
    if fault in limits:
        sentence, most = limits[fault]
        return over_the_limit(f"{sentence} {less}", most)
    damaged = {
        "pdf": _("This PDF is damaged. Download or save it again."),
        "xls": _("This is not an XLS workbook, or it is damaged. Open it, and save it as XLSX or CSV."),
    }.get(kind, _("This file is damaged. Open it, and save it again."))
    code, sentence = {
        "locked": ("wrong_kind", _("This file is locked with a password. Open it, and save a copy without one.")),
        "scan": (
            "wrong_kind",
            _("This PDF is a scan, with no text in it. Get the original, or type the rows."),
        ),
        "no_table": ("wrong_kind", _("This web page has no table. Copy the rows, and paste them as text.")),
    }.get(fault, ("damaged", damaged))
    return Unreadable(code, sentence)
