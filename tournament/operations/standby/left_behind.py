"""What a replaced server took that the new one lacks. The list is kept as words, since it outlasts the data."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, islice
from operator import attrgetter

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from tournament import duty, instants
from tournament.languages import as_the_venue
from tournament.models import Event, Line, Reservation, StoredReply, Tournament, Venue, VenueEvent
from tournament.notes import Note
from tournament.operations.standby.link import Link
from tournament.queries.log import Stored, worded
from tournament.wording.amounts import money

KEYS_AT_ONCE = 500
_WORDED_AT_ONCE = 500


class ReceiptLeft(TypedDict):
    receipt: int | None
    amount: str  # below zero if it was paid out
    tender: str


class ActionLeft(TypedDict):
    at: str
    tournament: str | None
    who: str
    summary: str
    money: list[ReceiptLeft]
    is_a_hand: bool


class _Item(TypedDict):
    action: ActionLeft
    key: list[str] | None  # its caller and idempotency key, under which it may have been sent again


class _List(TypedDict):
    term: int
    items: list[_Item]
    sent_again: int


_Keys = dict[tuple[str, str, int], list[str]]
_NOTE = Note[_List]("left-behind")
_unsaved: _List | None = None  # the disk may be full


def _current() -> _List | None:
    return _unsaved or _NOTE.read_if_changed()


def is_listed() -> bool:
    found = _current()
    return bool(found and found["term"] == duty.latest_term() and duty.standing()["notice"])


def actions() -> list[ActionLeft]:
    """Returns money first, and hands last."""
    found = _current()
    listed = [item["action"] for item in found["items"]] if found else []
    return sorted(listed, key=lambda action: (not action["money"], action["is_a_hand"], action["at"]))


def count() -> int:
    """Hands are left out, since setting a table's blinds makes up for any number of them."""
    found = _current()
    return sum(not item["action"]["is_a_hand"] for item in found["items"]) if found else 0


def sent_again() -> int:
    found = _current()
    return found["sent_again"] if found else 0


def bring_up_to_date(new_server: Link | None) -> None:
    """Makes the list once the notice has come, and strikes off what has since been sent to the new server."""
    told = duty.read(duty.standing()["notice"] or "")
    if told and duty.current() == "replaced" and not is_listed():
        earlier = _current()  # of a take-over before, and never cleared
        with as_the_venue():
            items = [*(earlier["items"] if earlier else []), *_items(told["marks"])]
        _keep({"term": told["term"], "items": items, "sent_again": 0})
    found = _current()
    if found is None or new_server is None:
        return
    keys = [item["key"] for item in found["items"] if item["key"]]
    there: set[tuple[str, ...]] = set()
    for first in range(0, len(keys), KEYS_AT_ONCE):
        there.update(map(tuple, new_server.post("/standby/keys", {"keys": keys[first : first + KEYS_AT_ONCE]})["keys"]))
    if there and found == _current():
        left = [item for item in found["items"] if tuple(item["key"] or ()) not in there]
        _keep(found | {"items": left, "sent_again": found["sent_again"] + len(found["items"]) - len(left)})


def clear() -> None:
    if found := _current():
        _keep(found | {"items": []})


def forget() -> None:
    global _unsaved
    _unsaved = None
    _NOTE.remove()


def _keep(new: _List) -> None:
    global _unsaved
    _unsaved = new
    with suppress(OSError):
        save()


def save() -> None:
    global _unsaved
    if _unsaved:
        _NOTE.write(_unsaved)
        _unsaved = None


def _items(marks: duty.Marks) -> Iterator[_Item]:
    events = Event.objects.filter(Q(pk__gt=marks["event"]) | Q(pk__in=marks["missing"])).defer("changes")
    keys = _keys_of_the_latest(events.count())
    for pk, own in groupby(events.order_by("tournament", "version").iterator(), attrgetter("tournament_id")):
        tournament = Tournament.objects.get(pk=pk)
        while some := list(islice(own, _WORDED_AT_ONCE)):
            yield from _of_a_tournament(tournament, some, keys)
    yield from _of_the_venue(VenueEvent.objects.filter(pk__gt=marks["venue_event"]).order_by("pk"))
    reserved = Reservation.objects.filter(pk__gt=marks["reservation"], state__in=("waiting", "held"), entry=None)
    for at, event, name in reserved.order_by("pk").values_list("made_at", "tournament__name", "name"):
        yield {"action": _action(at, event, name, _("Reserved a place.")), "key": None}


def _keys_of_the_latest(count: int) -> _Keys:
    """Returns keys by caller, epoch and version. A reply names no tournament, so one that fits two is left out."""
    found = defaultdict(list)
    latest = StoredReply.objects.order_by("-pk").values_list("caller", "key", "reply")[: 2 * count + 1000]
    for caller, key, reply in latest.iterator():
        found[caller, reply.get("epoch"), reply.get("version")].append([caller, key])
    return {event: keys[0] for event, keys in found.items() if len(keys) == 1}


def _of_a_tournament(tournament: Tournament, events: list[Event], keys: _Keys) -> Iterator[_Item]:
    locale = Venue.get().locale
    paid: dict[int, list[ReceiptLeft]] = defaultdict(list)
    lines = Line.objects.filter(tournament=tournament, version__range=(events[0].version, events[-1].version))
    for line in lines.order_by("pk"):
        if line.amount or line.receipt:
            amount = money(line.amount, tournament, locale)
            paid[line.version].append({"receipt": line.receipt, "amount": amount, "tender": line.tender})
    alike = Tournament.objects.filter(epoch=tournament.epoch).exclude(pk=tournament.pk)  # since an earlier take-over
    twins = Event.objects.filter(tournament__in=alike, version__in=[event.version for event in events])
    elsewhere = set(twins.values_list("caller", "version"))
    stored = [Stored(event.caller, event.who, event.device, event.facts, event.summary) for event in events]
    for event, words in zip(events, worded(stored, tournament), strict=True):
        action = _action(event.at, tournament.name, words.who, words.summary)
        action |= {"money": paid[event.version], "is_a_hand": event.command == "deal"}
        key = keys.get((event.caller, tournament.epoch, event.version))
        yield {"action": action, "key": None if (event.caller, event.version) in elsewhere else key}


def _of_the_venue(found: QuerySet[VenueEvent]) -> Iterator[_Item]:
    events = list(found.exclude(command="note-standby"))
    stored = [Stored(event.caller, event.who, event.device, event.facts) for event in events]
    for event, words in zip(events, worded(stored, None), strict=True):
        yield {"action": _action(event.at, None, words.who, words.summary), "key": None}


def _action(at: int, tournament: str | None, who: str, summary: str) -> ActionLeft:
    return {
        "at": instants.iso(at),
        "tournament": tournament,
        "who": who,
        "summary": summary,
        "money": [],
        "is_a_hand": False,
    }
