"""Imports a member list or a list of exclusions, a batch at a time, so that play never waits long for the lock."""

from collections.abc import Sequence
from typing import Any, Literal

from django.utils.translation import gettext_lazy
from pydantic import Field
from typing_extensions import TypedDict

from tables.prepared import insert, insert_objects, update
from tournament.access.roles import DIRECTOR
from tournament.actions.players.comparing import DETAILS, EXCLUSION, OnFile, Record, Row, exclusion_in
from tournament.actions.shared.exclusions import exclude, rekey
from tournament.actions.shared.profiles import BirthDate, Details
from tournament.actions.shared.renaming import carry_anonymity, carry_names, tournaments_of
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.ids import give_ids
from tournament.engine.registry import venue_command
from tournament.inputs import Day, Id, Name, Note, Strict, Word
from tournament.models import Player, Profile
from tournament.models.entries import folded
from tournament.wording.facts import Fact

_MEMBERS = Fact("members_imported", gettext_lazy("Imported members: %(added)s added, %(changed)s changed."))
_EXCLUSIONS = Fact("exclusions_imported", gettext_lazy("Imported exclusions: %(added)s added, %(changed)s changed."))


class _Listed(Strict):
    name: Name
    card: Word | None = None
    namesake: bool = Field(False, description="Another row of the list has this name, so it alone matches nobody")
    player: Id | None = Field(None, description="Who on file it is. Without this or `new`, a row in doubt is left out")
    new: bool = Field(False, description="It is nobody on file")

    def row(self) -> Row:
        return {field: value for field, value in vars(self).items() if value not in (None, "")}


class ListedMember(_Listed, Details):
    """A blank field keeps the stored value."""


class ListedExclusion(_Listed):
    birth_date: BirthDate | None = None
    barred: Literal["barred", "self_excluded"]
    until: Day | None = Field(None, description="The last day. Left out: for life")
    reason: Note = ""


class ImportMembers(Body):
    members: list[ListedMember] = Field(min_length=1, max_length=1000)


class ImportExclusions(Body):
    members: list[ListedExclusion] = Field(min_length=1, max_length=250)


class Imported(TypedDict):
    added: int
    changed: int
    unchanged: int
    left_out: int


@venue_command("import-members", DIRECTOR, "/players/import", repeatable=True)
def import_members(context: CommandContext, body: ImportMembers) -> Imported:
    """Adds the members who are not on file, and brings the others up to date. Sending them again changes nothing."""
    return _import(context, body.members, _MEMBERS)


@venue_command("import-exclusions", DIRECTOR, "/exclusions/import", repeatable=True)
def import_exclusions(context: CommandContext, body: ImportExclusions) -> Imported:
    """Excludes these people, and adds a record for any who has none. It never eases an exclusion."""
    return _import(context, body.members, _EXCLUSIONS)


def _import(context: CommandContext, listed: Sequence[_Listed], fact: Fact) -> Imported:
    rows = [one.row() for one in listed]
    file = OnFile(rows, [one.player for one in listed if one.player])
    new: list[Row] = []
    changed: dict[Record, dict[str, Any]] = {}
    cards: set[str] = set()
    unchanged = 0
    for row in rows:
        who = None if row.get("card") in cards else _who(row, file)
        if who == "new":
            new.append(row)
        elif who is None or who in changed:
            continue
        elif changes := file.changes(row, who):
            changed[who] = changes
        else:
            unchanged += 1
        if "card" in row:
            cards.add(row["card"])
    exclusions = {pk: exclusion_in(row) for pk, row in _add(context, new).items() if "barred" in row}
    exclusions |= {r.player.pk: exclusion_in(r.fields | own) for r, own in changed.items() if own.keys() & EXCLUSION}
    if new or changed:
        ids = [record.player.pk for record in changed]  # by which each process's search learns of them
        context.record(fact(added=len(new), changed=len(changed), changed_players=ids))
    _change(context, changed)
    if exclusions:
        exclude(context, exclusions)
    left_out = len(rows) - len(new) - len(changed) - unchanged
    return {"added": len(new), "changed": len(changed), "unchanged": unchanged, "left_out": left_out}


def _who(row: Row, file: OnFile) -> Record | Literal["new"] | None:
    """Returns whom a row is, or None to leave it out. An answer is dropped if the file has since made it wrong."""
    holder = file.by_card.get(row.get("card", ""))
    if "player" in row:
        record = file.by_pk.get(row["player"])
        has_another_card = record and record.player.card and "card" in row and "barred" not in row
        return None if (holder is not record if holder else has_another_card) else record
    verdict = file.verdict(row)
    found = verdict.records[0] if verdict.records and not verdict.doubt else None
    if row["new"] and not holder:
        return found if found and not file.changes(row, found) else "new"
    return found if verdict.records else "new"


def _add(context: CommandContext, rows: Sequence[Row]) -> dict[int, Row]:
    players = [
        Player(
            name=row["name"], folded=folded(row["name"]), card=row.get("card"), anonymous=row.get("consent") is False
        )
        for row in rows
    ]
    give_ids(Player, players)
    insert_objects(Player, players)
    added = {player.pk: row for player, row in zip(players, rows, strict=True)}
    _add_profiles({pk: _details(context, row) for pk, row in added.items()})
    return added


def _add_profiles(details: dict[int, dict[str, Any]]) -> None:
    blank = {field.attname: field.get_default() for field in Profile._meta.concrete_fields}
    insert(Profile, [blank | own | {"player_id": pk} for pk, own in details.items() if any(own.values())])


def _details(context: CommandContext, fields: Row) -> dict[str, Any]:
    consent = {"consented_at": context.now if fields["consent"] else None} if "consent" in fields else {}
    return {field: fields[field] for field in DETAILS if field in fields} | consent


def _change(context: CommandContext, changed: dict[Record, dict[str, Any]]) -> None:
    details = {record: _details(context, changes) for record, changes in changed.items()}
    update(Profile, {record.player.pk: own for record, own in details.items() if record.has_profile})
    _add_profiles({record.player.pk: own for record, own in details.items() if not record.has_profile})
    former = {record.player: record.player.name for record, changes in changed.items() if "name" in changes}
    values = {record.player: _own_values(record.player, changes) for record, changes in changed.items()}
    update(Player, {player.pk: own for player, own in values.items()})
    for player, own in values.items():
        vars(player).update(own)
    shown_or_hidden = [player for player, own in values.items() if "anonymous" in own]
    if former or shown_or_hidden:
        context.lock(tournaments_of([player.pk for player in (*former, *shown_or_hidden)]))
        carry_names(context, former)
        carry_anonymity(context, shown_or_hidden)
    rekey([player.pk for player, own in values.items() if own and player.barred])


def _own_values(player: Player, changes: Row) -> dict[str, Any]:
    values = {field: changes[field] for field in ("name", "card") if field in changes}
    if "name" in changes:
        values["folded"] = folded(changes["name"])
    if changes.get("consent") is player.anonymous:
        values["anonymous"] = not player.anonymous
    return values
