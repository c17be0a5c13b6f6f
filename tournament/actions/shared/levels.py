"""A structure's levels and breaks, as commands take them."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field, model_validator

from rules.play.games import GAMES, AnteKind, Figure, Stakes
from rules.play.structure import MOST_STAKES, Step, level_of
from tournament.inputs import Amount, GameName, Note, Strict
from tournament.models.levels import StoredStep, stored_step
from tournament.wording.games import game_name


class GameStakes(Strict):
    game: GameName
    small_blind: Amount = 0
    big_blind: Amount = 0
    ante: Amount = 0
    ante_kind: AnteKind = Field("big_blind", description="In stud everyone antes")
    bring_in: Amount = 0
    small_bet: Amount = 0
    big_bet: Amount = 0


class Level(Strict):
    kind: Literal["level", "break"]
    minutes: Annotated[int, Field(ge=1, le=1440)]
    small_blind: Amount = Field(0, description="With `games`, that of the first game with blinds")
    big_blind: Amount = 0
    ante: Amount = Field(0, description="With `games`, it goes to each game that gives none")
    ante_kind: AnteKind = "big_blind"
    colour_up: bool = False
    note: Note = ""
    games: list[GameStakes] = Field([], max_length=len(GAMES), description="In the order of play, each once")

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.games:
            self._check_the_games()
        elif self.kind == "level" and not self.big_blind:
            raise ValueError(_("A level needs a big blind"))
        elif self.kind == "level" and self.small_blind > self.big_blind:
            raise ValueError(_("The small blind is larger than the big blind"))
        return self

    def _check_the_games(self) -> None:
        if self.kind == "break":
            raise ValueError(_("A break has no games"))
        names = [row.game for row in self.games]
        for row in self.games:
            given = row.model_fields_set | ({"ante"} if self.ante else set())
            fault = _("%(game)s is listed twice") if names.count(row.game) > 1 else _fault(row, given)
            if fault:
                raise ValueError(fault % {"game": game_name(row.game)})

    def step(self) -> Step:
        if not self.games:
            return Step(**self.model_dump(exclude={"games"}))
        games = [self._stakes(row) for row in self.games]
        return replace(level_of(games, self.minutes), colour_up=self.colour_up, note=self.note)

    def _stakes(self, row: GameStakes) -> Stakes:
        of_the_level = self.model_dump(include={"ante", "ante_kind"})
        stakes = Stakes(**of_the_level | row.model_dump(exclude_unset=True))
        if GAMES[row.game].stud or not stakes.ante:
            return stakes._replace(ante_kind=Stakes._field_defaults["ante_kind"])
        return stakes


def _fault(row: GameStakes, given: set[str]) -> str | None:
    """Returns what is wrong with one game's figures. A small blind or a stud ante may be 0, but not forgotten."""
    sentences: dict[Figure, tuple[str, str]] = {
        "small_blind": (_("%(game)s needs a small blind"), _("%(game)s has no blinds")),
        "big_blind": (_("%(game)s needs a big blind"), _("%(game)s has no blinds")),
        "ante": (_("%(game)s needs an ante"), ""),
        "bring_in": (_("%(game)s needs a bring-in"), _("%(game)s has no bring-in")),
        "small_bet": (_("%(game)s needs a small bet"), _("%(game)s has no small bet or big bet")),
        "big_bet": (_("%(game)s needs a big bet"), _("%(game)s has no small bet or big bet")),
    }
    needed = GAMES[row.game].figures
    there = {name for name in sentences if getattr(row, name)} | (given & {"small_blind", "ante"})
    faults = [
        *(sentences[name][0] for name in needed if name not in there),
        *(unused for name, (_lacking, unused) in sentences.items() if name not in needed and getattr(row, name)),
        row.small_blind > row.big_blind and _("%(game)s: the small blind is larger than the big blind"),
        row.small_bet > row.big_bet and _("%(game)s: the small bet is larger than the big bet"),
        row.bring_in > row.small_bet and _("%(game)s: the bring-in is larger than the small bet"),
    ]
    return next((fault for fault in faults if fault), None)


def _can_be_played(levels: list[Level]) -> list[Level]:
    if all(level.kind == "break" for level in levels):
        raise ValueError(_("A structure needs at least one level"))
    if sum(len(level.games) for level in levels) > MOST_STAKES:
        raise ValueError(_("Over all the levels, list at most %(most)d games") % {"most": MOST_STAKES})
    return levels


Levels = Annotated[list[Level], Field(min_length=1, max_length=500), AfterValidator(_can_be_played)]


def stored_levels(levels: list[Level]) -> list[StoredStep]:
    return [stored_step(level.step()) for level in levels]
