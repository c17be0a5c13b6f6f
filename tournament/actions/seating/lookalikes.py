"""Entrants who may be an excluded person under another record, or under none since an erasure."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.prepared import insert_objects
from tournament.actions.seating.entrants import Entrant
from tournament.actions.shared.exclusions import require_not_excluded
from tournament.actions.shared.warnings import EntryWarning
from tournament.engine.context import TournamentChanges
from tournament.models import Entry, Player, ToldApart
from tournament.queries.cage import Checks
from tournament.queries.exclusions import excluded_cards, lookalikes
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_TOLD_APART = Fact("told_apart", gettext_lazy("%(entry)s was told apart from an excluded player."))


def require_cards_welcome(checks: Checks, cards: Sequence[str | None]) -> None:
    if not checks.anyone_excluded:
        return
    for card, holder in excluded_cards([card for card in cards if card], checks.today).items():
        if holder.erased_at is None:
            require_not_excluded(holder, checks.today)
        raise Refusal(holder.barred, _whose_card(holder) % {"card": card, "other": holder.name})


def maybe_excluded(
    changes: TournamentChanges,
    checks: Checks,
    entrants: Sequence[Entrant],
    players: Sequence[Player],
    entries: Sequence[Entry],
) -> list[EntryWarning]:
    """Warns of each entry whose name, or its record's, is like an excluded person's. It notes who was told apart."""
    if not checks.anyone_excluded:
        return []
    names = [(name, p.pk) for p, entry in zip(players, entries, strict=True) for name in sorted({entry.name, p.name})]
    alike = defaultdict[int, list[Player]](list)
    for (_name, player), found in zip(names, lookalikes(names, checks.today), strict=True):
        alike[player] += found
    warnings: list[EntryWarning] = []
    apart: list[ToldApart] = []
    for entrant, entry in zip(entrants, entries, strict=True):
        if found := alike[entry.player_id]:
            detail = _who_it_may_be(found[0]) % {"name": entry.name, "other": found[0].name}
            warnings.append({"code": "maybe_excluded", "entry": entry.pk, "detail": detail})
            if others := {other.pk for other in found} & set(entrant.told_apart):
                apart += [ToldApart(player_id=entry.player_id, excluded_id=pk) for pk in sorted(others)]
                changes.record(_TOLD_APART(entry=entry.pk))
    insert_objects(ToldApart, apart, unless_stored=("player_id", "excluded_id"))
    return warnings


def _whose_card(player: Player) -> str:
    return {
        ("barred", False): _("Card %(card)s belongs to %(other)s, who is barred."),
        ("barred", True): _("Card %(card)s belongs to someone barred, whose record was erased."),
        ("self_excluded", False): _("Card %(card)s belongs to %(other)s, who is self-excluded."),
        ("self_excluded", True): _("Card %(card)s belongs to someone self-excluded, whose record was erased."),
    }[player.barred, player.erased_at is not None]


def _who_it_may_be(player: Player) -> str:
    return {
        ("barred", False): _("%(name)s may be %(other)s, who is barred."),
        ("barred", True): _("%(name)s may be someone barred, whose record was erased."),
        ("self_excluded", False): _("%(name)s may be %(other)s, who is self-excluded."),
        ("self_excluded", True): _("%(name)s may be someone self-excluded, whose record was erased."),
    }[player.barred, player.erased_at is not None]
