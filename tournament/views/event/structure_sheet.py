"""The table of levels that the structure sheet, the emergency sheet and the public details share."""

from django.utils.translation import gettext as _

from rules.play.structure import level_number
from tournament.models import Tournament
from tournament.wording.mixes import games_played, groups_of, how_games_change


def levels_table(tournament: Tournament, part: slice = slice(None)) -> dict[str, object]:
    """Returns the context of paper/levels.html, for these steps. A column that no level uses is left out."""
    steps = tournament.steps
    groups = [groups_of(step) if step.kind == "level" else [] for step in steps]
    rows = [{"level": level_number(steps, i + 1), "step": step, "groups": groups[i]} for i, step in enumerate(steps)]
    stakes = [group.stakes for own in groups for group in own]
    games = games_played(steps)
    has_button_ante = any(row.ante and row.ante_kind == "button" for row in stakes)
    columns = {name: any(getattr(row, name) for row in stakes) for name in ("big_bet", "big_blind", "ante", "bring_in")}
    columns["game"] = len({group.name for own in groups for group in own}) > 1
    return {
        "rows": rows[part],
        "games": games,
        "games_change": how_games_change(steps, tournament.rotation, tournament.hands_per_game),
        "dead_button": _on_a_dead_button(tournament) if has_button_ante else "",
        "columns": columns | {"note": any(step.note or step.colour_up for step in steps)},
        "before_minutes": 1 + sum(columns.values()),
    }


def _on_a_dead_button(tournament: Tournament) -> str:
    return {
        "nobody": _("On a dead button, nobody pays the button ante."),
        "last_to_act": _("On a dead button, the player who acts last pays the button ante."),
        "big_blind": _("On a dead button, the big blind pays the button ante."),
    }[tournament.dead_button_ante]
