"""Changes to an event's reservations. They are no part of its events, so they make no version and block no undo."""

from collections.abc import Collection

from rules.play.reservations import Claim, moved_on
from tables.prepared import update
from tournament.engine.context import TournamentChanges
from tournament.models import Entry, Reservation
from tournament.queries.reservations import ReservationList, terms_of


class ReservationChanges(ReservationList):
    """The list under the tournament's lock. It starts from the terms that held until this command."""

    def __init__(self, changes: TournamentChanges) -> None:
        super().__init__(changes.tournament, changes.now, terms_of(changes.was))

    def add(self, reservation: Reservation) -> None:
        self.claims[reservation.pk] = self.stored[reservation.pk] = Claim("waiting")

    def withdraw(self, reservations: Collection[int], state: str) -> None:
        update(Reservation, {pk: {"state": state} for pk in reservations})
        for pk in reservations:
            del self.claims[pk]

    def pay(self, reservation: int, entry: Entry) -> None:
        update(Reservation, {reservation: {"entry_id": entry.pk}})
        self.claims[reservation] = self.claims[reservation]._replace(paid=True)

    def save(self) -> None:
        """Gives any free places to those who wait, and stores the list as it stands."""
        claims = moved_on(self.claims, terms_of(vars(self.tournament)), self.now)
        changed = {pk: claim for pk, claim in claims.items() if claim[:2] != self.stored[pk][:2]}
        update(Reservation, {pk: {"state": claim.state, "held_at": claim.held_at} for pk, claim in changed.items()})


def follow_the_event(changes: TournamentChanges) -> None:
    """Stores the list when its terms change or a payment is taken back, so that neither rewrites what has happened.

    A hold that either of them touches starts afresh, so that it cannot run out on the spot.
    """
    before, after = terms_of(changes.was), terms_of(vars(changes.tournament))
    if not before.places and not after.places:
        return
    entries = changes.entries.changed()
    cancelled = [pk for pk, change in entries.items() if change.became.get("status") == Entry.CANCELLED]
    if before == after and not cancelled:
        return
    reservations = ReservationChanges(changes)
    unpaid = {reservations.paid_with.get(entry) for entry in cancelled}
    for pk, claim in reservations.claims.items():
        if pk in unpaid or (before.deadline != after.deadline and claim.state == "held" and not claim.paid):
            reservations.claims[pk] = Claim(claim.state, changes.now)
    reservations.save()
