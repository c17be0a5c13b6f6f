"""Typed access to a parsed save. A value of the wrong kind is refused with its path."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from django.utils.translation import gettext as _

from tournament.imports.saves.syntax import Made
from tournament.imports.sheet.report import Unreadable, excerpt

_LARGEST = 10**11  # of any one figure, in its smallest unit, so that no sum passes what a browser keeps exact
_LAST_INSTANT = 4_102_444_800_000  # the start of 2100
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")


@dataclass(slots=True)
class Part:
    """One value of a save. Whatever is absent reads as empty, zero or false."""

    value: Any
    path: str
    pause: Callable[[], None]

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> "Part":
        return Part(self._holding(dict).get(key), f"{self.path}.{excerpt(key)}", self.pause)

    @property
    def kind(self) -> str:
        """The name of its constructor."""
        return self.value.name if isinstance(self.value, Made) else ""

    def is_empty(self) -> bool:
        return not self._held()

    def members(self) -> list[tuple[str, "Part"]]:
        return [(key, self[key]) for key in self._holding(dict)]

    def items(self) -> list["Part"]:
        held = self._holding(list)
        return [Part(item, f"{self.path}[{index}]", self.pause) for index, item in enumerate(held)]

    def _held(self) -> Any:
        return self.value.argument(self.pause) if isinstance(self.value, Made) else self.value

    def _holding(self, kind: type) -> Any:
        return self._must_be(self._held(), kind, kind())

    def _must_be(self, value: Any, kind: Any, absent: Any) -> Any:
        if value is None:
            return absent
        if not isinstance(value, kind):
            raise self.refusal()
        return value

    def flag(self) -> bool:
        return bool(self._must_be(self.value, int, 0))

    def id(self) -> str:
        return str(self._must_be(self.value, str | int, ""))

    def lines(self) -> str:
        return _UNPRINTABLE.sub("", self.id()).strip()

    def text(self, most: int = 100) -> str:
        return " ".join(self.lines().split())[:most].rstrip()

    def exact(self) -> Decimal:
        number = Decimal(str(+self._must_be(self.value, int | float, 0)))
        if not number.is_finite():
            raise self.refusal()
        return number

    def signed(self, digits: int = 0) -> int:
        """Returns a whole number of the unit that has so many decimal digits."""
        scaled = self.exact().scaleb(digits).to_integral_value(ROUND_HALF_UP)
        if abs(scaled) > _LARGEST:
            raise self.refusal()
        return int(scaled)

    def amount(self, digits: int = 0) -> int:
        if (amount := self.signed(digits)) < 0:
            raise self.refusal()
        return amount

    def total(self, digits: int) -> int:
        """Returns the sum of a list, which is how a rake is stored."""
        return sum(item.amount(digits) for item in self.items())

    def instant(self) -> int | None:
        if not 0 <= (instant := self.exact()) < _LAST_INSTANT:
            raise self.refusal()
        return int(instant) or None

    def refusal(self) -> Unreadable:
        path = _UNPRINTABLE.sub("", self.path)
        return Unreadable("damaged", _("The save is damaged: %(path)s has an impossible value.") % {"path": path})
