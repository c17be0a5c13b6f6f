"""The data for the archive and for each event's results, which the server and the static site share."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rules.play.standings import last_standing
from tournament.models import Entry, Tournament, Venue
from tournament.models.entries import public_name
from tournament.queries.pool import PrizePool, pools_of
from tournament.queries.schedule import Occurrence, with_their_days
from tournament.queries.standings import Standings
from tournament.refusal import Missing
from tournament.views.event.printouts import Context
from tournament.views.public.addresses import Live
from tournament.wording.amounts import money
from tournament.wording.times import full_day, short_day

EVENTS_A_PAGE = 50
PLACES_A_PAGE = 500
_LATEST_FIRST = ("-finished_at", "-pk")
_MOST_NAMED = 10  # of those still in at the end; a large satellite has more, and no one winner


def archived() -> QuerySet[Tournament]:
    """Returns the events that were played out, latest first. A flight's places are among its main event's."""
    played = Tournament.objects.filter(finished_at__isnull=False, cancelled=False, flight_of=None)
    return played.exclude(started_at=None).order_by(*_LATEST_FIRST)


def page_count(things: int, each: int) -> int:
    return max(1, -(-things // each))


def pager(page: int, pages: int, address: Callable[[int], str]) -> Context:
    if not 1 <= page <= pages:
        raise Missing("no_such_page", _("There is no such page."))
    return {
        "page": page,
        "pages": pages,
        "previous": page > 1 and address(page - 1),
        "next": page < pages and address(page + 1),
    }


class Archived(NamedTuple):
    one: Occurrence
    pool: PrizePool
    winners: list[str]


def archived_on(page: int) -> list[Archived]:
    ids = list(archived().values_list("pk", flat=True)[(page - 1) * EVENTS_A_PAGE :][:EVENTS_A_PAGE])
    found = with_their_days(Tournament.objects.filter(pk__in=ids).order_by(*_LATEST_FIRST))
    pools = pools_of([one.event for one in found])
    winners = _winners([one.event.pk for one in found if one.event.players_left <= _MOST_NAMED])
    return [Archived(one, pool, winners.get(one.event.pk, [])) for one, pool in zip(found, pools, strict=True)]


def _winners(tournaments: Sequence[int]) -> dict[int, list[str]]:
    left = Entry.objects.filter(tournament__in=tournaments, status__in=Entry.LIVE).order_by("pk")
    deals: dict[int, dict[int, int]] = defaultdict(dict)
    names = {}
    rows = left.values_list("tournament", "tournament__imported", "pk", "name", "anonymous", "deal")
    for tournament, imported, pk, name, anonymous, deal in rows:
        deals[tournament][pk] = 0 if imported == Tournament.RESULT else deal or 0  # as `Standings` has it
        names[pk] = public_name(pk, name, anonymous)
    return {
        tournament: [names[pk] for pk, place in last_standing(own).items() if place == 1]
        for tournament, own in deals.items()
    }


def archive_page(
    rows: Sequence[Archived], page: int, pages: int, venue: Venue, at: Live, linked: int = EVENTS_A_PAGE
) -> Context:
    """Only the first `linked` rows lead to a page of results."""
    events = [
        {
            "name": row.one.event.name,
            "day": short_day(row.one.starts_at, venue),
            "address": position < linked and at.results(row.one),
            "entries": row.pool.entries,
            "pool": money(row.pool.total, row.one.event, venue.locale) if row.pool.total else "",
            "winners": row.winners,
            "left": row.one.event.players_left,
        }
        for position, row in enumerate(rows)
    ]
    return {"events": events, **pager(page, pages, at.archive)}


class Results:
    """The places of a finished event and its flights. It calls `pause` between the steps of ranking them."""

    def __init__(self, one: Occurrence, pool: PrizePool, pause: Callable[[], None]) -> None:
        self._one = one
        self._pool = pool
        self._standings = Standings(self._pool)
        places = self._standings.places
        pause()
        self._ranked = sorted(places, key=lambda entry: (places[entry], entry))
        self.pages = page_count(len(places), PLACES_A_PAGE)

    def page(self, page: int, venue: Venue, at: Live) -> Context:
        one, places, prizes = self._one, self._standings.places, self._standings.prizes
        paging = pager(page, self.pages, lambda other: at.results(one, other))
        shown = self._ranked[(page - 1) * PLACES_A_PAGE :][:PLACES_A_PAGE]
        rows = Entry.objects.filter(pk__in=shown).values_list("pk", "name", "anonymous")
        names = {pk: public_name(pk, name, anonymous) for pk, name, anonymous in rows}
        written = {prize: money(prize, one.event, venue.locale) for prize in {prizes.get(pk) for pk in shown} if prize}
        return {
            **paging,
            "tournament": one.event,
            "day": full_day(one.starts_at, venue),
            "price": one.price,
            "pool": self._pool,
            "flights": [flight.name for flight in self._pool.flights if flight.entry_count],
            "places": [(str(places[pk]), names[pk], written.get(prizes.get(pk, 0), "")) for pk in shown],
        }
