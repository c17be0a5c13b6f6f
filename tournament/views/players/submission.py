"""The paid places of finished events, with what a ranking site asks for and what is missing."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import Literal, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from tables.batches import batches
from tournament import instants
from tournament.models import Entry, Player, Profile, Tournament, Venue
from tournament.queries.gaming_days import gaming_span
from tournament.queries.pool import PrizePool, pools_of
from tournament.queries.standings import Standings
from tournament.refusal import Refusal
from tournament.views.public.results import archived

_MOST_EVENTS = 500
_MOST_LISTED = 500  # players

Gap = Literal["first_name", "last_name", "country", "consent"]


class Paid(NamedTuple):
    place: int
    prize: int
    entry: Entry
    profile: Profile

    @property
    def gaps(self) -> list[Gap]:
        """Someone anonymous lacks consent, and nothing else of theirs is sent."""
        if self.entry.anonymous:
            return ["consent"]
        needed: list[Gap] = ["first_name", "last_name", "country"]
        return [detail for detail in needed if not getattr(self.profile, detail)]


class Submitted(NamedTuple):
    pool: PrizePool
    places: list[Paid]


class SubmittedEventView(TypedDict):
    id: int
    name: str
    started_at: str
    places: int
    incomplete: int


class IncompleteView(TypedDict):
    player: int
    name: str
    missing: list[Gap]


class SubmissionView(TypedDict):
    """`players` has the first 500 of the `incomplete` people who lack a detail."""

    venue: str
    city: str
    country: str
    events: list[SubmittedEventView]
    incomplete: int
    players: list[IncompleteView]


def started_between(first: date, last: date, venue: Venue) -> QuerySet[Tournament]:
    start, end = gaming_span(first, last, venue)
    return archived().filter(started_at__gte=start, started_at__lt=end)


def submitted(events: QuerySet[Tournament], pause: Callable[[], None]) -> Iterator[Submitted]:
    """Yields the events that paid a prize, earliest first."""
    found = list(events.reverse()[: _MOST_EVENTS + 1])
    if len(found) > _MOST_EVENTS:
        raise Refusal("too_many_events", _("Choose a period of up to %(most)d events.") % {"most": _MOST_EVENTS})
    for pool in pools_of(found):
        pause()
        if places := _paid(pool):
            yield Submitted(pool, places)


def _paid(pool: PrizePool) -> list[Paid]:
    standings = Standings(pool)
    paid = []
    for batch in batches([entry for entry in standings.prizes if entry in standings.places]):
        entries = Entry.objects.filter(pk__in=batch)
        profiles = {one.pk: one for one in Profile.objects.filter(player__in=entries.values("player"))}
        for entry in entries:
            profile = profiles.get(entry.player_id) or Profile()
            paid.append(Paid(standings.places[entry.pk], standings.prizes[entry.pk], entry, profile))
    return sorted(paid, key=lambda one: (one.place, one.entry.pk))


def submission_view(events: Sequence[Submitted], venue: Venue) -> SubmissionView:
    lacking = {one.entry.player_id: one for event in events for one in event.places if one.gaps}
    for batch in batches([player for player, one in lacking.items() if one.entry.anonymous]):
        for erased in Player.objects.filter(pk__in=batch, erased_at__isnull=False).values_list("pk", flat=True):
            del lacking[erased]  # their record takes no details
    return {
        "venue": venue.name,
        "city": venue.city,
        "country": venue.country,
        "events": [
            {
                "id": pool.main.pk,
                "name": pool.main.name,
                "started_at": instants.iso(pool.main.started_at or 0),
                "places": len(places),
                "incomplete": sum(bool(one.gaps) for one in places),
            }
            for pool, places in events
        ],
        "incomplete": len(lacking),
        "players": [
            {"player": player, "name": one.entry.name, "missing": one.gaps}
            for player, one in list(lacking.items())[:_MOST_LISTED]
        ],
    }
