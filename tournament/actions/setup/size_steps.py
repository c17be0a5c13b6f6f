"""The steps to smaller tables, and the final table that goes with them."""

from django.utils.translation import gettext as _

from rules.seating.orders import usual_final_table
from tournament.models import Tournament
from tournament.refusal import Malformed


def final_table_for(tournament: Tournament) -> int:
    """Returns the usual size of the final table, which follows from the smallest tables before it."""
    return usual_final_table(min([tournament.table_size, *(step.table_size for step in tournament.sizes)]))


def require_sensible_steps(tournament: Tournament) -> None:
    """Refuses a step that could never make a table smaller."""
    before = tournament.table_size
    for step in sorted(tournament.sizes, reverse=True):
        figures = {**step._asdict(), "before": before, "final": tournament.final_table_size}
        if step.table_size >= before:
            sentence = _(
                "Smaller tables: %(table_size)d a table from %(players_left)d left"
                " is not fewer than the %(before)d before it."
            )
            raise Malformed("step_not_smaller", sentence % figures)
        if step.players_left <= tournament.final_table_size:
            sentence = _("Smaller tables: %(players_left)d left is too late, since the final table forms at %(final)d.")
            raise Malformed("step_too_late", sentence % figures)
        before = step.table_size
