"""The player file, which all events share."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field
from typing_extensions import TypedDict

from tournament.access.roles import DIRECTOR, STAFF
from tournament.actions.shared.exclusions import join_exclusions, rekey
from tournament.actions.shared.players import card_taken, no_such_player
from tournament.actions.venue.merging import join_entries
from tournament.engine.bodies import Body, Edit
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Amount, Id, Name, Word
from tournament.models import Entry, Player
from tournament.models.entries import folded
from tournament.refusal import Malformed
from tournament.wording.facts import Fact

_ADDED = Fact("player_added", gettext_lazy("Added %(player)s to the player file."))
_SAVED = Fact("player_saved", gettext_lazy("Saved the record of %(player)s."))
_RENAMED = Fact("player_renamed", gettext_lazy("The name has changed."))
_CARD_CHANGED = Fact("card_changed", gettext_lazy("The card has changed."))
_ANONYMOUS = Fact("player_made_anonymous", gettext_lazy("%(player)s is anonymous."))
_SHOWN_BY_NAME = Fact("player_shown_by_name", gettext_lazy("%(player)s is shown by name."))
_MERGED = Fact("players_merged", gettext_lazy("Merged the record of %(other_player)s into that of %(player)s."))


class SavePlayer(Edit):
    player: Id | None = Field(None, description="Left out: a new player")
    name: Name
    card: Word | None = None
    anonymous: bool = False


class Merge(Body):
    player: Id = Field(description="The record that stays")
    duplicate: Id
    surrender_pays: Amount | None = Field(None, description="If both were gathered: the smaller bag goes, for this")


def _player(pk: int) -> Player:
    player = Player.objects.filter(pk=pk, merged_into=None).first()
    if player is None:
        raise no_such_player()
    return player


class PlayerSaved(TypedDict):
    player: int


@venue_command("player", STAFF, "/players/save")
def save_player(context: CommandContext, body: SavePlayer) -> PlayerSaved:
    """Adds a player to the file, or changes one. Entries keep the name they were made under."""
    player = _player(body.player) if body.player else Player()
    if body.player:
        body = body.over(name=player.name, card=player.card, anonymous=player.anonymous)
    if body.card and (holder := Player.objects.filter(card=body.card).exclude(pk=player.pk).first()):
        raise card_taken(holder)
    if body.player:
        _record_the_edit(context, player, body)
        if body.anonymous != player.anonymous:
            _show_or_hide(context, player, anonymous=body.anonymous)
    player.name = body.name
    player.folded = folded(body.name)
    player.card = body.card
    player.anonymous = body.anonymous
    player.save()
    if player.barred:
        rekey([player.pk])
    if not body.player:
        context.record(_ADDED(player=player.pk))
    return {"player": player.pk}


def _record_the_edit(context: CommandContext, player: Player, body: SavePlayer) -> None:
    """Logs which parts changed and not their values, so that the log holds no name or card."""
    context.record(_SAVED(player=player.pk))
    if body.name != player.name:
        context.record(_RENAMED())
    if body.card != player.card:
        context.record(_CARD_CHANGED())


@venue_command("merge-players", DIRECTOR, "/players/merge")
def merge(context: CommandContext, body: Merge) -> None:
    """Makes one record of two. Either card then finds it, and a bar on either holds."""
    if body.player == body.duplicate:
        raise Malformed("listed_twice", _("Choose two different records."))
    player = _player(body.player)
    duplicate = _player(body.duplicate)
    context.record(_MERGED(player=player.pk, other_player=duplicate.pk))
    for changes in context.lock(_tournaments_of(duplicate)):
        join_entries(changes, player, duplicate, body.surrender_pays)
    Entry.objects.filter(player=duplicate).update(player=player)
    Player.objects.filter(merged_into=duplicate).update(merged_into=player)
    if not player.card:
        player.card = duplicate.card
        duplicate.card = None
    if player.anonymous != duplicate.anonymous:
        _show_or_hide(context, player, anonymous=True)
        player.anonymous = True
    duplicate.merged_into = player
    duplicate.save()
    player.save()
    join_exclusions(context, player, duplicate)


def _show_or_hide(context: CommandContext, player: Player, *, anonymous: bool) -> None:
    """Makes every entry of a player anonymous, or shows them all by name."""
    fact = (_ANONYMOUS if anonymous else _SHOWN_BY_NAME)(player=player.pk)
    context.record(fact)
    for changes in context.lock(_tournaments_of(player)):
        for entry in changes.entries.matching(player=player):
            entry.anonymous = anonymous
        changes.record(fact)


def _tournaments_of(player: Player) -> set[int]:
    return set(Entry.objects.filter(player=player).values_list("tournament_id", flat=True))
