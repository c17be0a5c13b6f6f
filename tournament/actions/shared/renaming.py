"""Carries a change in the player file to every entry of that player, in past tournaments too."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy

from tables import store
from tables.batches import batches
from tables.prepared import update
from tournament.engine import keys
from tournament.engine.context import CommandContext
from tournament.models import Entry, Player, Profile
from tournament.wording.facts import Fact, StoredFact

_CORRECTED = Fact("name_corrected", gettext_lazy("Corrected the name of %(player)s."))
_ANONYMOUS = Fact("player_made_anonymous", gettext_lazy("%(player)s is anonymous."))
_SHOWN_BY_NAME = Fact("player_shown_by_name", gettext_lazy("%(player)s is shown by name."))


class Label(NamedTuple):
    """New values for a player's entries, and the fact that each of their tournaments logs."""

    values: Mapping[str, str | bool]
    fact: StoredFact


def carry_names(context: CommandContext, former: Mapping[Player, str]) -> None:
    """Gives these players' names to their entries. `former` has what each was called before this command.

    The names that go are kept in the profile, since an erasure must find them in older text.
    """
    gone = {player.pk: {name} for player, name in former.items()}
    for batch in batches(list(gone)):
        for player, name in Entry.objects.filter(player__in=batch).values_list("player", "name").distinct():
            gone[player].add(name)
    _remember({player.pk: gone[player.pk] - {player.name} for player in former})
    relabel(context, {p.pk: Label({"name": p.name}, _CORRECTED(player=p.pk)) for p in former})


def carry_anonymity(context: CommandContext, players: Collection[Player]) -> None:
    """Makes every entry of these players anonymous, or shows them all by name, as each record now says."""
    relabel(context, {p.pk: Label({"anonymous": p.anonymous}, anonymity_of(p)) for p in players})


def anonymity_of(player: Player) -> StoredFact:
    return (_ANONYMOUS if player.anonymous else _SHOWN_BY_NAME)(player=player.pk)


def tournaments_of(players: Collection[int]) -> set[int]:
    played = Entry.objects.values_list("tournament", flat=True)
    return {tournament for batch in batches(list(players)) for tournament in played.filter(player__in=batch)}


def relabel(context: CommandContext, labels: Mapping[int, Label]) -> None:
    """Writes the entries directly. A change set would store the old names in the log, and query each tournament."""
    context.lock(tournaments_of(labels))
    rows = Entry.objects.values("pk", "tournament", "player", "name", "anonymous")
    entries = [row for batch in batches(list(labels)) for row in rows.filter(player__in=batch)]
    stale = [row for row in entries if not labels[row["player"]].values.items() <= row.items()]
    update(Entry, {row["pk"]: labels[row["player"]].values for row in stale})
    tables = store.tables_of([row["pk"] for row in stale])
    told = set()
    for row in stale:
        changes = context.on(row["tournament"])
        changes.wrote.add(keys.about("name", row["pk"]))
        changes.touched.add(keys.touches_entry(row["pk"]))
        if row["pk"] in tables:
            changes.touched.add(keys.touches_table(tables[row["pk"]]))
        if (row["tournament"], row["player"]) not in told:
            told.add((row["tournament"], row["player"]))
            changes.record(labels[row["player"]].fact)


def _remember(gone: Mapping[int, set[str]]) -> None:
    names = {player: set(former) for player, former in gone.items() if former}
    for batch in batches(list(names)):
        for player, earlier in Profile.objects.filter(player__in=batch).values_list("player", "former_names"):
            names[player].update(earlier)
    Profile.objects.bulk_create(
        [Profile(player_id=player, former_names=sorted(former)) for player, former in names.items()],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["former_names"],
    )
