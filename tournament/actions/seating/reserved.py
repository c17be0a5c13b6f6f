"""Using up reservations as their entries are sold."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournament.engine.context import TournamentChanges
from tournament.engine.reservation_changes import ReservationChanges
from tournament.models import Entry
from tournament.queries.reservations import by_code
from tournament.refusal import Missing, Refusal


def use_reservations(changes: TournamentChanges, sold: Sequence[tuple[str, Entry]]) -> None:
    """Takes each code with its new entry. One that waits or has expired will do, since the desk may sell to anyone."""
    if not sold:
        return
    reservations = ReservationChanges(changes)
    for code, entry in sold:
        reservation = by_code(code)
        if reservation is None:
            raise Missing("no_such_reservation", _("There is no reservation %(code)s.") % {"code": code})
        which = {"code": reservation.code, "name": reservation.tournament.name}
        if reservation.tournament_id != changes.tournament.pk:
            raise Refusal("other_tournament", _("Reservation %(code)s is for another event: %(name)s.") % which)
        claim = reservations.claims.get(reservation.pk)
        if claim is None:
            raise Refusal("reservation_withdrawn", _("Reservation %(code)s has been cancelled or cleared.") % which)
        if claim.paid:
            raise Refusal("reservation_used", _("Reservation %(code)s has been paid already.") % which)
        reservations.pay(reservation.pk, entry)
    reservations.save()
