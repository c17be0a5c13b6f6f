"""Excluding players, by hand, by a list or by a merge."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import date
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy

from rules import fingerprints
from tables.batches import batches
from tables.prepared import insert, update
from tournament.engine import keys
from tournament.engine.context import CommandContext
from tournament.models import Entry, ExclusionKey, Player, Profile, ToldApart, Tournament
from tournament.models.entries import folded
from tournament.queries.exclusions import in_force, kind_in_force, today
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_BARS = {
    "barred": Fact("player_barred", gettext_lazy("Barred %(player)s.")),
    "self_excluded": Fact("player_self_excluded", gettext_lazy("Recorded that %(player)s is self-excluded.")),
    "": Fact("bar_lifted", gettext_lazy("%(player)s may register again.")),
}
_UNTIL = Fact("excluded_until", gettext_lazy("The last day is %(last_day)s."))
_SEVERAL = Fact("players_excluded", ngettext_lazy("Excluded %(count)s player.", "Excluded %(count)s players.", "count"))
_ENTRANT_EXCLUDED = Fact("entrant_excluded", gettext_lazy("%(entry)s is excluded from play."))
_ENTRANT_WELCOME = Fact("entrant_no_longer_excluded", gettext_lazy("%(entry)s is no longer excluded."))
_JUST_OVER = 24 * 3_600_000  # such a tournament may still be paying out, or be reopened by an undo


class Exclusion(NamedTuple):
    barred: str  # "barred" or "self_excluded"; "" is none
    barred_until: date | None = None
    barred_reason: str = ""


NONE = Exclusion("")


def require_not_excluded(player: Player, day: date) -> None:
    if kind := kind_in_force(player, day):
        sentence = (
            _("%(name)s is barred and cannot play.")
            if kind == "barred"
            else _("%(name)s is self-excluded and cannot play.")
        )
        raise Refusal(kind, sentence % {"name": player.name})


def standing(player: Player, day: date) -> Exclusion:
    return Exclusion(player.barred, player.barred_until, player.barred_reason) if kind_in_force(player, day) else NONE


def joined(one: Exclusion, other: Exclusion) -> Exclusion:
    """Returns one exclusion that does the work of both: the graver kind, until the later end."""
    if not (one.barred and other.barred):
        return one if one.barred else other
    until = max(one.barred_until, other.barred_until) if one.barred_until and other.barred_until else None
    reason = one.barred_reason
    if other.barred_reason not in reason:
        reason = "; ".join(filter(None, (reason, other.barred_reason)))[:200]
    return Exclusion(max(one.barred, other.barred), until, reason)  # "self_excluded" sorts after "barred"


def exclude(context: CommandContext, exclusions: Mapping[int, Exclusion]) -> None:
    """Gives stored players these exclusions in place of their own, logs that, and tells the floor. `NONE` lifts one."""
    day = today()
    were = _terms_of(exclusions, day)
    _store(exclusions)
    if len(exclusions) == 1:
        _record(context, *next(iter(exclusions.items())))
    elif exclusions:
        context.record(_SEVERAL(count=len(exclusions)))
    are = {pk: (one.barred, one.barred_until) for pk, one in exclusions.items() if kind_in_force(one, day)}
    _tell_the_floor(context, {pk: pk in are for pk in exclusions if are.get(pk) != were.get(pk)})


def join_exclusions(context: CommandContext, player: Player, duplicate: Player) -> None:
    """Makes an exclusion of either record hold for the one that stays. Call it last, once both are saved."""
    if not (player.barred or duplicate.barred):
        return
    day = today()
    own, other = standing(player, day), standing(duplicate, day)
    both = joined(own, other)
    _store({player.pk: both, duplicate.pk: NONE})
    if both != own:
        _record(context, player.pk, both)
    if both.barred:
        _tell_the_floor(context, {player.pk: True})


def rekey(players: Collection[int]) -> None:
    """Makes these players' keys follow their stored cards and names, former ones too. Call it after changing either."""
    for batch in batches(list(players)):
        stale = list(Player.objects.filter(pk__in=batch, barred__gt="", erased_at=None).values_list("pk", flat=True))
        if not stale:
            continue
        ExclusionKey.objects.filter(player__in=stale).delete()
        records = Player.objects.values_list("pk", "merged_into", "folded", "card")
        found = defaultdict[int, set[int]](set)
        for pk, stays, name, card in (*records.filter(pk__in=stale), *records.filter(merged_into__in=stale)):
            found[stays or pk] |= fingerprints.of_person(name, card)
        for pk, names in Profile.objects.filter(player__in=stale).values_list("player", "former_names"):
            found[pk].update(*(fingerprints.of_person(folded(name), None) for name in names))
        insert(ExclusionKey, [{"player_id": pk, "key": key} for pk, own in found.items() for key in own])


def _store(exclusions: Mapping[int, Exclusion]) -> None:
    update(Player, {pk: (one if one.barred else NONE)._asdict() for pk, one in exclusions.items()})
    for lifted in batches([pk for pk, one in exclusions.items() if not one.barred]):
        ExclusionKey.objects.filter(player__in=lifted).delete()
        ToldApart.objects.filter(excluded__in=lifted).delete()
    rekey([pk for pk, one in exclusions.items() if one.barred])


def _terms_of(players: Collection[int], day: date) -> dict[int, tuple[str, date | None]]:
    terms = Player.objects.filter(in_force(day)).values_list("pk", "barred", "barred_until")
    return {pk: (kind, until) for batch in batches(list(players)) for pk, kind, until in terms.filter(pk__in=batch)}


def _record(context: CommandContext, player: int, exclusion: Exclusion) -> None:
    context.record(_BARS[exclusion.barred](player=player))
    if exclusion.barred and exclusion.barred_until:
        context.record(_UNTIL(last_day=exclusion.barred_until.isoformat()))


def _tell_the_floor(context: CommandContext, is_excluded: Mapping[int, bool]) -> None:
    """Stores an event wherever these players have entered and play is not long over, so that open pages follow."""
    if not is_excluded:
        return
    current = Q(finished_at=None) | Q(finished_at__gt=context.now - _JUST_OVER)
    ungathered = Q(flight_of__isnull=False, flight_of__finished_at=None, gathered=False)
    tournaments = set(Tournament.objects.filter(current | ungathered, cancelled=False).values_list("pk", flat=True))
    context.lock(tournaments)  # all of them, or an entry that is being sold right now would be missed
    entries = Entry.objects.filter(replaced=False).exclude(status=Entry.CANCELLED).order_by("pk")
    for batch in batches(sorted(is_excluded)):
        for entry, where, player in entries.filter(player__in=batch).values_list("pk", "tournament", "player"):
            if where in tournaments:
                changes = context.changes[where]
                changes.tournament.has_excluded |= is_excluded[player]
                changes.touched.add(keys.touches_entry(entry))
                changes.record((_ENTRANT_EXCLUDED if is_excluded[player] else _ENTRANT_WELCOME)(entry=entry))
