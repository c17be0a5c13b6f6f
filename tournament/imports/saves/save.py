"""A save as it has been read. Money is in minor units, points in hundredths, and instants in epoch milliseconds."""

from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Literal, NamedTuple

from rules.play.structure import Step

Stage = Literal["not_started", "in_play", "finished"]


def mark(*parts: object) -> str:
    """Returns a hash by which something is known again. It can be stored, since it gives no name back."""
    return blake2b(ascii(parts).encode(), digest_size=16).hexdigest()


class Bust(NamedTuple):
    at: int
    by: tuple[str, ...]  # the ids of those who won the chips
    level: int | None


class Sale(NamedTuple):
    kind: Literal["entry", "rebuy", "add_on"]
    at: int
    pool: int
    fee: int
    bounty: int
    chips: int
    bust: Bust | None


@dataclass
class Entrant:
    id: str
    name: str
    first_name: str
    last_name: str
    buy_ins: list[Sale]  # the entry, and then the rebuys
    add_ons: list[Sale]
    cash_adjustment: int
    points_adjustment: int
    other_points: int  # for buying in and for prizes, beside the formula's
    place: int | None = None
    prize: int | None = None

    @property
    def sales(self) -> list[Sale]:
        return [*self.buy_ins, *self.add_ons]

    @property
    def out_at(self) -> int | None:
        """None while they are still in. An earlier buy-in's bust was rebought."""
        bust = self.buy_ins[-1].bust
        return bust.at if bust else None


class Table(NamedTuple):
    number: int
    size: int
    seats: dict[int, str]  # ids, by the seat's number from 1
    locked: frozenset[int]
    button: int | None


class Terms(NamedTuple):
    """What an entry, a rebuy and an add-on cost from now on. These are a tournament's settings of the same names."""

    buy_in: int
    fee: int
    bounty: int
    starting_stack: int
    guarantee: int
    late_registration: int | None
    rebuy: dict[str, int | None] | None  # a `Purchase`, as it is stored
    add_on: dict[str, int | None] | None


class Ladder(NamedTuple):
    prizes: list[int]  # by place
    shares: list[int]  # in millionths, where every prize is a percentage
    unit: int


class Season(NamedTuple):
    name: str
    mark: str
    formula: str
    knockout_points: int
    full_credit: bool


@dataclass
class Notes:
    """Sentences for the preview, each once. A `later` one matters only if play goes on here."""

    warnings: dict[str, None] = field(default_factory=dict)
    left_out: dict[str, None] = field(default_factory=dict)
    plays_on: bool = True

    def warn(self, sentence: str, *, later: bool = False) -> None:
        if self.plays_on or not later:
            self.warnings[sentence] = None

    def leave_out(self, sentence: str, *, later: bool = False) -> None:
        if self.plays_on or not later:
            self.left_out[sentence] = None


@dataclass
class Save:
    name: str
    mark: str  # the same in every save of one event, from its start
    origin: str  # the same from its first entry, and so before its start too. A second event may share it
    currency: str
    digits: int
    stage: Stage
    started_at: int | None
    finished_at: int | None
    steps: list[Step]
    step: int  # from 1
    elapsed: int  # milliseconds of that step
    terms: Terms
    entrants: list[Entrant]  # those still in, and then by place
    tables: list[Table]
    ladder: Ladder
    fixed_rake: int
    house_money: int
    chips_added: int
    season: Season | None
    only_counts: bool  # it was played with no names, so it is read as not started
    notes: Notes

    @property
    def prize_pool(self) -> int:
        sold = sum(sale.pool for entrant in self.entrants for sale in entrant.sales)
        return max(sold - self.fixed_rake + self.house_money, self.terms.guarantee)

    @property
    def progress(self) -> list[int]:
        """Of two saves of one event, the later has the greater."""
        sales = [sale for entrant in self.entrants for sale in entrant.sales]
        latest = max((sale.bust.at if sale.bust else sale.at for sale in sales), default=0)
        return [bool(self.started_at) + bool(self.finished_at), latest, self.step, self.elapsed]
