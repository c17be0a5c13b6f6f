"""The hour at which the gaming day ends, and how CSV files are written."""

from typing import Annotated, Literal

from django.utils.translation import gettext_lazy
from pydantic import Field

from tournament.access.roles import DIRECTOR
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.models import Venue
from tournament.wording.facts import Fact

_SAVED = Fact("books_saved", gettext_lazy("Saved the settings of the books."))
_HOUR_CHANGED = Fact("day_end_changed", gettext_lazy("The gaming day now ends at %(hour)02d:00."))
_CSV_CHANGED = Fact("csv_style_changed", gettext_lazy("A row of a CSV file now reads like “%(sample)s”."))


class BooksSettings(Body):
    day_ends_at: Annotated[int, Field(ge=0, le=12)] = Field(
        0, description="The hour; 0 is midnight. Left out: as it is"
    )
    csv_separator: Literal[",", ";", "\t"] = Field(",", description="Left out: as it is")
    csv_decimal: Literal[".", ","] = Field(".", description="Left out: as it is")


@venue_command("books-settings", DIRECTOR, "/books/settings")
def save_settings(context: CommandContext, body: BooksSettings) -> None:
    """Sets the hour at which the gaming day ends, and the separator and decimal mark of every CSV download."""
    was = Venue.get()
    Venue.objects.update(**body.model_dump(include=body.model_fields_set - {"epoch"}))
    venue = Venue.get()
    context.record(_SAVED())
    if venue.day_ends_at != was.day_ends_at:
        context.record(_HOUR_CHANGED(hour=venue.day_ends_at))
    if (venue.csv_separator, venue.csv_decimal) != (was.csv_separator, was.csv_decimal):
        context.record(_CSV_CHANGED(sample=f"12{venue.csv_decimal}50{venue.csv_separator}300"))
