"""Recording who is paid a large win, and the tax withheld from it."""

from datetime import date, timedelta
from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field

from rules.money import tax_numbers
from tournament.actions.shared.profiles import Country
from tournament.engine.context import TournamentChanges
from tournament.inputs import Label, Note, Reason, Strict
from tournament.models import Entry, Line, Winner
from tournament.queries.cage import Checks
from tournament.queries.winners import winnings
from tournament.refusal import Malformed, Refusal
from tournament.views.money.winners import identity_in


def _only_the_end(text: str) -> str:
    if len(text) > 4:
        raise ValueError(_("Give only its last four characters. A whole tax number is never stored"))
    return text


class Identity(Strict):
    name: Reason
    address: Note = ""
    country: Country = Field("", description="An ISO 3166 code, such as FR")
    identification: Note = Field("", description="The documents that were shown. A whole tax number is refused")
    tax_number_end: Annotated[Label, AfterValidator(_only_the_end)] = Field("", description="At most the last four")


def record_the_winner(
    changes: TournamentChanges, checks: Checks, entry: Entry, line: Line, given: Identity | None
) -> None:
    """Records the identity for a payout, or refuses one that lacks it. A win's later payouts keep its identity."""
    amount = -line.payout
    threshold = checks.threshold(changes.tournament.currency)
    if line.handed_to:
        if given or line.withheld:
            raise Malformed("not_to_the_winner", _("This goes to someone else, so it has no winner and no tax."))
        return
    if not (threshold or given or line.withheld or amount < 0):
        return
    so_far = winnings(changes.before.pool.family, entry)
    _require_it_can_be_withheld(changes, line, so_far.withheld)
    if given:
        _require_no_tax_number(given)
        identity = given.model_dump()
    elif so_far.record:
        identity = dict(identity_in(so_far.record, checks.today))
    elif line.withheld or (amount > 0 and threshold and threshold.is_met_by(so_far.net(amount))):
        sentence = _("%(name)s has a net win of %(net)s, so their identity must be recorded with the payout.")
        raise Refusal("identity_needed", sentence % {"name": entry.name, "net": changes.money(so_far.net(amount))})
    else:
        return
    Winner.objects.create(
        tournament=changes.tournament,
        receipt=changes.tournament.receipts,
        entry=entry,
        at=changes.now,
        buy_in=so_far.buy_in,
        kept_until=_years_after(checks.today, checks.venue.winners_kept_years),
        **identity,
    )


def _require_no_tax_number(given: Identity) -> None:
    if any(map(tax_numbers.has_an_american_one, (given.name, given.address))):
        raise Malformed("whole_tax_number", _("The name or the address seems to hold a tax number. Take it out."))
    if tax_numbers.is_among_documents(given.identification, given.tax_number_end):
        sentence = _(
            "“Documents shown” seems to hold a whole tax number. Take it out. "
            "If it is another document's number, name that first, like “Passport 123456789”."
        )
        raise Malformed("whole_tax_number", sentence)


def _years_after(day: date, years: int) -> date:
    return date(day.year + years, day.month, 1) + timedelta(days=day.day - 1)  # 29 February may become 1 March


def _require_it_can_be_withheld(changes: TournamentChanges, line: Line, so_far: int) -> None:
    if line.withheld and line.ticket:
        raise Malformed("too_much_withheld", _("No tax can be withheld from a ticket."))
    most = -line.payout if line.payout < 0 else min(line.payout, max(0, so_far))
    if abs(line.withheld) > most:
        raise Malformed("too_much_withheld", _("The tax can be at most %(most)s.") % {"most": changes.money(most)})
