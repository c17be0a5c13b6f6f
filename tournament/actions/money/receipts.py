"""Finding and printing receipts."""

from django.utils.translation import gettext as _

from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import ALWAYS, command
from tournament.inputs import Id
from tournament.models import Line
from tournament.refusal import Missing
from tournament.views.event.printouts import printings


class OfReceipt(Body):
    receipt: Id


@command("print", ALWAYS, undoable=False)
def print_receipt(changes: TournamentChanges, body: OfReceipt) -> None:
    """Notes that a receipt is being printed, so that any later copy is marked as a reprint."""
    line = receipt_of(changes, body.receipt)
    again = printings(changes.tournament, line).exists()
    changes.read.add(f"receipt:{body.receipt}")
    changes.touched.add(f"e{line.entry_id}")
    changes.say(
        _("Reprinted receipt %(receipt)d.") if again else _("Printed receipt %(receipt)d."), receipt=body.receipt
    )


def receipt_of(changes: TournamentChanges, number: int) -> Line:
    line = Line.objects.filter(tournament=changes.tournament, receipt=number).first()
    if line is None:
        raise Missing("no_such_receipt", _("There is no receipt %(receipt)d.") % {"receipt": number})
    return line
