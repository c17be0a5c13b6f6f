"""The ledger lines that one command adds."""

from django.utils.translation import gettext as _

from tournament.access.callers import Caller
from tournament.inputs import LARGEST_TOTAL
from tournament.models import Entry, Line, Tournament
from tournament.refusal import Refusal


class LedgerChanges:
    def __init__(self, tournament: Tournament, caller: Caller, now: int) -> None:
        self._tournament = tournament
        self._caller = caller
        self._now = now
        self.lines: list[Line] = []

    def ring_up(self, kind: str, entry: Entry, tender: str, ticket: str = "", **parts: int) -> Line:
        """Adds a line of money, and perhaps chips, with a receipt."""
        return self._add(Line(kind=kind, entry_id=entry.pk, tender=tender, ticket=ticket, **parts), receipt=True)

    def from_fund(self, league: int, amount: int) -> None:
        """Adds a line that moves money from a league's fund into the pool, or back. No drawer gains or loses."""
        self._add(Line(kind="fund", league_id=league, pool=amount, fund=-amount), receipt=True)

    def imported(self, kind: str, entry: Entry | None, at: int, **parts: int) -> None:
        """Adds a line of what moved before an import, which passed through no drawer here."""
        line = self._add(Line(kind=kind, entry_id=entry.pk if entry else None, **parts), receipt=False)
        line.at = at
        line.drawer = ""
        line.cashier = ""

    def chips(self, kind: str, chips: int, entry: Entry | None = None, reason: str = "") -> None:
        """Adds a line that only brings chips into play, or takes them out."""
        self._add(Line(kind=kind, entry_id=entry.pk if entry else None, chips=chips, reason=reason), receipt=False)

    def reverse(self, line: Line, reason: str) -> Line:
        """Adds the opposite of a line. The money goes back through the drawer that it came by, whoever approves."""
        if line.ticket and line.payout < 0 and ticket_is_spent(line.ticket):
            raise Refusal("ticket_used", _("The ticket from this payout has been used. Void that entry first."))
        opposite = {part: -getattr(line, part) for part in (*Line.PARTS, "chips")}
        reversal = Line(kind="void", entry_id=line.entry_id, tender=line.tender, ticket=line.ticket, **opposite)
        reversal.reverses_id = line.pk
        reversal.league_id = line.league_id
        reversal.handed_to = line.handed_to
        reversal.reason = reason
        reversal.approved_by = self._caller.name
        self._add(reversal, receipt=line.receipt is not None)
        if line.receipt is not None:
            reversal.drawer = line.drawer
            reversal.cashier = line.cashier
        return reversal

    def _add(self, line: Line, *, receipt: bool) -> Line:
        tournament = self._tournament
        line.tournament_id = tournament.pk
        line.version = tournament.version + 1
        line.at = self._now
        line.drawer = self._caller.key
        line.cashier = self._caller.name
        if receipt:
            tournament.receipts = max(tournament.receipts, tournament.receipts_skipped_to) + 1
            line.receipt = tournament.receipts
        tournament.collected += line.pool
        tournament.chips += line.chips
        if max(tournament.collected, tournament.chips, abs(line.amount)) > LARGEST_TOTAL:
            sentence = _("That would take the pool or the chips over %(most)s, counted in the smallest unit.")
            raise Refusal("total_too_large", sentence % {"most": f"{LARGEST_TOTAL:,}"})
        self.lines.append(line)
        return line


def ticket_is_spent(code: str) -> bool:
    """Whether a ticket has bought an entry. It locks the ticket first, so that two desks cannot both take it."""
    list(Line.objects.select_for_update(no_key=True).filter(ticket=code, kind="payout"))
    return Line.objects.filter(ticket=code, kind="entry", reversal=None).exists()
