"""Decides who on file each row of an imported list is, and what the row would change.

It looks up only the rows' own cards and names, so a batch costs the same however large the file is.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from django.db.models import QuerySet, Value
from django.db.models.functions import Coalesce

from rules.names import agree, digits_of, follow_the_name, sorted_words
from tables.batches import batches
from tournament.actions.shared.exclusions import Exclusion, joined, standing
from tournament.actions.shared.profiles import Details
from tournament.models import Player, Profile
from tournament.models.entries import folded
from tournament.queries.exclusions import today

Row = Mapping[str, Any]  # a listed person's fields, without the blank ones
Doubt = Literal["other_name", "birth_date", "several", "name_only"]
Answer = int | Literal["new", "leave_out"]

DETAILS = tuple(name for name in Details.model_fields if name != "consent")
EXCLUSION = ("barred", "until", "reason")
_HALVES = ("first_name", "last_name")
_TELLING = ("birth_date", "email", "phone")  # they tell two of a name apart
_ALL = Player.objects.filter(erased_at=None)
# Asked plainly, SQLite would go through everyone who has no card, by that column's index.
_CARDLESS = _ALL.alias(own_card=Coalesce("card", Value(""))).filter(own_card="")


@dataclass(eq=False)
class Record:
    """A player on file, with the fields that a row can have."""

    player: Player
    fields: dict[str, Any]
    has_profile: bool
    names: set[str]  # folded: its own, and those of the records merged into it


class Verdict(NamedTuple):
    """With no doubt, the row is the one record, or new if there is none."""

    records: Sequence[Record] = ()
    doubt: Doubt | None = None
    suggested: Answer = "leave_out"


class OnFile:
    """The part of the player file that some rows may stand for. A merged record leads to the one that stayed."""

    def __init__(self, rows: Sequence[Row], also: Collection[int] = ()) -> None:
        cards = [row["card"] for row in rows if "card" in row]
        # A member with another card is someone else, but an excluded person may well have had two.
        anyone = {row["name"] for row in rows if "card" not in row or "barred" in row}
        found = [
            *_players("card", cards),
            *_players("pk", also),
            *_players("folded", _ways_to_write(anyone)),
            *_players("folded", _ways_to_write({row["name"] for row in rows} - anyone), _CARDLESS),
        ]
        players = {player.pk: player for player in found}
        players |= {p.pk: p for p in _players("pk", {p.merged_into_id for p in found} - {None, *players})}
        staying = [player for player in players.values() if not player.merged_into_id]
        players |= {p.pk: p for p in _players("merged_into", [player.pk for player in staying])}
        records = _records(staying)
        self.by_pk = {pk: records[stays] for pk, p in players.items() if (stays := p.merged_into_id or pk) in records}
        self.by_card = {card: record for pk, record in self.by_pk.items() if (card := players[pk].card)}
        self._by_name = defaultdict[str, dict[Record, None]](dict)
        for pk, record in sorted(self.by_pk.items()):
            record.names.add(players[pk].folded)
            self._by_name[sorted_words(players[pk].name)][record] = None

    def verdict(self, row: Row) -> Verdict:
        holder = self.by_card.get(row.get("card", ""))
        doubt: Doubt | None = None
        if holder:
            doubt = "birth_date" if _differ(row, holder, ["birth_date"]) else None
            doubt = doubt if _goes_by(holder, row["name"]) else "other_name"
            if not doubt:
                return Verdict([holder])
        named = list(self._by_name.get(sorted_words(row["name"]), ()))
        card = None if holder else row.get("card")
        if not card and (done := next((r for r in named if r is not holder and _says_nothing_new(row, r)), None)):
            return Verdict([done])
        if holder:
            return Verdict([holder], doubt, "new" if "barred" in row else "leave_out")
        if "barred" in row:
            return _of_an_exclusion(row, named)
        return _of_a_member(row, [record for record in named if not (card and record.player.card)])

    def changes(self, row: Row, record: Record) -> dict[str, Any]:
        """Returns the fields that the row would change in the record, with their new values."""
        found = _changes(row, record)
        if "card" in row and not record.player.card and row["card"] not in self.by_card:
            found["card"] = row["card"]
        return found


def _of_a_member(row: Row, named: list[Record]) -> Verdict:
    """A card makes adding the row safe, since the next import finds it again."""
    suggested: Answer = "new" if "card" in row else "leave_out"
    namesake = row.get("namesake")
    possible = [record for record in named if not _differ(row, record, _TELLING if namesake else ["birth_date"])]
    if not possible:
        return Verdict(named, "birth_date", suggested) if named and not namesake else Verdict()
    sure = [record for record in possible if _share(row, record)]
    if len(sure) == 1 or (len(possible) == 1 and not namesake):
        return Verdict(sure or possible)
    return Verdict(possible, "several", suggested)


def _of_an_exclusion(row: Row, named: list[Record]) -> Verdict:
    """A name alone bars nobody on file. The row gets a record of its own, of which the desk is warned."""
    possible = [record for record in named if not _differ(row, record, ["birth_date"])]
    if not possible:
        return Verdict(named, "birth_date", "new") if named else Verdict()
    sure = [record for record in possible if _share(row, record)]
    if len(sure) == 1:
        return Verdict(sure)
    excluded = [record.player.pk for record in possible if record.fields["barred"] and not record.player.card]
    return Verdict(possible, "name_only", excluded[0] if len(excluded) == 1 and not row.get("namesake") else "new")


def _says_nothing_new(row: Row, record: Record) -> bool:
    return not _changes(row, record) and not _differ(row, record, ["birth_date"])


def exclusion_in(fields: Row) -> Exclusion:
    return Exclusion(fields.get("barred", ""), fields.get("until"), fields.get("reason", ""))


def _fields_of(exclusion: Exclusion) -> dict[str, Any]:
    return dict(zip(EXCLUSION, exclusion, strict=True))


def _changes(row: Row, record: Record) -> dict[str, Any]:
    found = {f: row[f] for f in (*DETAILS, "consent") if f in row and not _same(f, row[f], record.fields.get(f))}
    if record.player.anonymous:  # the list may be older than their refusal
        found.pop("consent", None)
    if "barred" in row:  # such a list corrects nothing, and never eases an exclusion
        found = {field: value for field, value in found.items() if not record.fields.get(field)}
        both = _fields_of(joined(exclusion_in(record.fields), exclusion_in(row)))
        return found | {field: value for field, value in both.items() if value != record.fields[field]}
    if _is_a_better_name(row["name"], record):
        return {"name": row["name"], **_halves_that_follow(row, record), **found}
    if sorted_words(row["name"]) != sorted_words(record.player.name):  # then its halves are not the record's
        return {field: value for field, value in found.items() if field not in _HALVES}
    return found


def _halves_that_follow(row: Row, record: Record) -> dict[str, str]:
    """Returns what becomes of a first and last name that the row does not give, when it corrects the whole."""
    first, last = (record.fields.get(half, "") for half in _HALVES)
    followed = zip(_HALVES, (first, last), follow_the_name(first, last, record.player.name, row["name"]), strict=True)
    return {half: now for half, was, now in followed if now != was and half not in row}


def _is_a_better_name(name: str, record: Record) -> bool:
    """Whether it is another name, a fuller one, or one with its accents. Case and order make no difference."""
    own = record.player.name
    if sorted_words(name) == sorted_words(own):
        return own.isascii() and not name.isascii() and name.casefold().replace("’", "'") != own.casefold()
    if folded(name) in record.names:
        return False
    return not _goes_by(record, name) or (agree(folded(name), folded(own)) and len(name) > len(own))


def _goes_by(record: Record, name: str) -> bool:
    return name == record.player.name or any(agree(folded(name), own) for own in record.names)


def _same(field: str, one: object, other: object) -> bool:
    if one == other or not (isinstance(one, str) and isinstance(other, str)):
        return one == other
    return (
        digits_of(one) == digits_of(other) if field == "phone" else one.casefold().split() == other.casefold().split()
    )


def _differ(row: Row, record: Record, fields: Collection[str]) -> bool:
    return any(f in row and record.fields.get(f) and not _same(f, row[f], record.fields[f]) for f in fields)


def _share(row: Row, record: Record) -> bool:
    return any(field in row and _same(field, row[field], record.fields.get(field)) for field in _TELLING)


def _ways_to_write(names: Collection[str]) -> set[str]:
    """Returns each name folded, and also as "last first" and "last, first"."""
    found = set()
    for name in map(folded, names):
        words = name.replace(",", " ").split()
        found |= {name, " ".join(words)}
        for cut in {1, len(words) - 1} if len(words) > 1 else ():
            found |= {between.join((" ".join(words[cut:]), " ".join(words[:cut]))) for between in (" ", ", ")}
    return found


def _players(field: str, values: Collection[Any], among: QuerySet[Player] = _ALL) -> list[Player]:
    return [player for batch in batches(list(values)) for player in among.filter(**{f"{field}__in": batch})]


def _records(players: Sequence[Player]) -> dict[int, Record]:
    day = today()
    stored = Profile.objects.values("player", "consented_at", *DETAILS)
    profiles = {one["player"]: one for ids in batches([p.pk for p in players]) for one in stored.filter(player__in=ids)}
    records = {}
    for player in players:
        profile: dict[str, Any] = dict(profiles.get(player.pk, {}))
        consent = False if player.anonymous else True if profile.get("consented_at") else None
        fields = profile | {"name": player.name, "card": player.card, "consent": consent}
        records[player.pk] = Record(player, fields | _fields_of(standing(player, day)), bool(profile), set())
    return records
