"""The types of what the sockets send, and the one serialiser for them."""

from typing import Literal, NotRequired

import orjson
from typing_extensions import TypedDict

from tournament.views.event.board import BoardView
from tournament.views.event.directory import PublicEntryView
from tournament.views.event.floor import FloorView
from tournament.views.event.phone import PhoneView
from tournament.views.event.search import NameView
from tournament.views.event.seat_map import PublicTableView, SeatsView
from tournament.views.event.tables import TabletView, TableView

MessageKind = Literal["snapshot", "update", "heartbeat"]


class SocketMessage(TypedDict):
    """What every socket sends. `data` is the socket's view or an update to it, and a heartbeat has none."""

    type: MessageKind
    epoch: str
    version: int
    build: str
    alerts: NotRequired[dict[str, int]]
    dressing: NotRequired[str]
    server_time: str
    data: NotRequired[object]


class FloorChanges(TypedDict):
    tables: list[TableView]
    closed: list[int]
    entries: NotRequired[list[NameView]]


class FloorUpdate(FloorView, FloorChanges):
    """The floor's view, with the tables that changed or closed and the entries that changed."""


class SeatsUpdate(SeatsView):
    """The seat map's view, with the tables that changed or closed."""

    tables: list[PublicTableView]
    closed: list[int]


SOCKET_TYPES = (
    SocketMessage,
    FloorView,
    FloorUpdate,
    SeatsView,
    SeatsUpdate,
    BoardView,
    TabletView,
    PhoneView,
    PublicEntryView,
)


def serialised(data: object) -> bytes:
    return bytes(memoryview(orjson.dumps(data)))  # a copy, since the original holds on to a buffer of kilobytes


def message_text(message: SocketMessage, data: bytes | None) -> str:
    """Returns a message as JSON. Its data comes serialised, so that a crowd's many messages share that work."""
    return orjson.dumps(message if data is None else {**message, "data": orjson.Fragment(data)}).decode()
