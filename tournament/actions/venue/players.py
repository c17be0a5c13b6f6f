"""The player file, which all events share."""

from typing import Literal

from django.utils.translation import gettext as _
from pydantic import Field

from tournament.actions.shared.players import card_taken, no_such_player
from tournament.actions.venue.merging import join_entries
from tournament.engine.bodies import Body, Edit
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Amount, Id, Name, Word
from tournament.models import Entry, Player
from tournament.models.entries import folded
from tournament.refusal import Malformed


class SavePlayer(Edit):
    player: Id | None = Field(None, description="Left out: a new player")
    name: Name
    card: Word | None = None
    anonymous: bool = False


class Bar(Body):
    player: Id
    barred: Literal["", "barred", "self_excluded"]


class Merge(Body):
    player: Id = Field(description="The record that stays")
    duplicate: Id
    surrender_pays: Amount | None = Field(None, description="If both were gathered: the smaller bag goes, for this")


def _player(pk: int) -> Player:
    player = Player.objects.filter(pk=pk, merged_into=None).first()
    if player is None:
        raise no_such_player()
    return player


@venue_command("player", "/players/save")
def save_player(context: CommandContext, body: SavePlayer) -> None:
    """Adds a player to the file, or changes one. Entries keep the name they were made under."""
    player = _player(body.player) if body.player else Player()
    if player.pk:
        body = body.over(name=player.name, card=player.card, anonymous=player.anonymous)
    if body.card and (holder := Player.objects.filter(card=body.card).exclude(pk=player.pk).first()):
        raise card_taken(holder)
    if player.pk and body.anonymous != player.anonymous:
        _show_or_hide(context, player, anonymous=body.anonymous)
    player.name, player.folded, player.card, player.anonymous = body.name, folded(body.name), body.card, body.anonymous
    player.save()
    context.reply["player"] = player.pk


@venue_command("bar", "/players/bar")
def bar(context: CommandContext, body: Bar) -> None:
    """Stops a player from registering, or lifts that."""
    Player.objects.filter(pk=_player(body.player).pk).update(barred=body.barred)


@venue_command("merge-players", "/players/merge")
def merge(context: CommandContext, body: Merge) -> None:
    """Makes one record of two. Either card then finds it, and a bar on either holds."""
    if body.player == body.duplicate:
        raise Malformed("listed_twice", _("Choose two different records."))
    player, duplicate = _player(body.player), _player(body.duplicate)
    locked = context.lock(_tournaments_of(duplicate))
    for changes in locked:
        join_entries(changes, player, duplicate, body.surrender_pays)
    Entry.objects.filter(player=duplicate).update(player=player)
    Player.objects.filter(merged_into=duplicate).update(merged_into=player)
    if not player.card:
        player.card, duplicate.card = duplicate.card, None
    player.barred = max(player.barred, duplicate.barred)
    if player.anonymous != duplicate.anonymous:
        _show_or_hide(context, player, anonymous=True)
    player.anonymous, duplicate.merged_into = player.anonymous or duplicate.anonymous, player
    duplicate.save()
    player.save()


def _show_or_hide(context: CommandContext, player: Player, *, anonymous: bool) -> None:
    for changes in context.lock(_tournaments_of(player)):
        for entry in changes.entries.matching(player=player):
            entry.anonymous = anonymous
        sentence = _("%(name)s is anonymous.") if anonymous else _("%(name)s is shown by name.")
        changes.summary = f"{changes.summary} {sentence % {'name': player.name}}".strip()


def _tournaments_of(player: Player) -> set[int]:
    return set(Entry.objects.filter(player=player).values_list("tournament_id", flat=True))
