"""Skips the numbers that lost data may have used. Call it whenever a copy becomes the venue's data."""

from dataclasses import dataclass, field

from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Max, Model

from rules.money import numbering
from tournament import instants
from tournament.models import Entry, Loss, ReceiptGap, Tournament
from tournament.queries.activity import last_action_at


@dataclass(frozen=True)
class Issued:
    """The highest numbers that some data has used or skipped."""

    receipts: dict[int, int] = field(default_factory=dict)  # by tournament
    event: int = 0
    entry: int = 0
    at: int = 0  # its last action


def issued_in(database: BaseDatabaseWrapper) -> Issued:
    alias = database.alias
    counters = Tournament.objects.using(alias).values_list("pk", "receipts", "receipts_skipped_to")
    receipts = {pk: max(used, skipped) for pk, used, skipped in counters}
    losses = Loss.objects.using(alias)
    skipped = losses.aggregate(event=Max("last_event", default=0), entry=Max("last_entry", default=0))
    entry = Entry.objects.using(alias).aggregate(last=Max("pk", default=0))["last"]
    return Issued(receipts, max([skipped["event"], *receipts]), max(skipped["entry"], entry), last_action_at(alias))


def skip_numbers(database: BaseDatabaseWrapper, cause: str, elsewhere: Issued) -> Loss:
    """Moves receipts, and the ids that slips carry, past any that were issued since this data was copied.

    `elsewhere` is what is known of the data that it replaces, if anything. No server may be using `database`.
    """
    alias = database.alias
    with transaction.atomic(using=alias):
        here = issued_in(database)
        now = instants.now()
        latest = max(now, here.at)  # a spare computer's clock may be behind
        loss = Loss.objects.using(alias).create(
            cause=cause,
            at=now,
            copied_at=here.at or now,
            first_event=here.event + 1,
            last_event=numbering.last_skipped_event(max(here.event, elsewhere.event), latest),
            last_entry=numbering.last_skipped_entry(max(here.entry, elsewhere.entry), latest),
        )
        _go_on_after(database, Tournament, loss.last_event)
        _go_on_after(database, Entry, loss.last_entry)
        gaps = []
        tournaments = Tournament.objects.using(alias)
        for pk, created_at, finished_at in list(tournaments.values_list("pk", "created_at", "finished_at")):
            used = here.receipts[pk]
            last = numbering.last_skipped_receipt(max(used, elsewhere.receipts.get(pk, 0)), created_at, latest)
            tournaments.filter(pk=pk).update(receipts_skipped_to=last)
            gaps.append(ReceiptGap(loss=loss, tournament_id=pk, first=used + 1, last=last, in_play=not finished_at))
        ReceiptGap.objects.using(alias).bulk_create(gaps, batch_size=500)
    return loss


def _go_on_after(database: BaseDatabaseWrapper, model: type[Model], last: int) -> None:
    table = model._meta.db_table
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
