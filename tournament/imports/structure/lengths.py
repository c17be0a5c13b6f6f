"""Finds a length for each level and break whose row gives none."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournament.imports.sheet.report import Doubts, Unreadable

_USUAL_BREAK = 15


class Timed(NamedTuple):
    row: int
    is_level: bool
    minutes: int  # 0 if the row gives none


class Lengths:
    """Collects what a sheet says of time outside its column of lengths."""

    def __init__(self, doubts: Doubts) -> None:
        self._doubts = doubts
        self.stated: list[tuple[int, int, int]] = []  # lengths given in words: minutes, row and steps before
        self.starts: dict[int, int] = {}  # times of day, by step
        self.open_ended: set[int] = set()  # rows

    def of(self, steps: Sequence[Timed], minutes: int | None) -> list[int]:
        """Returns every step's length. `minutes` is for the levels that the sheet leaves without one."""
        if minutes is not None and not 0 < minutes <= 24 * 60:
            raise Unreadable("minutes_needed", _("A level lasts from 1 to 1,440 minutes."))
        found = self._by_starts(steps)
        given = [length for step, length in zip(steps, found, strict=True) if step.is_level and length]
        if not given:
            minutes = self._stated_length(len(steps), minutes)
        elif len(given) > 3 and all(later > earlier for earlier, later in pairwise(given)):
            self._doubts.add(_("Every level is longer than the last. Check that the lengths are not running totals."))
        previous = given[0] if given else 0
        for at, step in enumerate(steps):
            if not found[at]:
                found[at] = (minutes or previous) if step.is_level else _USUAL_BREAK
                if not step.is_level:
                    cause = _("The break has no length, so %(minutes)d minutes were assumed.")
                elif step.row in self.open_ended:
                    cause = _("The level is open-ended. It was given %(minutes)d minutes, and play goes on after them.")
                else:
                    cause = _("The level has no length, so %(minutes)d minutes were assumed.")
                if given or not step.is_level:
                    self._doubts.at(step.row, cause % {"minutes": found[at]})
            previous = found[at] if step.is_level else previous
        return found

    def _by_starts(self, steps: Sequence[Timed]) -> list[int]:
        """Returns the lengths, with a missing one as the time to the next start, less that of any step between."""
        found = [step.minutes for step in steps]
        stated = {minutes for minutes, _row, _before in self.stated}
        usual = min(stated) if len(stated) == 1 else 0
        for (first, start), (after, end) in pairwise(self.starts.items()):
            known = {at: found[at] or usual * steps[at].is_level for at in range(first, after)}
            unknown = [at for at, minutes in known.items() if not minutes]
            if not 0 < (gap := (end - start) % 720 - sum(known.values())) <= 240:
                continue
            if len(unknown) == 1:
                found[unknown[0]] = gap
            elif not unknown:
                cause = _("%(minutes)d minutes are left before the next start. A break may be missing.")
                self._doubts.at(steps[first].row, cause % {"minutes": gap})
        for step, before, length, following in zip(steps[1:], found, found[1:], found[2:], strict=False):
            if step.is_level and not step.minutes and length > before == following > 0:
                cause = _("The %(minutes)d minutes to the next start may include a break.")
                self._doubts.at(step.row, cause % {"minutes": length})
        return found

    def _stated_length(self, count: int, minutes: int | None) -> int:
        """Returns the level length for a sheet with no column of lengths.

        That is `minutes`, or else the one length named above or below the levels. A remark between two levels is not
        used, because it may apply to only some of them.
        """
        whole_sheet = all(before in (0, count) for _length, _row, before in self.stated)
        if minutes is None and whole_sheet and len({length for length, _row, _before in self.stated}) == 1:
            minutes, row, _before = self.stated[0]
            self._doubts.at(row, _("Every level was given the %(minutes)d minutes named here.") % {"minutes": minutes})
        if minutes is None:
            raise Unreadable("minutes_needed", _("The sheet does not say how long a level lasts. Give the minutes."))
        for length, row, _before in self.stated:
            if length != minutes:
                self._doubts.at(
                    row,
                    _("The sheet names %(length)d minutes, but %(minutes)d were used.")
                    % {"length": length, "minutes": minutes},
                )
        return minutes
