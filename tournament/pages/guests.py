"""The schedule, the results and a guest's reservation. The server draws these, so that they read without a script."""

from collections.abc import Iterator
from datetime import date, timedelta

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from pydantic import TypeAdapter, ValidationError

from tournament import instants
from tournament.inputs import Day
from tournament.live.giving_way import GivingWay
from tournament.models import Venue
from tournament.pages.context import screen
from tournament.pages.public import qr
from tournament.queries.one_event import occurrence_of, occurrence_on
from tournament.queries.pool import PrizePool
from tournament.queries.schedule import Occurrence, occurrences
from tournament.queries.snapshot import snapshot
from tournament.views.event.printouts import Context
from tournament.views.public import results, schedule
from tournament.views.public.addresses import Live
from tournament.views.public.reservations import own_reservation
from tournament.views.venue import links
from tournament.wording.times import day_and_time

_DAYS = 14  # on one page
_DAY: TypeAdapter[date] = TypeAdapter(Day)
_AT = Live()


class _Paced(list[object]):
    """A list that gives way to play between its rows, as a template draws them."""

    def __iter__(self) -> Iterator[object]:
        pause = GivingWay().pause_the_thread
        for row in super().__iter__():
            pause()
            yield row


def paced(context: Context) -> Context:
    lists = {name: _Paced(value) for name, value in context.items() if isinstance(value, list)}
    return {"at": _AT, **context, **lists}


def _day(text: str) -> date:
    try:
        return _DAY.validate_python(text)
    except ValidationError as error:
        raise Http404 from error


def page_asked_for(request: HttpRequest) -> int:
    text = request.GET.get("page", "1")
    if not (text.isascii() and text.isdecimal() and len(text) < 7 and int(text)):
        raise Http404
    return int(text)


@never_cache
def schedule_page(request: HttpRequest, template: str = "public/schedule.html") -> HttpResponse:
    with snapshot():
        venue, now = Venue.get(), instants.now()
        today = instants.day_of(now, venue.zone)
        first = max(today, _day(request.GET["from"])) if "from" in request.GET else today
        last = first + timedelta(days=_DAYS - 1)
        events = schedule.coming(venue, now, _DAYS) if first == today else occurrences(first, last, venue.zone)
        paging = {
            "previous": first > today and f"{_AT.schedule}?from={first - timedelta(days=_DAYS)}",
            "next": schedule.goes_on_after(last, venue) and f"{_AT.schedule}?from={last + timedelta(days=1)}",
        }
    return render(request, template, paced({**paging, **schedule.schedule_page(events, venue, now, _AT)}))


@xframe_options_exempt
@csp_replace({"frame-ancestors": None})  # not "*", which would refuse a web designer's draft in a local file
def embedded_schedule(request: HttpRequest) -> HttpResponse:
    """The one page that other sites may frame. It has no control, and its links open a tab of their own."""
    return schedule_page(request, "public/embed.html")


def schedule_code(request: HttpRequest) -> HttpResponse:
    return qr(links.public_url(request) + _AT.schedule)


def details(request: HttpRequest, id: int) -> HttpResponse:
    with snapshot():
        return _details(request, occurrence_of(id))


def weekly_details(request: HttpRequest, weekly: int, day: str) -> HttpResponse:
    with snapshot():
        one = occurrence_on(weekly, _day(day))
        return redirect(_AT.details(one)) if one.event.pk else _details(request, one)


def _details(request: HttpRequest, one: Occurrence) -> HttpResponse:
    context = paced(schedule.details_page(one, Venue.get(), instants.now(), _AT))
    if not context["reserving"]:
        return never_cache(render)(request, "public/details.html", context)
    # A weekly day goes by its day even once it is opened, so that a phone finds the reservation that opened it.
    event = {"schedule": one.schedule, "day": str(one.day)} if one.schedule else {"tournament": one.event.pk}
    return screen(request, "public/details.html", {"event": event}, posts=False, **context)


@never_cache
def archive(request: HttpRequest) -> HttpResponse:
    page = page_asked_for(request)
    with snapshot():
        pages = results.page_count(results.archived().count(), results.EVENTS_A_PAGE)
        context = results.archive_page(results.archived_on(page), page, pages, Venue.get(), _AT)
    return render(request, "public/archive.html", paced(context))


@never_cache
def results_page(request: HttpRequest, id: int) -> HttpResponse:
    """An event that has no results yet, or never will, leads to the page that says how it stands."""
    with snapshot():
        one = occurrence_of(id)
        if one.event.cancelled or one.event.status == "registering":
            return redirect(_AT.details(one))
        main = occurrence_of(one.event.flight_of_id) if one.event.flight_of_id else one
        if main.event.status != "finished":
            return redirect(f"/t/{id}")
        if main is not one:
            return redirect(_AT.results(main))
        ranked = results.Results(one, PrizePool(one.event), GivingWay().pause_the_thread)
        context = ranked.page(page_asked_for(request), Venue.get(), _AT)
    return render(request, "public/results.html", paced(context))


def reservation(request: HttpRequest, secret: str) -> HttpResponse:
    mine = own_reservation(secret)
    one, venue = occurrence_of(mine["tournament"]), Venue.get()
    until = mine["held_until"] and day_and_time(instants.of_iso(mine["held_until"]), venue)
    response = screen(
        request,
        "public/reservation.html",
        {"secret": secret, "reservation": mine},
        posts=False,
        at=_AT,
        mine=mine,
        until=until,
        starts=one.event.starts_at and day_and_time(one.starts_at, venue),
        price=one.price,
        tournament=one.event,
    )
    response["X-Robots-Tag"] = "noindex"
    return response


def reservation_code(request: HttpRequest, secret: str) -> HttpResponse:
    """It leads staff to the desk. It does not hold the secret, so whoever sees it cannot cancel."""
    return qr(f"{links.staff_url(request)}/desk/{own_reservation(secret)['code']}")
