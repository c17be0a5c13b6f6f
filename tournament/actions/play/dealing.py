"""Recording hands."""

from dataclasses import replace
from typing import NotRequired, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import ConfigDict, Field, model_validator
from typing_extensions import TypedDict

from rules.table.button import stated_hand
from rules.table.dealing import Dealing
from rules.table.felt import Felt
from rules.table.hand import Hand
from rules.table.stated import usual_big_blind, usual_button, usual_small_blind
from tournament.access.roles import DEALERS
from tournament.actions.play.late_taps import Tapped, Then, table_when
from tournament.engine.bodies import AtTable
from tournament.engine.context import TournamentChanges, stale
from tournament.engine.registry import RUNNING, InLog, command
from tournament.inputs import GameName, Id, SeatNumber, Strict
from tournament.refusal import Malformed, Refusal
from tournament.views.event.tables import is_tracked
from tournament.wording.facts import Fact

_DEALT = Fact("dealt", gettext_lazy("Table %(table)d dealt hand %(hand)d."))
_BUTTON_SET = Fact(
    "button_set",
    gettext_lazy("Table %(table)d: the button is at seat %(button)d and the big blind at seat %(big_blind)d."),
)
_BUTTON_FROZEN = Fact("button_frozen", gettext_lazy("Table %(table)d: the button is frozen at seat %(button)d."))


class Shown(Strict):
    model_config = ConfigDict(extra="ignore")  # so that a hand from any reply can be sent back as it is

    button: SeatNumber
    small_blind_seat: SeatNumber | None
    small_blinds: list[SeatNumber] = Field(max_length=11)
    big_blinds: list[SeatNumber] = Field(max_length=11)
    dealt_in: list[SeatNumber] = Field(max_length=11)
    game: GameName | None = None

    def matches(self, hand: Hand) -> bool:
        lists = ("small_blinds", "big_blinds", "dealt_in")
        same_seats = all(set(getattr(self, name)) == set(getattr(hand, name)) for name in lists)
        same_discs = (self.button, self.small_blind_seat) == (hand.button, hand.small_blind_seat)
        return same_seats and same_discs and _same_game(self, hand)


class Deal(AtTable):
    hand: Id
    shown: Shown | None = None
    # Not part of what an idempotency key stands for: a queue learns more of it between two tries.
    tapped: Tapped | None = Field(None, exclude=True, description="Deals it to those who sat there then")


class SetButton(AtTable):
    big_blind: SeatNumber | None = Field(None, description="Left out: the second player after `button`")
    small_blind: SeatNumber | None = Field(None, description="Null is a lone big blind. Left out: the player before")
    button: SeatNumber | None = None

    @model_validator(mode="after")
    def _names_a_seat(self) -> Self:
        if not (self.big_blind or self.button):
            raise ValueError(_("Give the big blind or the button"))
        return self


class Dealt(TypedDict):
    as_shown: NotRequired[bool]


@command("deal", DEALERS, RUNNING, on_board=False, in_log=InLog.ON_REQUEST)
def deal(changes: TournamentChanges, body: Deal) -> Dealt:
    """Records the table's `next` hand as dealt. With `tapped`, one not as `shown` counts, and `as_shown` is false."""
    changes.require_own_table(body.table)
    felt = changes.tables.table(body.table)
    numbers = {"table": felt.number, "hand": body.hand, "due": felt.hands + 1}
    if body.hand <= felt.hands:
        raise Refusal("already_dealt", _("Hand %(hand)d has been dealt already at table %(table)d.") % numbers)
    if body.hand > felt.hands + 1:
        raise Refusal("wrong_hand", _("The next hand at table %(table)d is %(due)d, not %(hand)d.") % numbers)
    dealing = changes.tournament.dealing(changes.now)
    then = Then(felt, overtaken=False)
    hand = dealing.next(felt)
    if body.tapped and not (_as_shown(body, hand) and body.tapped.knew(felt)):
        then = table_when(changes, felt, body.tapped)
        hand = _hand_then(dealing, then, body.tapped)
    elif body.shown and hand and not _same_game(body.shown, hand):
        raise stale(_("The game at table %(table)d has changed since that tap.") % numbers)
    elif body.shown and not _as_shown(body, hand):
        raise stale(_("The players at table %(table)d have changed since that tap. Check the blinds.") % numbers)
    if hand is None:
        raise too_few_players(felt)
    if not then.overtaken:
        dealt = dealing.dealt(then.felt, hand)
        stated_turn = felt.stated_turn if then.next_stated else None
        felt = replace(
            felt, last=dealt.last, last_seen=dealt.last_seen, stud_hand=dealt.stud_hand, stated_turn=stated_turn
        )
    changes.tables.put(replace(felt, hands=body.hand, dealt_at=changes.played))
    changes.record(_DEALT(table=felt.number, hand=body.hand))
    if body.tapped and body.shown:
        return {"as_shown": then.overtaken or _as_shown(body, hand)}
    if body.tapped and _names_a_game(body.tapped):
        return {"as_shown": then.overtaken or _same_game(body.tapped, hand)}
    return {}


