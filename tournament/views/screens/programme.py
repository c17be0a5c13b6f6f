"""Which events a television shows. It follows from the time and from how the events stand, so nobody has to switch."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from tournament import instants
from tournament.models import Event, Television, Tournament, Venue
from tournament.queries.schedule import occurrences
from tournament.views.screens.messages import FINAL_SCREEN_LASTS

_HOUR = 3_600_000
_SHOWN_AHEAD = _HOUR // 2
_SEATS_SHOWN_AHEAD = 3 * _HOUR
_LATE_BY = 2 * _HOUR  # an event that nobody has entered or started by then is not taking place
_FORGOTTEN_AFTER = 12 * _HOUR  # with no command, so that an event which nobody ended does not stay for ever


class _Standing(NamedTuple):
    pk: int
    room: int | None
    starts_at: int | None
    started_at: int | None
    finished_at: int | None
    cancelled: bool
    seating_open: bool
    playing: int
    bagged: int
    flown: bool  # it is a main event, with flights
    touched_at: int


class Programme:
    """The venue's events as they stand at one instant. Its queries do not grow with their number."""

    def __init__(self, now: int) -> None:
        self._now = now
        self._scheduled: set[int | None] | None = None
        latest = Event.objects.filter(tournament=OuterRef("pk"), version=OuterRef("version")).values("at")
        rows = (
            Tournament.objects.filter(Q(finished_at=None) | Q(finished_at__gt=now - FINAL_SCREEN_LASTS))
            .annotate(
                flown=Exists(Tournament.objects.filter(flight_of=OuterRef("pk"))),
                touched_at=Coalesce(Subquery(latest), "created_at"),
            )
            .values_list(*_Standing._fields)
        )
        self._events = sorted(map(_Standing._make, rows), key=lambda event: event.pk)

    def chosen_for(self, television: Television) -> int | None:
        """Returns the event that the floor chose, until its final screen has had its time."""
        return next((event.pk for event in self._events if event.pk == television.tournament_id), None)

    def on(self, television: Television) -> list[int]:
        """Returns the events that share a television now. With none, it shows the schedule."""
        if chosen := self.chosen_for(television):
            return [chosen]
        own = [event for event in self._events if television.room_id in (None, event.room) and not event.cancelled]
        if current := [event.pk for event in own if self._is_current(event)]:
            return current
        # With no date, nothing says whether an event is tonight's. An empty one may be only a weekly event's pattern.
        undated = [event for event in own if self._waits_undated(event)]
        return [event.pk for event in undated if event.playing or not self._has_a_schedule(television.room_id)]

    def _is_current(self, event: _Standing) -> bool:
        if event.finished_at is not None:
            return event.started_at is not None
        if event.started_at is not None:
            return self._is_tended(event) and bool(event.playing or not event.bagged)
        if event.starts_at is None:
            return False
        seated = event.seating_open and event.playing
        if self._now < event.starts_at:
            return event.starts_at - self._now <= (_SEATS_SHOWN_AHEAD if seated else _SHOWN_AHEAD)
        return self._now - event.starts_at < _LATE_BY or bool(seated and self._is_tended(event))

    def _waits_undated(self, event: _Standing) -> bool:
        begun = event.starts_at or event.started_at or event.finished_at
        return not begun and self._is_tended(event) and bool(event.playing or not event.flown)

    def _is_tended(self, event: _Standing) -> bool:
        return self._now - event.touched_at < _FORGOTTEN_AFTER

    def _has_a_schedule(self, room: int | None) -> bool:
        if self._scheduled is None:
            self._scheduled = rooms_with_a_schedule(self._now)
        return bool(self._scheduled) if room is None else room in self._scheduled


def rooms_with_a_schedule(now: int) -> set[int | None]:
    """Returns the rooms of the events that start in the coming week. None stands for an event with no room."""
    zone = Venue.get().zone
    today = instants.day_of(now, zone)
    week = occurrences(today, today + timedelta(days=7), zone)
    return {one.event.room_id for one in week if one.starts_at > now and one.event.finished_at is None}
