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
    """Goes by the id that an earlier save gave, then by the full name, and then by the nickname.

    No record is matched twice, since two players of one event are two people.
    """
    known = _known(entrants)
    found: dict[str, Match] = {}
    claimed: set[int] = set()
    for entrant in entrants:
        if (player := known.get(person_mark(entrant))) and player.pk not in claimed:
            claimed.add(player.pk)
            found[entrant.id] = Match("on_file", player)
    rest = [entrant for entrant in entrants if entrant.id not in found]
    file = _Named({name for entrant in rest for name in _names(entrant)})
    for entrant in rest:
        free = [player for player in file.like(entrant) if player.pk not in claimed]
        if len(free) == 1:
            claimed.add(free[0].pk)
        found[entrant.id] = Match("on_file", free[0]) if len(free) == 1 else Match("several" if free else "new")
    return [found[entrant.id] for entrant in entrants]


def _known(entrants: Sequence[Entrant]) -> dict[str, Player]:
    links = ImportedPlayer.objects.select_related("player__merged_into")
    return {
        link.mark: link.player.merged_into or link.player
        for batch in batches(list(map(person_mark, entrants)))
        for link in links.filter(mark__in=batch)
    }


def _names(entrant: Entrant) -> list[str]:
    full = [f"{entrant.first_name} {entrant.last_name}"] if entrant.first_name and entrant.last_name else []
    return [*full, entrant.name]


class _Named:
    """The records that have one of some names. A merged record leads to the one that stayed."""

    def __init__(self, names: set[str]) -> None:
        self._by_name: dict[str, dict[int, Player]] = defaultdict(dict)
        records = Player.objects.filter(erased_at=None).select_related("merged_into")
        for batch in batches(sorted(set(map(folded, names)))):
            for record in records.filter(folded__in=batch):
                player = record.merged_into or record
                self._by_name[spelling(record.name)][player.pk] = player
        ids = [pk for players in self._by_name.values() for pk in players]
        surnames = Profile.objects.exclude(last_name="").values_list("player", "last_name")
        self._surnames = {pk: name for batch in batches(ids) for pk, name in surnames.filter(player__in=batch)}

    def like(self, entrant: Entrant) -> list[Player]:
        for name in _names(entrant):
            players = self._by_name.get(spelling(name), {}).values()
            if possible := [player for player in players if self._may_be(player, entrant)]:
                return possible
        return []

    def _may_be(self, player: Player, entrant: Entrant) -> bool:
        """Two who go by one nickname are told apart by their last names."""
        on_file = self._surnames.get(player.pk)
        return not (on_file and entrant.last_name) or spelling(on_file) == spelling(entrant.last_name)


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
