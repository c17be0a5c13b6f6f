"""Results for submission to ranking sites."""

from datetime import date
from io import BytesIO
from typing import Literal

from django.http import FileResponse, HttpRequest
from ninja import Router

from tournament.api.base import caller_of, read
from tournament.api.periods import From, To, days_asked_for
from tournament.api.reads import Number
from tournament.api.server import A_FILE, download
from tournament.exports import submission
from tournament.exports.sheets import Sheet, write
from tournament.live.giving_way import GivingWay
from tournament.models import Venue
from tournament.queries.reader import find
from tournament.queries.snapshot import snapshot
from tournament.views.players.submission import SubmissionView, Submitted, started_between, submission_view, submitted
from tournament.views.public.results import archived

router = Router(tags=["Reads"])


def _chosen(tournament: int | None, first: date | None, last: date | None, venue: Venue) -> list[Submitted]:
    first, last = days_asked_for(first, last)
    if tournament:
        events = archived().filter(pk=find(tournament).flight_of_id or tournament)
    else:
        events = started_between(first, last, venue)
    return list(submitted(events, GivingWay().pause_the_thread))


@read(router, "/submission")
def read_submission(
    request: HttpRequest, tournament: Number = None, first: From = None, to: To = None
) -> SubmissionView:
    """The finished events that paid a prize, and the winners who lack a detail that ranking sites ask for."""
    caller_of(request, "read-players")
    with snapshot():
        venue = Venue.get()
        return submission_view(_chosen(tournament, first, to, venue), venue)


@router.get("/submission/{name}", response=A_FILE)
def export_submission(
    request: HttpRequest,
    name: Literal["results.csv", "results.xlsx"],
    tournament: Number = None,
    first: From = None,
    to: To = None,
) -> FileResponse:
    """One row for each paid place."""
    caller_of(request, "read-players")
    with snapshot():
        venue = Venue.get()
        rows = list(submission.rows(_chosen(tournament, first, to, venue), venue))
    made = write(name, [Sheet("Results", submission.HEADINGS, rows)])
    return download(BytesIO(made), f"submission-{tournament or first or 'today'}-{name}")
