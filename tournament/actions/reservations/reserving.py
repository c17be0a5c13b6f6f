"""What a guest does to a reservation. Neither command reads the player file, so neither can tell who is in it."""

import secrets
from typing import Annotated, Self

from django.utils.translation import gettext as _
from pydantic import Field, field_validator, model_validator

from tournament.access.roles import DIRECTOR
from tournament.actions.shared.weekly import open_day
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext, TournamentChanges
from tournament.engine.registry import InLog, venue_command
from tournament.engine.reservation_changes import ReservationChanges
from tournament.inputs import Day, Id, Name
from tournament.models import Reservation
from tournament.models.access import fingerprint
from tournament.models.entries import folded
from tournament.queries.one_event import occurrence_on
from tournament.queries.reservations import MOST_WAITING, WITHDRAWN, by_secret, no_such_reservation, why_not
from tournament.refusal import Refusal

_WITHDRAWN_KEPT = 1000  # for each event, so that reserving and cancelling without end cannot fill the disk


class WithSecret(Body):
    secret: Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{22,64}$")] = Field(
        description="Random, and made by the sender. It is the reservation's address, so sending it again is a retry"
    )


class Reserve(WithSecret):
    name: Name
    tournament: Id | None = None
    schedule: Id | None = Field(None, description="With `day`, in place of `tournament`")
    day: Day | None = None

    @field_validator("name")
    @classmethod
    def _is_a_name(cls, name: str) -> str:
        if not any(letter.isalpha() for letter in name):
            raise ValueError(_("Write the name that is on your ID"))
        return name

    @model_validator(mode="after")
    def _names_one_event(self) -> Self:
        if not (self.tournament is None) == (self.schedule is not None) == (self.day is not None):
            raise ValueError(_("Give a tournament, or a weekly event and its day"))
        return self


@venue_command("reserve", DIRECTOR, None, in_log=InLog.NOWHERE)
def reserve(context: CommandContext, body: Reserve) -> None:
    """Holds a place, or joins the waiting list."""
    if by_secret(body.secret):
        return
    changes = _event(context, body)
    if refusal := why_not(changes.tournament, context.now):
        raise refusal
    reservations = ReservationChanges(changes)
    if len(reservations.line) >= MOST_WAITING:
        raise Refusal("waiting_list_full", _("The waiting list is full. Ask at the desk."))
    of_the_event = Reservation.objects.filter(tournament=changes.tournament)
    withdrawn = of_the_event.filter(state__in=WITHDRAWN).order_by("-pk")
    Reservation.objects.filter(pk__in=withdrawn.values("pk")[_WITHDRAWN_KEPT:]).delete()
    new = Reservation.objects.create(
        tournament=changes.tournament,
        fingerprint=fingerprint(body.secret),
        code=_new_code(),
        name=body.name,
        folded=folded(body.name),
        made_at=context.now,
    )
    reservations.add(new)
    reservations.save()


def _event(context: CommandContext, body: Reserve) -> TournamentChanges:
    if body.schedule and body.day:
        if refusal := why_not(occurrence_on(body.schedule, body.day).event, context.now):
            raise refusal
        return open_day(context, body.schedule, body.day)
    return context.on(body.tournament or 0)


def _new_code() -> str:
    """It always has digits, so that the desk never takes a mistyped one for a name, and no vowels to spell words."""
    while True:
        letters = "".join(secrets.choice("BCDFGHJMNPQRSTVWXZ") for _each in range(3))
        code = f"{letters}-{secrets.randbelow(9000) + 1000}"
        if not Reservation.objects.filter(code=code).exists():
            return code


@venue_command("cancel-reservation", DIRECTOR, None, in_log=InLog.NOWHERE)
def cancel(context: CommandContext, body: WithSecret) -> None:
    """Gives up a place, or leaves the waiting list."""
    reservation = by_secret(body.secret)
    if reservation is None:
        raise no_such_reservation()
    reservations = ReservationChanges(context.on(reservation.tournament_id))
    if claim := reservations.claims.get(reservation.pk):
        if claim.paid:
            raise already_paid()
        reservations.withdraw([reservation.pk], "cancelled")
        reservations.save()


def already_paid() -> Refusal:
    return Refusal("reservation_used", _("This reservation has been paid. Ask at the desk for a refund."))
