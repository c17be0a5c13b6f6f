"""The ledger lines that one command adds."""

from django.utils.translation import gettext as _

from tournament.access.callers import Caller
from tournament.inputs import LARGEST_TOTAL
from tournament.models import Entry, Line, Tournament
from tournament.refusal import Refusal


class LedgerChanges:
    def __init__(self, tournament: Tournament, caller: Caller, now: int) -> None:
        self._tournament, self._caller, self._now = tournament, caller, now
        self.lines: list[Line] = []

    def ring_up(self, kind: str, entry: Entry, tender: str, ticket: str = "", **parts: int) -> Line:
        """Money, and perhaps chips, with a receipt."""
        return self._add(Line(kind=kind, entry=entry, tender=tender, ticket=ticket, **parts), receipt=True)

    def chips(self, kind: str, chips: int, entry: Entry | None = None, reason: str = "") -> None:
        self._add(Line(kind=kind, entry=entry, chips=chips, reason=reason), receipt=False)

    def reverse(self, line: Line, reason: str) -> Line:
        """The money goes back through the drawer that it came by, whoever approves."""
        if line.ticket and line.payout < 0 and ticket_is_spent(line.ticket):
            raise Refusal("ticket_used", _("The ticket from this payout has been used. Void that entry first."))
        opposite = {part: -getattr(line, part) for part in (*Line.PARTS, "chips")}
        reversal = Line(kind="void", entry_id=line.entry_id, tender=line.tender, ticket=line.ticket, **opposite)
        reversal.reverses, reversal.reason, reversal.approved_by = line, reason, self._caller.name
        self._add(reversal, receipt=line.receipt is not None)
        if line.receipt is not None:
            reversal.drawer, reversal.cashier = line.drawer, line.cashier
        return reversal

    def _add(self, line: Line, *, receipt: bool) -> Line:
        tournament = self._tournament
        line.tournament, line.version, line.at = tournament, tournament.version + 1, self._now
        line.drawer, line.cashier = self._caller.key, self._caller.name
        if receipt:
            line.receipt = tournament.receipts = tournament.receipts + 1
        tournament.collected += line.pool
        tournament.chips += line.chips
        if max(tournament.collected, tournament.chips, abs(line.amount)) > LARGEST_TOTAL:
            sentence = _("That would take the pool or the chips over %(most)s, counted in the smallest unit.")
            raise Refusal("total_too_large", sentence % {"most": f"{LARGEST_TOTAL:,}"})
        self.lines.append(line)
        return line


def ticket_is_spent(code: str) -> bool:
    """It locks the ticket, so that two desks cannot both take it."""
    list(Line.objects.select_for_update(no_key=True).filter(ticket=code, kind="payout"))
    return Line.objects.filter(ticket=code, kind="entry", reversal=None).exists()
