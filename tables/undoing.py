"""Marks on a model's fields that tell undo how to treat them, so that a stored field is named in one place."""

from functools import cache
from typing import TypeVar

from django.db.models import Model

_Field = TypeVar("_Field")


def conflicts_as(subject: str | None, field: _Field) -> _Field:
    """Marks a field whose changes block only undos about `subject`. With None, they block no undo."""
    vars(field)["conflicts_as"] = subject
    return field


def not_undone(field: _Field) -> _Field:
    """Marks a field that events do not record, because it is derived or must outlast an undo."""
    vars(field)["undone"] = False
    return field


@cache
def undone_fields(model: type[Model], usual_subject: str) -> dict[str, str | None]:
    """Returns the fields that an event records and an undo puts back, each with the subject that it conflicts as."""
    return {
        field.attname: vars(field).get("conflicts_as", usual_subject)
        for field in model._meta.concrete_fields
        if vars(field).get("undone", True) and not field.primary_key and not field.is_relation
    }


@cache
def columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]
