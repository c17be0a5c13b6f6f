"""Reservations. These are the only routes by which the public changes anything."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Path, Router

from tournament.access import throttle
from tournament.access.callers import the_server
from tournament.actions.reservations.reserving import Reserve, already_paid
from tournament.api.base import REFUSALS, address, caller_of, read, refuse, reply
from tournament.api.reads import looking_at
from tournament.engine.runner import perform, run
from tournament.queries.reservations import WITHDRAWN, by_secret
from tournament.refusal import Malformed, RefusalView, TooOften
from tournament.views.public.reservations import ReservationsView, ReservationView, own_reservation, reservations_of

public = Router(tags=["Public"], auth=None)
router = Router(tags=["Reads"])

_Secret = Annotated[str, Path(max_length=64)]
_REPLIES = {200: ReservationView, 429: RefusalView, **REFUSALS}


@public.post("/reservations", response=_REPLIES)
def reserve(request: HttpRequest, body: Reserve) -> HttpResponse:
    """Holds a place, or joins the waiting list. A `secret` that is in use replies with its reservation."""
    if request.content_type != "application/json":  # or another site's form could make its visitors reserve
        raise Malformed("malformed", _("Send the body as application/json."))
    if not by_secret(body.secret):
        if wait := throttle.wait_to_reserve(address(request)):
            sentence = _("Too many reservations have been made just now. Try again later, or ask at the desk.")
            response = refuse(TooOften("too_often", sentence))
            response["Retry-After"] = str(wait)
            return response
        run("reserve", the_server("Reservations"), body)
    return reply(own_reservation(body.secret))


@read(public, "/reservations/{secret}")
def read_reservation(request: HttpRequest, secret: _Secret) -> ReservationView:
    return own_reservation(secret)


@public.post("/reservations/{secret}/cancel", response=_REPLIES)
def cancel_reservation(request: HttpRequest, secret: _Secret) -> HttpResponse:
    """Gives up an unpaid reservation. Asking again changes nothing."""
    mine = own_reservation(secret)  # so that each reservation takes the write lock once, and needs no other limit
    if mine["entry"]:
        raise already_paid()
    if mine["state"] not in WITHDRAWN:
        perform("cancel-reservation", the_server("Reservations"), secret=secret)
    return reply(own_reservation(secret))


@read(router, "/tournaments/{int:id}/reservations")
def read_reservations(request: HttpRequest, id: int) -> ReservationsView:
    """All but the cancelled and the cleared, in the order that they were made."""
    caller_of(request, "read-players")
    with looking_at(id) as reader:
        return reservations_of(reader.tournament, reader.now)
