"""Choosing and correcting a table's game."""

from dataclasses import replace
from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from rules.table.dealing import Dealing
from rules.table.felt import Felt
from rules.table.rotation import Turn
from tournament.access.roles import DEALERS
from tournament.actions.play.dealing import too_few_players
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import RUNNING, command
from tournament.inputs import GameName, SeatNumber, TableNumber
from tournament.refusal import Malformed, Refusal
from tournament.wording.facts import Fact
from tournament.wording.games import game_name

_NEXT = Fact("next_game_set", gettext_lazy("Table %(table)d: the next hand is %(game)s, hand %(hand)d."))
_NOW = Fact("game_corrected", gettext_lazy("Table %(table)d: this hand is %(game)s, hand %(hand)d."))
_EVERYWHERE = Fact("every_game_set", gettext_lazy("Every table: the next hand is %(game)s, hand %(hand)d."))


class SetGame(Body):
    table: TableNumber | None = Field(None, description="Left out: every table")
    game: GameName
    hand: Annotated[int, Field(ge=1, le=10_000)] = Field(1, description="Counted within that game")
    in_progress: bool = Field(False, description="It is the hand being played, and not the next")
    chooser: SeatNumber | None = Field(None, description="In dealer's choice. Left out: whose turn it is")

    def is_small(self) -> bool:
        return self.table is not None


@command("set-game", DEALERS, RUNNING, on_board=False, bulk=True)
def set_game(changes: TournamentChanges, body: SetGame) -> None:
    """States a table's next game and its count, or corrects those of the hand being played."""
    changes.require_own_table(body.table)
    dealing = changes.tournament.dealing(changes.now)
    if body.table is None and (body.in_progress or body.chooser):
        raise Malformed("malformed", _("Name the table."))
    felts = [changes.tables.table(body.table)] if body.table else changes.tables.every_table()
    for felt in felts:
        changes.tables.put(_with_the_game(dealing, felt, body))
    named = {"game": body.game, "hand": body.hand}
    if body.table is None:
        changes.record(_EVERYWHERE(**named))
    else:
        changes.record((_NOW if body.in_progress else _NEXT)(table=body.table, **named))


def _with_the_game(dealing: Dealing, felt: Felt, body: SetGame) -> Felt:
    turn = _turn(dealing, felt, body)
    if not body.in_progress:
        return replace(felt, stated_turn=turn)
    corrected = dealing.corrected(felt, replace(turn, players=turn.players or len(felt.seated)))
    if corrected is None:
        raise too_few_players(felt)
    return corrected


def _turn(dealing: Dealing, felt: Felt, body: SetGame) -> Turn:
    """Returns the turn that the body states. One that goes on keeps its chooser, and the length of its orbit."""
    rotation, last, due = dealing.rotation, felt.turn, dealing.next_turn(felt)
    named = {"game": game_name(body.game), "table": felt.number, "seat": body.chooser}
    still_playing_it = body.in_progress and last and last.game == body.game
    if body.game not in rotation.games and not still_playing_it:
        raise Refusal("no_such_game", _("%(game)s is not played at this level.") % named)
    if body.chooser and body.chooser not in felt.ring.seats:
        raise Malformed("no_such_seat", _("Table %(table)d has no seat %(seat)d.") % named)
    going_on = last if body.in_progress or body.hand > 1 else None
    chooser = body.chooser or next((turn.chooser for turn in (going_on, due) if turn), None)
    turn = Turn(body.game, body.hand, going_on.players if going_on else 0, chooser if rotation.is_chosen else None)
    length = rotation.length(replace(turn, players=turn.players or len(felt.seated)))
    if length and body.hand > length:
        raise Refusal("past_the_count", _("The last hand of %(game)s is hand %(last)d.") % (named | {"last": length}))
    return turn
