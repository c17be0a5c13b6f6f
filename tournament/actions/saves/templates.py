"""Keeps a save's structure and percentages as presets."""

from collections.abc import Iterator
from itertools import count

from tournament.actions.saves.event import house_table
from tournament.imports.saves.save import Save
from tournament.models import Preset
from tournament.models.levels import stored_step


def new_presets(save: Save) -> list[Preset]:
    """Returns those that are not saved yet. One whose name is taken by another gets a number."""
    levels = [stored_step(step) for step in save.steps]
    wanted = [Preset(kind="structure", rows=levels, settings={"starting_stack": save.terms.starting_stack})]
    if shares := house_table(save):
        wanted.append(Preset(kind="payouts", rows=shares))
    new = []
    for preset in wanted:
        for name in _names(save.name):
            stored = Preset.objects.filter(kind=preset.kind, name=name).first()
            if stored is None:
                preset.name = name
                new.append(preset)
            if stored is None or (stored.rows, stored.settings) == (preset.rows, preset.settings):
                break
    return new


def _names(title: str) -> Iterator[str]:
    yield title
    yield from (f"{title[:90]} ({number})" for number in count(2))
