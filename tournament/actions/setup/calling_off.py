"""Cancelling an event, and deleting one that nobody has entered."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.access.roles import DIRECTOR
from tournament.actions.setup.first_tables import give_back_the_tables
from tournament.actions.shared.deleting import delete_tournament
from tournament.actions.shared.fund import give_the_fund_back
from tournament.engine import keys
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext, TournamentChanges
from tournament.engine.registry import LIVE, command, venue_command
from tournament.inputs import Id, Reason
from tournament.models import DayClose, Entry, Line
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_CANCELLED = Fact("cancelled", gettext_lazy("Cancelled the tournament. Every payment is owed back."))


class Cancel(Body):
    reason: Reason


class Delete(Body):
    tournament: Id


@command("cancel", DIRECTOR, LIVE, bulk=True)
def cancel(changes: TournamentChanges, body: Cancel) -> None:
    """Calls off an event, with its flights. It frees its tables, and owes each payment back until `pay`."""
    flights = list(changes.tournament.flights.filter(cancelled=False).values_list("pk", flat=True))
    payouts = Line.objects.filter(tournament__in=[changes.tournament.pk, *flights], kind="payout", reversal=None)
    if payouts.exists():
        raise Refusal(
            "paid_out", _("Prizes or bounties have been paid. Void those payouts first, or end the tournament instead.")
        )
    changes.final = changes.tournament.flight_of_id is not None  # its main event may start without it
    for one in (changes, *changes.context.lock(flights)):
        give_back_the_tables(one)
        one.tournament.cancelled = True
        one.wrote.add(keys.EVERYTHING)
        one.reason = body.reason
        one.record(_CANCELLED())
    give_the_fund_back(changes)


@venue_command("delete", DIRECTOR, "/tournaments/delete")
def delete(context: CommandContext, body: Delete) -> None:
    """Deletes a tournament that nobody has entered, or an imported one that has no receipts, with its log.

    Tablets that are paired to it alone are forgotten.
    """
    tournament = context.on(body.tournament).tournament
    if tournament.receipts if tournament.imported else Entry.objects.filter(tournament=tournament).exists():
        raise Refusal("has_entries", _("Players have entered, and their receipts must be kept. Cancel it instead."))
    if flight := tournament.flights.first():
        raise Refusal("has_flights", _("Delete its flight %(name)s first.") % {"name": flight.name})
    if tournament.receipts and DayClose.objects.filter(last_lines__has_key=str(tournament.pk)).exists():
        raise Refusal("day_closed", _("The league's fund moved into it on a day that is closed. Cancel it instead."))
    delete_tournament(context, tournament)
