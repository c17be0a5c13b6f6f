"""Look-ups and refusals about people in the player file."""

from collections import defaultdict
from collections.abc import Collection

from django.utils.translation import gettext as _

from tables.batches import batches
from tournament.engine.context import TournamentChanges
from tournament.models import Entry, Player
from tournament.queries.entries import shown
from tournament.queries.players import no_such_player
from tournament.refusal import Refusal


def card_taken(holder: Player) -> Refusal:
    return Refusal("card_taken", _("That card belongs to %(name)s.") % {"name": holder.name})


def on_record(pk: int) -> Player:
    """Returns a record that can still be changed."""
    player = Player.objects.filter(pk=pk, merged_into=None).first()
    if player is None:
        raise no_such_player()
    if player.erased_at:
        raise erased()
    return player


def erased() -> Refusal:
    return Refusal("erased", _("That person has been erased. If they come back, add them as a new player."))


def earlier_entries(changes: TournamentChanges, players: Collection[int]) -> dict[int, list[Entry]]:
    """Returns each of these players' entries in the tournament, oldest first."""
    earlier = defaultdict(list)
    for batch in batches(sorted(set(players))):
        for entry in changes.entries.track(shown(changes.tournament).filter(player__in=batch).order_by("pk")):
            earlier[entry.player_id].append(entry)
    return dict(earlier)
