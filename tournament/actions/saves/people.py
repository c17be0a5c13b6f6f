"""Who on file a save's players are."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.names import spelling
from tables.batches import batches
from tables.prepared import insert_objects
from tournament.engine.ids import give_ids
from tournament.imports.saves.save import Entrant, mark
from tournament.models import ImportedPlayer, Player, Profile
from tournament.models.entries import folded

Found = Literal["on_file", "new", "several"]


class Match(NamedTuple):
    """With `several` of the name on file, a guess could give one another's results. So that player is new too."""

    found: Found
    player: Player | None = None


def person_mark(entrant: Entrant) -> str:
    return mark("player", entrant.id)


def matches(entrants: Sequence[Entrant]) -> list[Match]:
    """Goes by the id that an earlier save gave, then by the full name, the name played under, and a profile's nickname.

    No record is matched twice, since two players of one event are two people.
    """
    known = _known(entrants)
    found: dict[str, Match] = {}
    claimed: set[int] = set()
    for entrant in entrants:
        if (player := known.get(person_mark(entrant))) and player.pk not in claimed:
            claimed.add(player.pk)
            found[entrant.id] = Match("on_file", player)
    # Each way is tried for everyone before the next, so that a nickname never takes the record of a full name.
    for candidates in (_by_full_name, _by_name, _by_nickname):
        rest = [entrant for entrant in entrants if entrant.id not in found]
        if not rest:
            break
        for entrant, possible in zip(rest, candidates(rest), strict=True):
            free = [player for player in possible if player.pk not in claimed]
            if len(free) == 1:
                claimed.add(free[0].pk)
                found[entrant.id] = Match("on_file", free[0])
            elif possible:
                found[entrant.id] = Match("several" if free else "new")
    return [found.get(entrant.id, Match("new")) for entrant in entrants]


def _known(entrants: Sequence[Entrant]) -> dict[str, Player]:
    links = ImportedPlayer.objects.select_related("player__merged_into")
    return {
        link.mark: link.player.merged_into or link.player
        for batch in batches(list(map(person_mark, entrants)))
        for link in links.filter(mark__in=batch)
    }


def _by_full_name(entrants: Sequence[Entrant]) -> list[list[Player]]:
    names = [f"{one.first_name} {one.last_name}" if one.first_name and one.last_name else "" for one in entrants]
    return _named(entrants, names)


def _by_name(entrants: Sequence[Entrant]) -> list[list[Player]]:
    return _named(entrants, [entrant.name for entrant in entrants])


def _named(entrants: Sequence[Entrant], names: list[str]) -> list[list[Player]]:
    """Returns the records with the name of each. A merged record leads to the one that stayed."""
    by_name: dict[str, dict[int, Player]] = defaultdict(dict)
    records = Player.objects.filter(erased_at=None).select_related("merged_into")
    for batch in batches(sorted({folded(name) for name in names if name})):
        for record in records.filter(folded__in=batch):
            player = record.merged_into or record
            by_name[spelling(record.name)][player.pk] = player
    ids = [pk for players in by_name.values() for pk in players]
    stored = Profile.objects.exclude(last_name="").values_list("player", "last_name")
    surnames = {pk: name for batch in batches(ids) for pk, name in stored.filter(player__in=batch)}
    return [
        [player for player in by_name[spelling(name)].values() if _may_be(entrant, surnames.get(player.pk, ""))]
        for entrant, name in zip(entrants, names, strict=True)
    ]


def _may_be(entrant: Entrant, surname: str) -> bool:
    """Two who go by one name are told apart by their last names."""
    return not (surname and entrant.last_name) or spelling(surname) == spelling(entrant.last_name)


def _by_nickname(entrants: Sequence[Entrant]) -> list[list[Player]]:
    """Returns the members whose profile has the nickname of each, and whose name has any last name in the save."""
    wanted = {spelling(entrant.name) for entrant in entrants}
    stored = Profile.objects.exclude(nickname="").values_list("player", "nickname")
    nicknames = {pk: spelling(nickname) for pk, nickname in stored if spelling(nickname) in wanted}
    by_nickname: dict[str, list[Player]] = defaultdict(list)
    for batch in batches(list(nicknames)):
        for player in Player.objects.filter(pk__in=batch, erased_at=None, merged_into=None):
            by_nickname[nicknames[player.pk]].append(player)
    return [
        [player for player in by_nickname[spelling(entrant.name)] if _words(entrant.last_name) <= _words(player.name)]
        for entrant in entrants
    ]


def _words(name: str) -> set[str]:
    return set(spelling(name).split())


def put_on_file(entrants: Sequence[Entrant]) -> tuple[list[Player], int]:
    """Returns each entrant's record, and how many were added. Those on file stay as they are."""
    found = matches(entrants)
    pairs = [
        (entrant, match.player or Player(name=entrant.name, folded=folded(entrant.name)))
        for entrant, match in zip(entrants, found, strict=True)
    ]
    new = [(entrant, player) for entrant, player in pairs if player.pk is None]
    added = [player for _entrant, player in new]
    give_ids(Player, added)
    insert_objects(Player, added)
    insert_objects(Profile, [_profile(one, player) for one, player in new if one.first_name or one.last_name])
    links = [ImportedPlayer(mark=person_mark(entrant), player_id=player.pk) for entrant, player in pairs]
    ImportedPlayer.objects.bulk_create(links, ignore_conflicts=True)
    return [player for _entrant, player in pairs], len(added)


def _profile(entrant: Entrant, player: Player) -> Profile:
    has_nickname = entrant.name != f"{entrant.first_name} {entrant.last_name}".strip()
    return Profile(
        player_id=player.pk,
        first_name=entrant.first_name,
        last_name=entrant.last_name,
        nickname=entrant.name if has_nickname else "",
    )
