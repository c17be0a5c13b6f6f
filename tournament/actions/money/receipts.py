"""Finding and printing receipts."""

from django.utils.translation import gettext as _

from tournament.engine.bodies import Body
from tournament.engine.context import Work
from tournament.engine.registry import ALWAYS, command
from tournament.inputs import Id
from tournament.models import Line
from tournament.refusal import Missing
from tournament.views.event.printouts import printings


class OfReceipt(Body):
    receipt: Id


@command("print", ALWAYS, undoable=False)
def print_receipt(work: Work, body: OfReceipt) -> None:
    """Notes that a receipt is being printed, so that any later copy is marked as a reprint."""
    line = receipt_of(work, body.receipt)
    again = printings(work.tournament, line).exists()
    work.read.add(f"receipt:{body.receipt}")
    work.touched.add(f"e{line.entry_id}")
    work.say(_("Reprinted receipt %(receipt)d.") if again else _("Printed receipt %(receipt)d."), receipt=body.receipt)


def receipt_of(work: Work, number: int) -> Line:
    line = Line.objects.filter(tournament=work.tournament, receipt=number).first()
    if line is None:
        raise Missing("no_such_receipt", _("There is no receipt %(receipt)d.") % {"receipt": number})
    return line
