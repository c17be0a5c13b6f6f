"""Making one record of two."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from tournament.access.roles import DIRECTOR
from tournament.actions.players.joining_entries import join_entries
from tournament.actions.shared.exclusions import join_exclusions
from tournament.actions.shared.players import on_record
from tournament.actions.shared.renaming import anonymity_of, carry_anonymity, carry_names, tournaments_of
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Amount, Id
from tournament.models import Adjustment, Entry, Player, Profile
from tournament.refusal import Malformed
from tournament.wording.facts import Fact

_MERGED = Fact("players_merged", gettext_lazy("Merged the record of %(other_player)s into that of %(player)s."))


class Merge(Body):
    player: Id = Field(description="The record that stays")
    duplicate: Id
    surrender_pays: Amount | None = Field(None, description="If both were gathered: the smaller bag goes, for this")


@venue_command("merge-players", DIRECTOR, "/players/merge")
def merge(context: CommandContext, body: Merge) -> None:
    """Makes one record of two, with one name on every result. Either card then finds it, and a bar on either holds."""
    if body.player == body.duplicate:
        raise Malformed("listed_twice", _("Choose two different records."))
    player = on_record(body.player)
    duplicate = on_record(body.duplicate)
    context.record(_MERGED(player=player.pk, other_player=duplicate.pk))
    context.lock(tournaments_of([player.pk, duplicate.pk]))
    for tournament in sorted(tournaments_of([player.pk]) & tournaments_of([duplicate.pk])):
        join_entries(context.on(tournament), player, duplicate, body.surrender_pays)
    Entry.objects.filter(player=duplicate).update(player=player)
    Adjustment.objects.filter(player=duplicate).update(player=player)
    Player.objects.filter(merged_into=duplicate).update(merged_into=player)
    if not player.card:
        player.card = duplicate.card
        duplicate.card = None
    if player.anonymous != duplicate.anonymous:
        player.anonymous = True
        context.record(anonymity_of(player))
        carry_anonymity(context, [player])
    duplicate.merged_into = player
    duplicate.save()
    player.save()
    _join_profiles(player, duplicate)
    carry_names(context, {player: duplicate.name})
    join_exclusions(context, player, duplicate)


def _join_profiles(player: Player, duplicate: Player) -> None:
    """The duplicate's details fill the blanks. Both sets of notes and of former names are kept."""
    profiles = Profile.objects.in_bulk([player.pk, duplicate.pk])
    kept, other = profiles.get(player.pk) or Profile(player=player), profiles.get(duplicate.pk) or Profile()
    kept.notes = "\n".join(dict.fromkeys(filter(None, (kept.notes, other.notes))))
    kept.former_names = sorted({*kept.former_names, *other.former_names})
    for field in Profile._meta.concrete_fields:
        if not getattr(kept, field.attname):
            setattr(kept, field.attname, getattr(other, field.attname))
    if player.anonymous:
        kept.consented_at = None
    Profile.objects.filter(player=duplicate).delete()
    kept.save()
