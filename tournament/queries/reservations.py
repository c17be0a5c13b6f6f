"""An event's reservations as they stand now, and whether it takes more."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal, cast

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from rules.play.reservations import Claim, Terms, in_line, moved_on
from tournament.models import Entry, Reservation, Tournament
from tournament.models.access import fingerprint
from tournament.refusal import Missing, Refusal

MOST_WAITING = 200
DAYS_AHEAD = 14  # for a weekly event: reserving opens its day, which then no longer follows the template
WITHDRAWN = ("cancelled", "cleared")
_CODE = re.compile(r"(?:https?\W.*\W)?([A-Z]{3})[- ]?(\d{4})", re.IGNORECASE | re.ASCII)

State = Literal["held", "waiting", "expired", "paid", "cancelled", "cleared", "closed", "event_cancelled"]


def terms_of(fields: Mapping[str, Any]) -> Terms:
    """Reads a tournament's fields, as they are or as they were."""
    start = fields["starts_at"]
    return Terms(fields["reservations"] or 0, start and start - fields["reservations_expire"] * 60_000)


def why_not(event: Tournament, now: int) -> Refusal | None:
    """Returns the reason that the event takes no reservation now, if there is one. It may be an unopened day."""
    terms = terms_of(vars(event))
    if not terms.places or terms.deadline is None:
        return Refusal("no_reservations", _("This event takes no reservations."))
    if event.cancelled:
        return Refusal("cancelled", _("The tournament was cancelled."))
    if now >= terms.deadline or not event.takes_entries(now):
        return Refusal("reservations_closed", _("Reservations have closed. Ask at the desk."))
    if event.pk is None and (event.starts_at or 0) > now + DAYS_AHEAD * 86_400_000:
        return Refusal("too_early", _("Reservations open %(days)d days before the start.") % {"days": DAYS_AHEAD})
    return None


def by_secret(secret: str) -> Reservation | None:
    return Reservation.objects.filter(fingerprint=fingerprint(secret)).select_related("tournament").first()


def by_code(typed: str) -> Reservation | None:
    """Takes the code in either case and with or without its dash, or the whole address that a scanner has typed."""
    found = _CODE.fullmatch(typed.strip())
    code = found and "-".join(found.groups()).upper()
    return Reservation.objects.filter(code=code).select_related("tournament").first() if code else None


def no_such_reservation() -> Missing:
    sentence = _("There is no such reservation. Its event may have been taken off the schedule.")
    return Missing("no_such_reservation", sentence)


def standing(tournament: Tournament) -> QuerySet[Reservation]:
    return Reservation.objects.filter(~Q(state__in=WITHDRAWN), tournament=tournament)


class ReservationList:
    """The stored list, moved on to now. `claims` is by reservation, and leaves out the withdrawn."""

    def __init__(self, tournament: Tournament, now: int, terms: Terms | None = None) -> None:
        self.tournament = tournament
        self.now = now
        self.terms = terms or terms_of(vars(tournament))
        self.stored: dict[int, Claim] = {}
        self.paid_with: dict[int, int] = {}  # the reservation of each entry
        rows = standing(tournament).values_list("pk", "state", "held_at", "entry", "entry__status")
        for pk, state, held_at, entry, status in rows:
            self.stored[pk] = Claim(cast("Any", state), held_at, status not in (None, Entry.CANCELLED))
            if self.stored[pk].paid:
                self.paid_with[entry] = pk
        self.claims = moved_on(self.stored, self.terms, now)

    @property
    def free(self) -> int:
        return max(0, self.terms.places - sum(claim.takes_a_place for claim in self.claims.values()))

    @cached_property
    def line(self) -> dict[int, int]:
        """The place of each on the waiting list, from 1."""
        return {pk: place for place, pk in enumerate(in_line(self.claims), 1)}

    @cached_property
    def _takes_entries(self) -> bool:
        return self.tournament.takes_entries(self.now)

    def state_of(self, reservation: Reservation) -> State:
        claim = self.claims.get(reservation.pk)
        if claim is None:
            return cast("State", reservation.state)
        if self.tournament.cancelled:
            return "event_cancelled"
        if claim.paid:
            return "paid"
        return claim.state if claim.state == "expired" or self._takes_entries else "closed"
