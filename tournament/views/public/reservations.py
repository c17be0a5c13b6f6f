"""Reservations, as their holder sees one and as the desk sees all."""

from django.db.models import Q
from typing_extensions import TypedDict

from tournament import instants
from tournament.models import Reservation, Tournament
from tournament.models.entries import folded
from tournament.queries.reservations import ReservationList, State, by_code, by_secret, no_such_reservation, standing
from tournament.queries.snapshot import snapshot

_FOUND = 20


class ReservationView(TypedDict):
    """`closed` is one that stood when registration closed. Only a paid one has an `entry`."""

    code: str
    name: str
    state: State
    held_until: str | None
    waiting_place: int | None
    entry: int | None
    tournament: int
    tournament_name: str
    starts_at: str | None


class DeskReservationView(ReservationView):
    id: int
    made_at: str


class ReservationsView(TypedDict):
    places: int
    reservations: list[DeskReservationView]


def _view(reservation: Reservation, among: ReservationList) -> ReservationView:
    event, state, claim = among.tournament, among.state_of(reservation), among.claims.get(reservation.pk)
    until = among.terms.end_of_hold(claim.held_at) if claim and state == "held" else None
    return {
        "code": reservation.code,
        "name": reservation.name,
        "state": state,
        "held_until": None if until is None else instants.iso(until),
        "waiting_place": among.line[reservation.pk] if state == "waiting" else None,
        "entry": reservation.entry_id if claim and claim.paid else None,
        "tournament": event.pk,
        "tournament_name": event.name,
        "starts_at": None if event.starts_at is None else instants.iso(event.starts_at),
    }


def _for_the_desk(reservation: Reservation, among: ReservationList) -> DeskReservationView:
    return {**_view(reservation, among), "id": reservation.pk, "made_at": instants.iso(reservation.made_at)}


def own_reservation(secret: str) -> ReservationView:
    with snapshot():
        if reservation := by_secret(secret):
            return _view(reservation, ReservationList(reservation.tournament, instants.now()))
    raise no_such_reservation()


def reservations_of(tournament: Tournament, now: int) -> ReservationsView:
    among = ReservationList(tournament, now)
    rows = standing(tournament).order_by("pk")
    return {"places": among.terms.places, "reservations": [_for_the_desk(row, among) for row in rows]}


def found_at_the_desk(typed: str, name: str, tournament: int | None) -> list[DeskReservationView]:
    """Returns the one with that code, in any event. Or else this event's unpaid ones with every word of `name`."""
    with snapshot():
        if scanned := by_code(typed):
            return [_for_the_desk(scanned, ReservationList(scanned.tournament, instants.now()))]
        words = [Q(folded__contains=word) for word in folded(name).split()[:6]]
        named = Reservation.objects.filter(*words, tournament=tournament)
        if not (words and tournament and named.exists()):
            return []
        among = ReservationList(Tournament.objects.get(pk=tournament), instants.now())
        unpaid = {pk for pk, claim in among.claims.items() if not claim.paid}
        return [_for_the_desk(row, among) for row in named.order_by("pk") if row.pk in unpaid][:_FOUND]
