"""Reports across events, and the close of a gaming day."""

from datetime import date
from io import BytesIO
from typing import Annotated

from django.http import FileResponse, HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router
from typing_extensions import TypedDict

from tournament import instants
from tournament.access.callers import Caller
from tournament.api.base import Encoded, caller_of, read
from tournament.api.periods import From, To, days_asked_for
from tournament.api.server import A_FILE, download
from tournament.engine import permissions
from tournament.exports import books
from tournament.inputs import Day
from tournament.live.giving_way import GivingWay
from tournament.models import Venue
from tournament.queries.gaming_days import gaming_day
from tournament.queries.snapshot import snapshot
from tournament.refusal import Missing
from tournament.views.books.day import DayView, day_view
from tournament.views.books.period import Period, PeriodView

router = Router(tags=["Books"])


def _today() -> date:
    return gaming_day(instants.now(), Venue.get())


def _period(caller: Caller, first: date | None, last: date | None) -> Period:
    drawer = None if permissions.may(caller, "read-books") else caller.key
    return Period(*days_asked_for(first, last), drawer, GivingWay().pause_the_thread)


class BooksView(TypedDict):
    """`day_ends_at` is null, which counts as midnight, until the venue has chosen."""

    today: str
    day_ends_at: int | None
    csv_separator: str
    csv_decimal: str


@read(router, "/books")
def read_books(request: HttpRequest) -> BooksView:
    """The gaming day that it is now, and the settings of the books."""
    caller_of(request, "read-money")
    venue = Venue.get()
    return {
        "today": _today().isoformat(),
        "day_ends_at": venue.day_ends_at,
        "csv_separator": venue.csv_separator,
        "csv_decimal": venue.csv_decimal,
    }


@read(router, "/books/day")
def read_day(
    request: HttpRequest, day: Annotated[Day | None, Query(description="Left out: today's")] = None
) -> DayView:
    """A gaming day's closes, any money that moved in it afterwards, and what is still to be dealt with."""
    caller_of(request, "read-books")
    with snapshot():
        return day_view(day or _today(), instants.now(), GivingWay().pause_the_thread)


@read(router, "/reports/period")
def read_period(request: HttpRequest, first: From = None, to: To = None) -> Encoded[PeriodView]:
    """The money that moved in these gaming days, and the balances at their end. A cashier gets their own drawer's."""
    caller = caller_of(request, "read-money")
    with snapshot():
        return Encoded(_period(caller, first, to).view())


@router.get("/reports/export/{name}", response=A_FILE)
def export_period(request: HttpRequest, name: str, first: From = None, to: To = None) -> FileResponse:
    """`totals`, `balances`, `events`, `days`, `cashiers`, `tenders` or `journal`, as `.csv` or `.xlsx`.

    `report.xlsx` has all but the journal.
    """
    caller = caller_of(request, "read-books" if name.startswith(("journal", "balances")) else "read-money")
    if name not in books.NAMES:
        raise Missing("no_such_export", _("There is no such download."))
    period = _period(caller, first, to)
    return download(BytesIO(books.make(name, period)), f"books-{period.first}-to-{period.last}-{name}")
