"""An event's games as a printed or public structure gives them. static/js/lib/mixes.js must agree."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.play.games import GAMES, Betting, Family, Stakes
from rules.play.structure import Step
from tournament.wording.games import game_name

_LONGEST_LIST = 36  # letters


class Group(NamedTuple):
    """Games that are played for the same figures."""

    name: str
    stakes: Stakes


def groups_of(level: Step) -> list[Group]:
    """Returns a level's games with those of equal figures together. A level that names none is one nameless group."""
    if not level.games:
        return [Group("", Stakes("", level.small_blind, level.big_blind, level.ante, level.ante_kind))]
    alike: dict[Stakes, list[Stakes]] = {}
    for row in level.games:
        alike.setdefault(row._replace(game=""), []).append(row)
    everything = [row.game for row in level.games]
    return [Group(_name_for([row.game for row in rows], everything), rows[0]) for rows in alike.values()]


def _name_for(games: list[str], everything: list[str]) -> str:
    """Lists the games. If that is long, and they are the whole of a family in this level, it names the family."""
    listed = ", ".join(map(game_name, games))
    if len(listed) > _LONGEST_LIST:
        with_blinds = {Family.FLOP, Family.DRAW}
        for name, families, bettings in (
            (_("Stud games"), {Family.STUD}, {Betting.LIMIT}),
            (_("Limit flop games"), {Family.FLOP}, {Betting.LIMIT}),
            (_("Limit draw games"), {Family.DRAW}, {Betting.LIMIT}),
            (_("Limit flop and draw games"), with_blinds, {Betting.LIMIT}),
            (_("No-limit games"), with_blinds, {Betting.NO_LIMIT}),
            (_("Pot-limit games"), with_blinds, {Betting.POT_LIMIT}),
            (_("No-limit and pot-limit games"), with_blinds, {Betting.NO_LIMIT, Betting.POT_LIMIT}),
        ):
            if games == [one for one in everything if GAMES[one].family in families and GAMES[one].betting in bettings]:
                return name
    return listed


def games_played(steps: Sequence[Step]) -> list[str]:
    """Returns the names of a structure's games, in the order in which they first come."""
    return [game_name(game) for game in dict.fromkeys(row.game for step in steps for row in step.games)]


def how_games_change(steps: Sequence[Step], rotation: str, hands: int | None) -> str:
    """Returns how a table goes from game to game, or "" if there is only one."""
    if all(len(step.games) < 2 for step in steps):
        return _("The game changes with the level") if len(games_played(steps)) > 1 else ""
    if rotation == "orbit":
        return _("The game changes every orbit")
    if not hands:
        return _("Dealer's choice, every orbit") if rotation == "choice" else _("The floor changes the game")
    if rotation == "choice":
        words = ngettext("Dealer's choice, every hand", "Dealer's choice, every %(count)s hands", hands)
    else:
        words = ngettext("The game changes every hand", "The game changes every %(count)s hands", hands)
    return words % {"count": hands}
