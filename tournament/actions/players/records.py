"""Adding a person to the player file, and correcting their record."""

from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field, model_validator
from typing_extensions import TypedDict

from rules.names import follow_the_name
from tournament.access.private import hidden_from
from tournament.access.roles import STAFF
from tournament.actions.shared.exclusions import rekey
from tournament.actions.shared.players import card_taken, on_record
from tournament.actions.shared.profiles import Details
from tournament.actions.shared.renaming import anonymity_of, carry_anonymity, carry_names
from tournament.engine.bodies import Edit
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Id, Name, Word
from tournament.models import Player, Profile
from tournament.models.entries import folded
from tournament.refusal import Forbidden
from tournament.wording.facts import Fact

_ADDED = Fact("player_added", gettext_lazy("Added %(player)s to the player file."))
_SAVED = Fact("player_saved", gettext_lazy("Saved the record of %(player)s."))
_RENAMED = Fact("player_renamed", gettext_lazy("The name has changed."))
_CARD_CHANGED = Fact("card_changed", gettext_lazy("The card has changed."))
_DETAILS_CHANGED = Fact("details_changed", gettext_lazy("Changed: %(settings)s."))
_CONSENTED = Fact("consent_given", gettext_lazy("%(player)s consents to having their name published."))


class SavePlayer(Edit, Details):
    player: Id | None = Field(None, description="Left out: a new player")
    name: Name
    card: Word | None = None
    anonymous: bool = False

    @model_validator(mode="after")
    def _is_of_one_mind(self) -> Self:
        if self.sets("anonymous") and self.sets("consent") and self.anonymous != (self.consent is False):
            raise ValueError(_("To be anonymous is to refuse consent, so give only one of them"))
        return self

    def sets(self, field: str) -> bool:
        return self.given(field) and (self.only is None or field in self.only)


class PlayerSaved(TypedDict):
    player: int


@venue_command("player", STAFF, "/players/save")
def save_player(context: CommandContext, body: SavePlayer) -> PlayerSaved:
    """Adds a player to the file, or changes one. A new name goes to all their entries, past ones too."""
    if any(map(body.sets, hidden_from(context.caller))):
        raise Forbidden("private_field", _("Your role cannot see or change that detail."))
    player = on_record(body.player) if body.player else Player(name=body.name, card=body.card)
    if body.player:
        body = body.over(name=player.name, card=player.card, anonymous=player.anonymous)
    if body.card and (holder := Player.objects.filter(card=body.card).exclude(pk=player.pk).first()):
        raise card_taken(holder)
    was_name, was_card, was_anonymous = player.name, player.card, player.anonymous
    player.name, player.folded, player.card = body.name, folded(body.name), body.card
    player.anonymous = body.consent is False if body.sets("consent") else body.anonymous
    player.save()
    # The log says which parts changed and not their values, so that it holds nothing to erase.
    context.record((_SAVED if body.player else _ADDED)(player=player.pk))
    if player.name != was_name:
        context.record(_RENAMED())
        carry_names(context, {player: was_name})
    if player.card != was_card:
        context.record(_CARD_CHANGED())
    if body.player and player.anonymous != was_anonymous:
        context.record(anonymity_of(player))
        carry_anonymity(context, [player])
    _save_the_profile(context, player, body, was_name)
    if player.barred:
        rekey([player.pk])
    return {"player": player.pk}


def _save_the_profile(context: CommandContext, player: Player, body: SavePlayer, was_name: str) -> None:
    profile = Profile.objects.filter(player=player).first() or Profile(player=player)
    values = {name: getattr(body, name) for name in Details.model_fields if body.sets(name) and name != "consent"}
    if not values.keys() & {"first_name", "last_name"}:
        parts = follow_the_name(profile.first_name, profile.last_name, was_name, player.name)
        values["first_name"], values["last_name"] = parts
    changed = [name for name, value in values.items() if value != getattr(profile, name)]
    if changed and body.player:
        context.record(_DETAILS_CHANGED(settings=changed))
    consents = not player.anonymous and (body.consent if body.sets("consent") else profile.consented_at)
    if consents and not profile.consented_at:
        context.record(_CONSENTED(player=player.pk))
    consented_at = (profile.consented_at or context.now) if consents else None
    if changed or consented_at != profile.consented_at:
        vars(profile).update(values, consented_at=consented_at)
        profile.save()
