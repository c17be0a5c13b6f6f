"""Gives a venue its past: one event is played through the API, and a process of its own copies the rows by SQL."""

import json
import os
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import django
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max, Model

from tournament.bench.client import Http, Json

_HANDS_A_BUST = 5
_FIRST_NAMES = ("Ana", "Bo", "Chidi", "Dmitri", "Élodie", "Farid", "Grace", "Hiro", "Inés", "Jamal", "Kate", "Luca")
_LAST_NAMES = ("Okafor", "Nguyen", "Silva", "Novak", "Haddad", "Murphy", "Tanaka", "Schmidt", "Rossi", "Kowalski")


async def play_an_event(http: Http, entries: int) -> None:
    """Plays an event from the desk to the last prize, with every command under a key like a browser's."""

    async def post(path: str, /, **body: object) -> Json:
        key = "-".join(str(random.getrandbits(32)) for _part in range(4))
        return dict(json.loads(await http.raw("POST", f"/api/v1{path}", json.dumps(body).encode(), key)))

    created = await post("/tournaments", name="Nightly", buy_in=10_000)
    event = f"/tournaments/{created['id']}"
    for card in range(entries):
        name = f"{random.choice(_FIRST_NAMES)} {random.choice(_LAST_NAMES)}"
        await post(f"{event}/entries", players=[{"name": name, "card": str(card)}])
    await post(f"{event}/start")
    await post(f"{event}/registration", open=False)
    while (state := await http.get(event))["status"] == "running":
        if not state["orders"]:
            table = random.choice(state["tables"])
            for hand in range(1, _HANDS_A_BUST + 1):
                await post(f"{event}/deal", table=table["number"], hand=table["hand"] + hand)
            await post(f"{event}/bust", players=[{"entry": random.choice(table["seats"])["entry"]}])
        elif (order := state["orders"][0])["kind"] == "move":
            await post(f"{event}/move", entry=order["entry"], to_table=order["to_table"])
        elif order["kind"] == "break":
            await post(f"{event}/break-table", table=order["from_table"])
        else:
            await post(f"{event}/redraw")
    for entry in (await http.get(f"{event}/entries"))["entries"]:
        if entry["owed"]:
            await post(f"{event}/confirm", entry=entry["id"])
            await post(f"{event}/pay", entry=entry["id"])


def copy_the_only_event(copies: int, names: Sequence[str], differences: Callable[[int], Mapping[str, str]]) -> None:
    """Copies event after event, so that the rows lie as play would leave them.

    `names` are the models to copy besides the tables', and `differences` gives SQL for some fields of each copy.
    """
    models = [apps.get_model("tournament", name) for name in names] + list(apps.get_app_config("tables").get_models())
    last_ids = {model: model._base_manager.aggregate(last=Max("pk"))["last"] or 0 for model in models}
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA cache_size = -200000")
        else:  # the originals are found by index, and the copies' foreign keys go unchecked
            cursor.execute("SET enable_seqscan = off; SET session_replication_role = replica")
        for first in range(1, copies + 1, 100):
            with transaction.atomic():
                for copy in range(first, min(first + 100, copies + 1)):
                    for model in models:
                        cursor.execute(_copying(model, last_ids, copy, differences(copy)))
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)" if connection.vendor == "sqlite" else "VACUUM ANALYZE")
        if connection.vendor == "postgresql":
            cursor.execute("CHECKPOINT")


def _copying(model: type[Model], last_ids: dict[Any, int], copy: int, instead: Mapping[str, str]) -> str:
    # Keys and digests are drawn afresh, since repeated ones would compress better than a venue's do.
    if connection.vendor == "sqlite":
        number = "(random() & 4294967295)"
        digest = "lower(hex(randomblob(32)))"
    else:
        number = "(random() * 4294967295)::bigint"
        digest = "encode(sha256(random()::text::bytea), 'hex')"
    values = {}
    for field in model._meta.concrete_fields:
        column = f'"{field.column}"'
        if field.name in instead:
            values[column] = instead[field.name]
        elif field.primary_key or field.related_model in last_ids:
            values[column] = f"{column} + {copy * last_ids[field.related_model or model]}"
        else:
            values[column] = {"key": " || '-' || ".join([number] * 4), "request": digest}.get(field.name, column)
    table = model._meta.db_table
    originals = f'FROM {table} WHERE "{model._meta.pk.column}" <= {last_ids[model]}'
    return f"INSERT INTO {table} ({', '.join(values)}) SELECT {', '.join(values.values())} {originals}"


def main() -> None:
    """Takes the number of copies from the command line. The players are regulars."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.site.settings"
    django.setup()
    copy_the_only_event(int(sys.argv[1]), ("Tournament", "Entry", "Line", "Event", "StoredReply"), lambda _copy: {})