def _hand_then(dealing: Dealing, then: Then, tapped: Tapped) -> Hand | None:
    """Returns a late tap's hand. Its game stands, whatever the level is by now, unless the floor overruled it."""
    if _names_a_game(tapped) and not then.game_stated:
        return dealing.hand_in(then.felt, dealing.turn_of(then.felt, tapped.game))
    return dealing.next(then.felt)


def _as_shown(body: Deal, hand: Hand | None) -> bool:
    return bool(body.shown and hand and body.shown.matches(hand))


def _names_a_game(seen: Shown | Tapped) -> bool:
    return "game" in seen.model_fields_set


def _same_game(seen: Shown | Tapped, hand: Hand) -> bool:
    return not _names_a_game(seen) or seen.game == (hand.turn.game if hand.turn else None)


@command("set-button", DEALERS, RUNNING, on_board=False)
def set_button(changes: TournamentChanges, body: SetButton) -> None:
    """States the hand being played, which becomes `last`. In stud it states the hand that the blinds resume with."""
    changes.require_own_table(body.table)
    felt = changes.tables.table(body.table)
    dealing = changes.tournament.dealing(changes.now)
    if dealing.stud_only:
        raise Refusal("no_button", _("Stud has no button and no blinds."))
    hand = _stated(felt, body)
    tracked = changes.by_tablet or is_tracked(felt, changes.played)
    felt = dealing.stated(felt, hand, dealing.turn_in_progress(felt, tracked=tracked))
    changes.tables.put(replace(felt, dealt_at=changes.played))
    if felt.stud_hand:
        changes.record(_BUTTON_FROZEN(table=felt.number, button=hand.button))
    else:
        changes.record(_BUTTON_SET(table=felt.number, button=hand.button, big_blind=hand.big_blind))


def _stated(felt: Felt, body: SetButton) -> Hand:
    for seat in (body.big_blind, body.small_blind, body.button):
        if seat is not None and seat not in felt.ring.seats:
            sentence = _("Table %(table)d has no seat %(seat)d.") % {"table": felt.number, "seat": seat}
            raise Malformed("no_such_seat", sentence)
    if len(felt.seated) < 2:
        raise too_few_players(felt)
    big_blind = body.big_blind or usual_big_blind(felt, body.button or 1)
    if big_blind not in felt.seated:
        raise Refusal("seat_empty", _("Nobody sits in seat %(seat)d to post the big blind.") % {"seat": big_blind})
    small_blind = body.small_blind
    if not body.given("small_blind"):
        small_blind = usual_small_blind(felt, body.button, big_blind)
    hand = stated_hand(felt, body.button or usual_button(felt, small_blind, big_blind), small_blind, big_blind)
    if hand is None:
        raise Malformed("impossible_hand", _("Clockwise, it goes button, then small blind, then big blind."))
    return hand


def too_few_players(felt: Felt) -> Refusal:
    return Refusal("too_few_players", _("Table %(table)d needs two seated players.") % {"table": felt.number})
