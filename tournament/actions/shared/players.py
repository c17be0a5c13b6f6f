"""Look-ups and refusals about people in the player file."""

from collections import defaultdict
from collections.abc import Collection

from django.utils.translation import gettext as _

from tables.batches import batches
from tournament.engine.context import TournamentChanges
from tournament.models import Entry, Player
from tournament.queries.entries import shown
from tournament.refusal import Missing, Refusal


def card_taken(holder: Player) -> Refusal:
    return Refusal("card_taken", _("That card belongs to %(name)s.") % {"name": holder.name})


def no_such_player() -> Missing:
    return Missing("no_such_player", _("That player is not on file."))


def earlier_entries(changes: TournamentChanges, players: Collection[int]) -> dict[int, list[Entry]]:
    """Returns each of these players' entries in the tournament, oldest first."""
    earlier = defaultdict(list)
    for batch in batches(sorted(set(players))):
        for entry in changes.entries.track(shown(changes.tournament).filter(player__in=batch).order_by("pk")):
            earlier[entry.player_id].append(entry)
    return dict(earlier)
