"""A save's rounds and breaks, and its clock."""

from dataclasses import replace
from functools import lru_cache

from django.utils.translation import gettext as _

from rules.play.games import GAMES, AnteKind, Betting, Stakes
from rules.play.structure import Step, house_structure, level_of
from tournament.imports.saves.parts import Part
from tournament.imports.saves.save import Notes
from tournament.imports.sheet.limits import over_the_limit
from tournament.imports.structure.games import named_in

_MOST_STEPS = 500
_LONGEST = 1440  # minutes
_BETTING = {0: "limit", 1: "pot limit", 2: "no limit"}
_USUAL_GAME = "no_limit_holdem"


def read_levels(levels: Part, notes: Notes) -> list[Step]:
    listed = levels.items()
    if len(listed) > _MOST_STEPS:
        raise over_the_limit(_("The save has more than %(most)s levels."), _MOST_STEPS)
    steps = [_break(one, notes) if one.kind.endswith("Break") else _level(one, notes) for one in listed]
    if not any(step.kind == "level" for step in steps):
        notes.warn(_("The save has no levels, so it gets the standard structure."))
        return house_structure(20)
    return steps


def read_clock(event: Part, steps: list[Step]) -> tuple[int, int]:
    """Returns the step from 1, and the milliseconds of it that are gone. Time that was added by hand is kept."""
    step = max(1, min(event["CurrentLevel"].signed() + 1, len(steps)))
    length = steps[step - 1].length
    remaining = (event["CurrentPeriodDuration"].signed(3) or length) - event["AccumulatedSeconds"].signed(3)
    return step, length - max(0, min(remaining, _LONGEST * 60_000))


def _minutes(step: Part, notes: Notes) -> int:
    minutes = max(1, min(step["Minutes"].signed(), _LONGEST))
    if minutes != step["Minutes"].exact():
        notes.warn(_("The length of a level or a break was changed to whole minutes, from 1 to 1,440."))
    return minutes


def _break(step: Part, notes: Notes) -> Step:
    return Step("break", _minutes(step, notes), colour_up=step["ChipUp"].flag())


def _level(level: Part, notes: Notes) -> Step:
    given = [level[name] for name in ("SmallBlind", "BigBlind", "Ante")]
    small, big, ante = (figure.amount() for figure in given)
    big = max(big, small, 1)
    if [small, big, ante] != [figure.exact() for figure in given]:
        notes.warn(_("Some blinds were changed, since each level needs whole chips and a big blind. Check them."))
    # A save does not say who pays the ante. One of half a big blind or more is too large for everyone to pay.
    ante_kind: AnteKind = "each" if 0 < 2 * ante < big else "big_blind"
    if ante:
        sentence = _("A save does not say who pays the ante. Check that on the Structure page.")
        notes.warn(sentence, later=True)
    step = Step("level", _minutes(level, notes), small, big, ante, ante_kind)
    return _of_its_game(step, level, notes)


def _of_its_game(step: Step, level: Part, notes: Notes) -> Step:
    name = level["GameName"].text(40) or "Hold'em"
    betting = _BETTING.get(level["GameType"].signed() if level["GameType"] else 2, "")
    game = _game(f"{betting} {name}")
    if game == _USUAL_GAME:
        return step
    if game is None or GAMES[game].stud:  # the save does not say which of its figures is the bring-in
        notes.warn(_("Levels of %(game)s keep only their blinds and ante, and the game as a note.") % {"game": name})
        return replace(step, note=name)
    stakes = Stakes(game, step.small_blind, step.big_blind, step.ante, step.ante_kind)
    if GAMES[game].betting is Betting.LIMIT:
        notes.warn(_("In limit games the bets are taken to be one and two big blinds."), later=True)
        stakes = stakes._replace(small_bet=step.big_blind, big_bet=2 * step.big_blind)
    return level_of([stakes], step.minutes)


@lru_cache(maxsize=64)
def _game(words: str) -> str | None:
    games = named_in(words, limits=False).games
    return games[0] if len(games) == 1 else None
