"""The core replies, as the OpenAPI description shows them. Replies may carry more."""

from typing import Any, NotRequired

from typing_extensions import TypedDict

from tournament.queries.reader import OrderView

Json = dict[str, Any]


class ReasonView(TypedDict):
    kind: str
    seats: list[int]
    text: str


class HandView(TypedDict):
    button: int
    small_blind_seat: int | None
    small_blinds: list[int]
    big_blinds: list[int]
    dealt_in: list[int]
    reasons: list[ReasonView]


class SeatView(TypedDict):
    seat: int
    entry: int
    name: str
    state: str
    since: NotRequired[str]
    locked: NotRequired[bool]
    absent: NotRequired[bool]
    penalty: NotRequired[int]
    last_penalty_hand: NotRequired[bool]
    stack: NotRequired[int]
    counted: NotRequired[bool]
    bounty: NotRequired[int]


class TableView(TypedDict):
    number: int
    size: int
    blocked: list[int]
    section: str
    hand: int
    seats: list[SeatView]
    last: HandView | None
    next: HandView | None
    planned: HandView | None
    tablet: bool
    tracked_until: int | None
    halted: bool
    round_done: int | None
    round_all_in: int | None
    hands_to_play: int | None


class ClockView(TypedDict):
    step: int
    level: int
    running: bool
    remaining_ms: int
    played_ms: int
    as_of: str


class StateView(TypedDict):
    id: int
    name: str
    status: str
    epoch: str
    version: int
    players_left: int
    prize_pool: int
    round: int | None
    clock: ClockView
    tables: list[TableView]
    orders: list[OrderView]


class EntryView(TypedDict):
    id: int
    name: str
    status: str
    stack: int | None
    place: int | None
    prize: int | None
    player: int
    card: str | None
    table: int | None
    seat: int | None
    out_kind: str | None
    out_at: str | None
    replaced: bool
    rebuys: int
    add_ons: int
    bounty: int
    bounty_won: int
    confirmed: bool
    paid: int
    owed: int


class EntriesView(TypedDict):
    entries: list[EntryView]


class RefusalView(TypedDict):
    code: str
    detail: str
