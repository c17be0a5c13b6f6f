"""The base classes of commands' bodies."""

from typing import Self

from django.utils.translation import gettext as _
from pydantic import Field, field_validator

from tournament.inputs import Id, Note, Positive, Strict, TableNumber, Tender

A_FEW = 100  # players; a command for so many takes a few hundredths of a second


class Body(Strict):
    epoch: str | None = Field(None, max_length=100, description="The epoch that the sender knows")

    def given(self, name: str) -> bool:
        """Whether the sender gave this field, even as null."""
        return name in self.model_fields_set

    def is_small(self) -> bool:
        """Whether a bulk command with this body changes too little to hold anyone up."""
        return False

    def prepare(self) -> None:
        """Does slow work that needs no data, such as redrawing a picture, before any lock is taken."""

    def sets_password_of(self) -> int | None:
        """Returns the member of staff who gets a new password, so that their own log-in can be kept."""
        return None


class Edit(Body):
    """Saves a whole record, or with `only` a part, so that an older form undoes nothing newer."""

    only: list[str] | None = Field(None, max_length=20, description="The fields to change. Left out: all")

    @field_validator("only")
    @classmethod
    def _names_fields(cls, names: list[str] | None) -> list[str] | None:
        if set(names or ()) - set(cls.model_fields):
            raise ValueError(_("There is no such field"))
        return names

    def over(self, **stored: object) -> Self:
        """Returns the body with the stored values in place of those that `only` leaves out."""
        return self.model_copy(update={n: v for n, v in stored.items() if self.only is not None and n not in self.only})


class AtTable(Body):
    table: TableNumber


class OfEntry(Body):
    entry: Id


class Sale(Body):
    tender: Tender = "cash"
    reason: Note = Field("", description="A director's, such as for a ticket that has no code")


class Stack(Strict):
    entry: Id
    stack: Positive
