"""Finding and printing receipts."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from typing_extensions import TypedDict

from tournament.access.roles import STAFF
from tournament.actions.shared.warnings import EntryWarning, cash_warnings
from tournament.engine import keys
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import ALWAYS, InLog, command
from tournament.inputs import Id
from tournament.models import Entry, Line, Venue
from tournament.refusal import Missing, Refusal
from tournament.views.event.printouts import printings
from tournament.wording.facts import Fact

_PRINTED = Fact("receipt_printed", gettext_lazy("Printed receipt %(receipt)d."))
_REPRINTED = Fact("receipt_reprinted", gettext_lazy("Reprinted receipt %(receipt)d."))


class WithReceipt(TypedDict):
    receipt: int
    warnings: list[EntryWarning]


class OfReceipt(Body):
    receipt: Id


@command("print", STAFF, ALWAYS, undoable=False, on_board=False, in_log=InLog.LOG_PAGE)
def print_receipt(changes: TournamentChanges, body: OfReceipt) -> None:
    """Notes that a receipt is being printed, so that any later copy is marked as a reprint."""
    line = receipt_of(changes, body.receipt)
    again = printings(changes.tournament, line).exists()
    changes.read.add(keys.receipt(body.receipt))
    changes.touched.add(keys.touches_entry(line.entry_id or 0))
    changes.record((_REPRINTED if again else _PRINTED)(receipt=body.receipt))


def with_receipt(changes: TournamentChanges, venue: Venue) -> WithReceipt:
    return {"receipt": changes.tournament.receipts, "warnings": cash_warnings(changes, venue)}


def receipt_of(changes: TournamentChanges, number: int) -> Line:
    line = Line.objects.filter(tournament=changes.tournament, receipt=number).first()
    if line is None:
        raise Missing("no_such_receipt", _("There is no receipt %(receipt)d.") % {"receipt": number})
    if line.entry_id is None:
        sentence = _("Receipt %(receipt)d only moved the league's fund. No player paid it.")
        raise Refusal("not_a_payment", sentence % {"receipt": number})
    return line


def note_a_refund(changes: TournamentChanges, entry: Entry) -> None:
    """Once a cancelled tournament has paid money back, nothing earlier can be undone."""
    changes.wrote.add(keys.EVERYTHING)
    changes.touched.add(keys.touches_entry(entry.pk))
