"""Facts, which are what the log stores, and the sentences that they become when it is read.

A fact is a kind and its values. People are stored as ids, so that a corrected name shows everywhere, and amounts as
numbers, so that each reader gets their own format. A value's name says how it is worded: see `_WORDED`. Any other value
goes into the sentence as it is.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby
from typing import TYPE_CHECKING, Any, Literal

from django.utils.translation import pgettext
from typing_extensions import TypedDict

from rules.money.refusal import Impossible
from tournament.wording.amounts import Currency, money, number
from tournament.wording.codes import role_name
from tournament.wording.games import game_name
from tournament.wording.impossible import impossible
from tournament.wording.labels import label
from tournament.wording.lists import listed

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Named = Literal["entry", "player", "staff", "event"]  # what an id in a fact can stand for


class StoredFact(TypedDict):
    kind: str
    values: dict[str, Any]  # each kind has its own


KINDS: dict[str, "Fact"] = {}


@dataclass(frozen=True)
class Fact:
    """A kind of fact, with its sentence. Stored logs hold the kind and its values' names, so never rename either."""

    kind: str
    sentence: "StrOrPromise"
    in_a_break: "StrOrPromise" = ""  # the sentence for when the value `level` is None

    def __post_init__(self) -> None:
        if KINDS.setdefault(self.kind, self) is not self:
            raise ValueError(f"Two facts are of the kind {self.kind}.")

    def __call__(self, **values: object) -> StoredFact:
        """Returns the fact to store. It raises KeyError if the sentence needs a value that is not given."""
        self.sentence % dict.fromkeys([*values, "who"], 0)
        return {"kind": self.kind, "values": values}


@dataclass
class Glossary:
    """The names, locale and currency that are needed to word some facts."""

    names: dict[Named, Mapping[int, str]] = field(default_factory=dict)
    locale: Callable[[], str] = lambda: "en-US"  # asked only for figures, since it costs a query
    currency: Currency | None = None  # the tournament's


_IDS: dict[str, Named] = {
    "entry": "entry",
    "other_entry": "entry",
    "entries": "entry",
    "player": "player",
    "other_player": "player",
    "staff": "staff",
    "undone": "event",
}


def ids_in(facts: Iterable[StoredFact]) -> dict[Named, set[int]]:
    """Returns the ids whose names a glossary must hold for these facts."""
    found: dict[Named, set[int]] = {}
    for fact in facts:
        for name in fact["values"].keys() & _IDS.keys():
            found.setdefault(_IDS[name], set()).update(_ids(fact["values"][name]))
    return found


def sentences(facts: Iterable[StoredFact], who: str, glossary: Glossary) -> str:
    """Words one event's facts. A sentence may use `who`, the name of the command's sender."""
    return " ".join(_sentence(fact, who, glossary) for fact in facts)


def _sentence(fact: StoredFact, who: str, glossary: Glossary) -> str:
    if fact["kind"] not in KINDS:  # a newer server on the same database stored it
        return f"{fact['kind']}."
    values = fact["values"]
    if "currency" in values:  # a fact outside any tournament names its own currency
        glossary = Glossary(glossary.names, glossary.locale, Currency(values["currency"], values["digits"]))
    words = {name: _word(name, value, glossary) for name, value in values.items()}
    kind = KINDS[fact["kind"]]
    sentence = kind.in_a_break if values.get("level", 0) is None else kind.sentence
    return sentence % (words | {"who": who})


def _word(name: str, value: Any, glossary: Glossary) -> object:
    if name in _IDS:
        return listed([glossary.names[_IDS[name]][pk] for pk in _ids(value)])
    return _WORDED[name](value, glossary) if name in _WORDED else value


def _ids(value: int | list[int]) -> list[int]:
    return value if isinstance(value, list) else [value]


def _money(amount: int, glossary: Glossary) -> str:
    assert glossary.currency, "a fact about money needs a tournament, or its own currency and digits"
    return money(amount, glossary.currency, glossary.locale())


def _number(figure: int, glossary: Glossary) -> str:
    return number(figure, glossary.locale())


def _signed(chips: int, glossary: Glossary) -> str:
    return ("+" if chips >= 0 else "") + number(chips, glossary.locale())


def _points(hundredths: int, glossary: Glossary) -> str:
    return ("+" if hundredths >= 0 else "") + number(Decimal(hundredths).scaleb(-2), glossary.locale())


def _time_left(milliseconds: int, _glossary: Glossary) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}"


class _Count(int):
    """A number for choosing the plural, which is written in the venue's locale."""

    _written: str

    def __new__(cls, count: int, glossary: Glossary) -> "_Count":
        made = super().__new__(cls, count)
        made._written = str(count) if count < 1000 else _number(count, glossary)
        return made

    def __str__(self) -> str:
        return self._written


def _ranges(numbers: list[int], _glossary: Glossary) -> str:
    """Words sorted numbers as "1-4, 9"."""
    runs = [[number for _index, number in run] for _gap, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _settings(names: list[str], _glossary: Glossary) -> str:
    return "; ".join(label(["", name]) for name in names) or pgettext("no settings", "none")  # a label may have commas


_WORDED: dict[str, Callable[[Any, Glossary], object]] = {
    "amount": _money,
    "opening_float": _money,
    **dict.fromkeys(("count", "chips", "added", "changed"), _Count),
    "chip_change": _signed,
    "point_change": _points,
    "remaining_ms": _time_left,
    "game": lambda game, _glossary: game_name(game),
    "tables": lambda numbers, _glossary: listed(numbers),
    "table_list": lambda numbers, _glossary: ", ".join(map(str, numbers)),
    "table_ranges": _ranges,
    "settings": _settings,
    "role": lambda role, _glossary: role_name(role),
    "why": lambda why, glossary: impossible(
        Impossible(why["code"], why["facts"]), glossary.currency, glossary.locale()
    ),
}
