"""Erasing a person. Their money and places stay, under a number."""

from functools import cached_property

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.access.roles import DIRECTOR
from tournament.actions.players.expiry import forget
from tournament.actions.players.traces import Person, Traces
from tournament.actions.shared.renaming import Label, relabel, tournaments_of
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext, stale
from tournament.engine.registry import venue_command
from tournament.inputs import Id
from tournament.languages import as_the_venue
from tournament.models import Player, Profile, Tournament
from tournament.queries.exclusions import today
from tournament.queries.players import reservations_of, staying
from tournament.wording.facts import Fact

_ERASED = Fact("player_erased", gettext_lazy("Erased a person. Their money and places stay under %(player)s."))


class Erase(Body):
    player: Id

    @cached_property
    def traces(self) -> Traces | None:
        player = staying(self.player)
        return Traces(player.pk, _numbered(player)) if not player.erased_at else None

    def prepare(self) -> None:
        _found = self.traces


@as_the_venue()
def _numbered(player: Player) -> str:
    return _("Erased player %(number)d") % {"number": player.pk}


@venue_command("erase-player", DIRECTOR, "/players/erase", repeatable=True)
def erase(context: CommandContext, body: Erase) -> None:
    """Takes a person's names, cards and details out of everything that is stored. It cannot be undone."""
    player = staying(body.player)
    if player.erased_at:
        return
    traces = body.traces
    taking_entries = Tournament.objects.filter(finished_at=None).values_list("pk", flat=True)
    context.lock({*tournaments_of([player.pk]), *taking_entries, *(traces.tournaments if traces else ())})
    if traces is None or traces.person != Person.of(player.pk):
        raise stale(_("This record changed while it was being erased, so nothing was done. Try again."))
    name = _numbered(player)
    fact = _ERASED(player=player.pk)
    reservations_of(player, traces.names).update(name=name, folded="")
    traces.remove()
    relabel(context, {player.pk: Label({"name": name, "anonymous": True}, fact)})
    for changes in context.lock(traces.tournaments):
        if not changes.facts:
            changes.record(fact)
    records = Player.objects.filter(Q(pk=player.pk) | Q(merged_into=player))
    Profile.objects.filter(player__in=records).delete()
    records.update(name=name, folded="", card=None, barred_reason="", anonymous=True, erased_at=context.now)
    forget(records, today())
    context.record(fact)
