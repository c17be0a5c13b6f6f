"""The `backups` folder: how its files are named, and which are kept, plain or compressed."""

import os
from datetime import datetime
from itertools import chain, zip_longest
from pathlib import Path

from django.conf import settings

from tournament import instants
from tournament.flushing import put_in_place
from tournament.operations.drafts import draft_beside
from tournament.operations.packing import compress
from tournament.operations.removing import remove_gently

AHEAD = 60_000  # a time further than this in the future is from before the clock was set back
_LATEST_KEPT = 12
_DAYS_KEPT = 14
_FEWEST_KEPT = 7  # whatever space they take
_TIMES_THE_NEWEST = 3  # the space that they may take together
_ALWAYS_ALLOWED = 200 * 10**6  # bytes, so that a small venue keeps them all
_PLAIN_FOR = 7 * 86_400_000  # an older release, to which a venue may go back, reads only plain files
_STAMP = "%Y%m%d-%H%M%S-%f"
_ANY_STAMP = "-".join("[0-9]" * digits for digits in (8, 6, 6))


def new_path(occasion: str) -> Path:
    folder: Path = settings.HOME / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{occasion}-{stamp()}.sqlite3"


def stamp() -> str:
    return f"{instants.moment(instants.now()):{_STAMP}}"


def automatic() -> list[Path]:
    """Returns the automatic backups, oldest first, without those dated in the future by a clock since set back."""
    soon = instants.now() + AHEAD
    return [path for path in _saved("auto") if _begun(path) <= soon]


def latest() -> int | None:
    """Returns when the last automatic backup began, or None if there is none."""
    found = automatic()
    return _begun(found[-1]) if found else None


def _saved(occasion: str) -> list[Path]:
    named = (settings.HOME / "backups").glob(f"{occasion}-{_ANY_STAMP}.sqlite3*")
    return sorted(path for path in named if path.name.endswith((".sqlite3", ".sqlite3.gz")))


def _begun(path: Path) -> int:
    written = path.name.partition(".")[0][-len("YYYYMMDD-HHMMSS-ffffff") :]
    return instants.of(datetime.strptime(f"{written}+0000", f"{_STAMP}%z"))


def thin() -> None:
    """Leaves the newest automatic backup plain, and as many of the others, compressed, as there is space for."""
    _set_aside_the_misdated()
    _thin_the_automatic()
    for path in _saved("before-*"):
        # A damaged database that a restore has set aside must stay beside its write-ahead log.
        if _begun(path) < instants.now() - _PLAIN_FOR and not Path(f"{path}-wal").exists():
            _compressed(path)


def _set_aside_the_misdated() -> None:
    """Renames the backups that are dated in the future, so that nobody restores one as the newest."""
    for path in set(_saved("auto")) - set(automatic()):
        path.rename(path.with_name(path.name.replace("auto", "before-clock-change")))


def _thin_the_automatic() -> None:
    found = automatic()
    wanted = _most_wanted_first(found)
    for path in set(found) - set(wanted):
        remove_gently(path)
    if not wanted:
        return
    newest = wanted[0].stat().st_size
    space = max(_TIMES_THE_NEWEST * newest, _ALWAYS_ALLOWED) - newest
    for count, path in enumerate(wanted[1:], 2):
        needed = count <= _FEWEST_KEPT
        if needed or space > 0:
            path = _compressed(path)
            space -= path.stat().st_size
        if not needed and space <= 0:
            remove_gently(path)


def _most_wanted_first(found: list[Path]) -> list[Path]:
    """The latest backups take turns with the last of each day, so that even a few reach back both minutes and days."""
    # After a crash, one may be there both plain and compressed. Either is whole, and the plain one is taken.
    found = [path for path in found if path.with_suffix("") not in found]
    each_day = list({path.name[: len("auto-YYYYMMDD")]: path for path in found}.values())
    in_turns = chain.from_iterable(zip_longest(found[::-1][:_LATEST_KEPT], each_day[::-1][:_DAYS_KEPT]))
    return list(dict.fromkeys(filter(None, in_turns)))


def _compressed(path: Path) -> Path:
    """Replaces a plain backup with a compressed one, and returns that."""
    if path.suffix == ".gz":
        return path
    packed = path.with_name(f"{path.name}.gz")
    with draft_beside(packed) as draft:
        compress(path, draft, path.name)
        was = path.stat()
        os.utime(draft, (was.st_atime, was.st_mtime))  # so that the newest by date is still the newest backup
        put_in_place(draft, packed)
    remove_gently(path)
    return packed
