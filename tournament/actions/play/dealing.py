"""Recording hands."""

from dataclasses import replace
from typing import NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import ConfigDict, Field
from typing_extensions import TypedDict

from rules.table.button import next_hand, stated_hand
from rules.table.felt import Felt
from rules.table.hand import Hand
from rules.table.stated import usual_button, usual_small_blind
from tournament.access.roles import DEALERS
from tournament.actions.play.late_taps import Tapped, Then, table_when
from tournament.engine.bodies import AtTable
from tournament.engine.context import TournamentChanges, stale
from tournament.engine.registry import RUNNING, InLog, command
from tournament.inputs import Id, SeatNumber, Strict
from tournament.refusal import Malformed, Refusal
from tournament.wording.facts import Fact

_DEALT = Fact("dealt", gettext_lazy("Table %(table)d dealt hand %(hand)d."))
_BUTTON_SET = Fact(
    "button_set",
    gettext_lazy("Table %(table)d: the button is at seat %(button)d and the big blind at seat %(big_blind)d."),
)


class Shown(Strict):
    model_config = ConfigDict(extra="ignore")  # so that a hand from any reply can be sent back as it is

    button: SeatNumber
    small_blind_seat: SeatNumber | None
    small_blinds: list[SeatNumber] = Field(max_length=11)
    big_blinds: list[SeatNumber] = Field(max_length=11)
    dealt_in: list[SeatNumber] = Field(max_length=11)

    def matches(self, hand: Hand) -> bool:
        lists = ("small_blinds", "big_blinds", "dealt_in")
        same_seats = all(set(getattr(self, name)) == set(getattr(hand, name)) for name in lists)
        return same_seats and (self.button, self.small_blind_seat) == (hand.button, hand.small_blind_seat)


class Deal(AtTable):
    hand: Id
    shown: Shown | None = None
    # Not part of what an idempotency key stands for: a queue learns more of it between two tries.
    tapped: Tapped | None = Field(None, exclude=True, description="Deals it to those who sat there then")


class SetButton(AtTable):
    big_blind: SeatNumber
    small_blind: SeatNumber | None = Field(None, description="Null is a lone big blind. Left out: the player before")
    button: SeatNumber | None = None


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
    then = Then(felt, overtaken=False)
    hand = next_hand(felt, changes.tournament.rule)
    if body.tapped and not (_as_shown(body, hand) and body.tapped.knew(felt)):
        then = table_when(changes, felt, body.tapped)
        hand = next_hand(then.felt, changes.tournament.rule)
    elif body.shown and not _as_shown(body, hand):
        raise stale(_("The players at table %(table)d have changed since that tap. Check the blinds.") % numbers)
    if hand is None:
        raise _too_few(felt)
    if not then.overtaken:
        felt = replace(felt, last=hand, last_seen=then.felt.playing(hand).last_seen)
    changes.tables.put(replace(felt, hands=body.hand, dealt_at=changes.played))
    changes.record(_DEALT(table=felt.number, hand=body.hand))
    if body.tapped and body.shown:
        return {"as_shown": then.overtaken or _as_shown(body, hand)}
    return {}


def _as_shown(body: Deal, hand: Hand | None) -> bool:
    return bool(body.shown and hand and body.shown.matches(hand))


@command("set-button", DEALERS, RUNNING, on_board=False)
def set_button(changes: TournamentChanges, body: SetButton) -> None:
    """States the hand being played, which becomes `last`."""
    changes.require_own_table(body.table)
    felt = changes.tables.table(body.table)
    for seat in (body.big_blind, body.small_blind, body.button):
        if seat is not None and seat not in felt.ring.seats:
            sentence = _("Table %(table)d has no seat %(seat)d.") % {"table": felt.number, "seat": seat}
            raise Malformed("no_such_seat", sentence)
    if len(felt.seated) < 2:
        raise _too_few(felt)
    if body.big_blind not in felt.seated:
        raise Refusal("seat_empty", _("Nobody sits in seat %(seat)d to post the big blind.") % {"seat": body.big_blind})
    small_blind = body.small_blind
    if not body.given("small_blind"):
        small_blind = usual_small_blind(felt, body.button, body.big_blind)
    button = body.button or usual_button(felt, small_blind, body.big_blind)
    hand = stated_hand(felt, button, small_blind, body.big_blind)
    if hand is None:
        raise Malformed("impossible_hand", _("Clockwise, it goes button, then small blind, then big blind."))
    changes.tables.put(replace(felt.playing(hand), dealt_at=changes.played))
    changes.record(_BUTTON_SET(table=felt.number, button=button, big_blind=body.big_blind))


def _too_few(felt: Felt) -> Refusal:
    return Refusal("too_few_players", _("Table %(table)d needs two seated players.") % {"table": felt.number})
