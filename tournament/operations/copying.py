"""Copies every row between PostgreSQL and a SQLite file, a batch at a time."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.state import StateApps
from django.db.models import CharField, Field, ForeignKey, IntegerField, JSONField, QuerySet, TextField
from django.db.models.functions import Cast

_BATCH = 500
_ALIKE_IN_BOTH = (IntegerField, CharField, TextField, ForeignKey, JSONField)  # JSON is read as text


def copy_to_postgresql(models: StateApps, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    with transaction.atomic(using=target.alias):
        for model in models.get_models(include_auto_created=True):
            rows = model._base_manager.using(source.alias).iterator(chunk_size=_BATCH)
            while batch := list(islice(rows, _BATCH)):
                model._base_manager.using(target.alias).bulk_create(batch)


def copy_to_sqlite(models: StateApps, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Copies bare values, since making a model of each row and parsing its JSON takes several times as long."""
    with transaction.atomic(using=target.alias):
        for model in models.get_models(include_auto_created=True):
            copy_rows(model._base_manager.using(source.alias), target)


def copy_rows(source: QuerySet[Any], target: BaseDatabaseWrapper) -> None:
    """Copies some of PostgreSQL's rows into the SQLite table of the same name."""
    fields = source.model._meta.concrete_fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    insertion = f'INSERT INTO "{source.model._meta.db_table}" ({columns}) VALUES ({marks})'
    rows = _rows(source, target)
    with target.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(insertion, batch)


def _rows(source: QuerySet[Any], target: BaseDatabaseWrapper) -> Iterator[list[Any]]:
    fields = source.model._meta.concrete_fields
    unlike = [(at, field) for at, field in enumerate(fields) if not isinstance(field, _ALIKE_IN_BOTH)]
    rows = source.values_list(*map(_selected, fields))
    for row in map(list, rows.iterator(chunk_size=_BATCH)):
        for at, field in unlike:
            row[at] = field.get_db_prep_save(row[at], target)
        yield row


def _selected(field: "Field[Any, Any]") -> Cast | str:
    return Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
