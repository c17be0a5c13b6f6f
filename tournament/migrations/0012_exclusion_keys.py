"""Gives keys to the players who were barred before there were any, and marks the tournaments that they are in."""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

from rules import fingerprints  # not a copy, since it may never change


def _key_the_barred(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    database = editor.connection.alias  # a restore upgrades the backup, which is not the default database
    players, keys, tournaments = (
        apps.get_model("tournament", name).objects.using(database) for name in ("Player", "ExclusionKey", "Tournament")
    )
    players.filter(merged_into__isnull=False).update(barred="")  # the record that stayed has it
    barred = players.filter(barred__gt="")
    found = set[tuple[int, int]]()
    records = barred | players.filter(merged_into__in=barred)
    for pk, stays, name, card in records.values_list("pk", "merged_into", "folded", "card"):
        found |= {(stays or pk, key) for key in fingerprints.of_person(name, card)}
    keys.bulk_create((keys.model(player_id=pk, key=key) for pk, key in sorted(found)), batch_size=400)
    tournaments.filter(entries__player__in=barred).update(has_excluded=True)


class Migration(migrations.Migration):
    dependencies = [("tournament", "0011_players_and_books")]
    operations = [migrations.RunPython(_key_the_barred, migrations.RunPython.noop)]
