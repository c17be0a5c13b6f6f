"""Recording hands."""

from dataclasses import replace

from django.utils.translation import gettext as _
from pydantic import ConfigDict, Field

from rules.table.button import next_hand, player_before, stated_hand
from rules.table.felt import Felt
from rules.table.hand import Hand
from rules.table.ring import Seat
from tournament.actions.play.late_taps import Tapped, Then, table_when
from tournament.engine.bodies import AtTable
from tournament.engine.context import TournamentChanges, stale
from tournament.engine.registry import RUNNING, command
from tournament.inputs import Id, SeatNumber, Strict
from tournament.refusal import Malformed, Refusal


class Shown(Strict):
    model_config = ConfigDict(extra="ignore")  # so that a hand from any reply can be sent back as it is

    button: SeatNumber
    small_blind_seat: SeatNumber | None
    small_blinds: list[SeatNumber] = Field(max_length=11)
    big_blinds: list[SeatNumber] = Field(max_length=11)
    dealt_in: list[SeatNumber] = Field(max_length=11)

    def is_(self, hand: Hand) -> bool:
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


@command("deal", RUNNING)
def deal(changes: TournamentChanges, body: Deal) -> None:
    """Records the table's `next` hand as dealt. With `tapped`, one not as `shown` counts, and `as_shown` is false."""
    changes.own_table(body.table)
    felt = changes.tables.table(body.table)
    facts = {"table": felt.number, "hand": body.hand, "due": felt.hands + 1}
    if body.hand <= felt.hands:
        raise Refusal("already_dealt", _("Hand %(hand)d has been dealt already at table %(table)d.") % facts)
    if body.hand > felt.hands + 1:
        raise Refusal("wrong_hand", _("The next hand at table %(table)d is %(due)d, not %(hand)d.") % facts)
    then, hand = Then(felt, overtaken=False), next_hand(felt, changes.tournament.rule)
    if body.tapped and not (_as_shown(body, hand) and body.tapped.knew(felt)):
        then = table_when(changes, felt, body.tapped)
        hand = next_hand(then.felt, changes.tournament.rule)
    elif body.shown and not _as_shown(body, hand):
        raise stale(_("The players at table %(table)d have changed since that tap. Check the blinds.") % facts)
    if hand is None:
        raise _too_few(felt)
    if not then.overtaken:
        felt = replace(felt, last=hand, last_seen=then.felt.playing(hand).last_seen)
    changes.tables.put(replace(felt, hands=body.hand, dealt_at=changes.played))
    if body.tapped and body.shown:
        changes.context.reply["as_shown"] = then.overtaken or _as_shown(body, hand)
    changes.say(_("Table %(table)d dealt hand %(hand)d."), **facts)


def _as_shown(body: Deal, hand: Hand | None) -> bool:
    return bool(body.shown and hand and body.shown.is_(hand))


@command("set-button", RUNNING)
def set_button(changes: TournamentChanges, body: SetButton) -> None:
    """States the hand being played, which becomes `last`."""
    changes.own_table(body.table)
    felt = changes.tables.table(body.table)
    for seat in (body.big_blind, body.small_blind, body.button):
        if seat is not None and seat not in felt.ring.seats:
            sentence = _("Table %(table)d has no seat %(seat)d.") % {"table": felt.number, "seat": seat}
            raise Malformed("no_such_seat", sentence)
    if len(felt.seated) < 2:
        raise _too_few(felt)
    if body.big_blind not in felt.seated:
        raise Refusal("seat_empty", _("Nobody sits in seat %(seat)d to post the big blind.") % {"seat": body.big_blind})
    small_blind = body.small_blind if body.given("small_blind") else _small_blind(felt, body)
    button = body.button or _button(felt, small_blind, body.big_blind)
    hand = stated_hand(felt, button, small_blind, body.big_blind)
    if hand is None:
        raise Malformed("impossible_hand", _("Clockwise, it goes button, then small blind, then big blind."))
    changes.tables.put(replace(felt.playing(hand), dealt_at=changes.played))
    sentence = _("Table %(table)d: the button is at seat %(button)d and the big blind at seat %(big)d.")
    changes.say(sentence, table=felt.number, button=button, big=body.big_blind)


def _small_blind(felt: Felt, body: SetButton) -> Seat:
    before = player_before(felt, body.big_blind)
    if body.button is None or len(felt.seated) == 2 or before in felt.ring.between(body.button, body.big_blind):
        return before
    return felt.ring.before(body.big_blind)  # only empty seats lie between the button and the big blind


def _button(felt: Felt, small_blind: Seat | None, big_blind: Seat) -> Seat:
    before = player_before(felt, small_blind or big_blind)
    return small_blind if small_blind and before == big_blind else before


def _too_few(felt: Felt) -> Refusal:
    return Refusal("too_few_players", _("Table %(table)d needs two seated players.") % {"table": felt.number})
