"""Imports one save. Its route reads the file first, so that the lock is held only to store it."""

from typing import Literal

from django.utils.translation import gettext_lazy
from pydantic import InstanceOf
from typing_extensions import TypedDict

from tournament.access.roles import DIRECTOR
from tournament.actions.saves import event, field, leagues
from tournament.actions.saves.earlier import Outcome, earlier
from tournament.actions.saves.people import put_on_file
from tournament.actions.saves.templates import new_presets
from tournament.actions.shared.deleting import delete_tournament
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.imports.saves.save import Save
from tournament.models import ImportedSave, Preset, Tournament
from tournament.queries.leagues.events import counts_knockouts
from tournament.wording.facts import Fact

_FROM_A_SAVE = Fact("imported", gettext_lazy("Imported from a save of The Tournament Director."))
_IMPORTED = Fact("save_imported", gettext_lazy("Imported %(name)s from a save. New players: %(added)s."))
_TEMPLATE = Fact("template_imported", gettext_lazy("Saved the preset %(name)s from a save."))

Into = Literal["event", "template"]


class ImportSave(Body):
    save: InstanceOf[Save]
    into: Into
    again: bool


class SaveImportedView(TypedDict):
    """With the outcome `imported` or `changed_here` nothing was stored, and `tournament` is the earlier one."""

    outcome: Outcome
    tournament: int | None
    league: int | None
    new_players: int


@venue_command("import-save", DIRECTOR, None, repeatable=True)
def import_save(context: CommandContext, body: ImportSave) -> SaveImportedView:
    """Makes a tournament or presets of a save. A repeat changes nothing, unless it asks for that with `again`."""
    save = body.save
    if body.into == "template":
        return _as_a_template(context, save)
    if before := earlier(save).tournament:
        context.lock([before.pk])  # so that nobody changes it while it is being judged
    outcome, before, replaceable = earlier(save)
    if body.again and replaceable:
        outcome = "replaces"
    if before and outcome != "replaces":
        return {"outcome": outcome, "tournament": before.pk, "league": None, "new_players": 0}
    if before:
        delete_tournament(context, before)
    tournament = event.new_tournament(save, context.now)
    tournament.save()
    ImportedSave.objects.create(tournament=tournament, mark=save.mark, origin=save.origin, progress=save.progress)
    changes = context.adopt(tournament)
    tournament.imported = Tournament.RESULT if save.finished_at else Tournament.PLAYED_ON
    players, added = put_on_file(save.entrants)
    entries = field.enter(changes, save, players)
    event.seat(changes, save, entries)
    if save.finished_at:
        field.close(changes, save, entries)
    league = leagues.join(changes, save, save.season, players).pk if save.season else None
    tournament.counts_knockouts = not save.finished_at and counts_knockouts(tournament)
    changes.record(_FROM_A_SAVE())
    context.record(_IMPORTED(name=save.name, tournament=tournament.pk, added=added))
    return {"outcome": outcome, "tournament": tournament.pk, "league": league, "new_players": added}


def _as_a_template(context: CommandContext, save: Save) -> SaveImportedView:
    presets = Preset.objects.bulk_create(new_presets(save))
    if presets:
        context.record(_TEMPLATE(name=presets[0].name))
    return {"outcome": "new" if presets else "imported", "tournament": None, "league": None, "new_players": 0}
