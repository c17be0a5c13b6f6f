from dataclasses import asdict
from typing import Any

from django.db import models

from rules.money.curve import Curve
from rules.play.clock import Clock
from rules.play.structure import Step, level_number
from rules.seating.orders import Policy
from rules.table.hand import ButtonRule


class Tournament(models.Model):
    name = models.CharField(max_length=100)
    epoch = models.CharField(max_length=16)
    version = models.BigIntegerField(default=0)
    created_at = models.BigIntegerField()
    started_at = models.BigIntegerField(null=True)
    finished_at = models.BigIntegerField(null=True)
    ended = models.BooleanField(default=False)  # by the director, with players left
    room = models.ForeignKey("tournament.Room", models.PROTECT, null=True, related_name="+")

    table_size = models.SmallIntegerField()
    button_rule = models.CharField(max_length=20)
    first_button = models.SmallIntegerField(null=True)
    final_table_size = models.SmallIntegerField()
    confirm_arrivals = models.BooleanField(null=True)
    hold_breaking = models.BooleanField(default=False)
    hold_until_closed = models.BooleanField(default=False)
    balance_gap = models.SmallIntegerField(default=2)
    break_order = models.JSONField(default=list)
    redraw_at = models.JSONField(default=list)
    halting = models.BooleanField(default=True)

    levels = models.JSONField()
    anchor = models.JSONField()  # the clock's reading at one instant
    late_registration = models.IntegerField(null=True)
    registration = models.CharField(max_length=10, default="by_level")  # or the director's "open" or "closed"
    round = models.IntegerField(null=True)  # of hand-for-hand
    announced_round = models.IntegerField(default=0)
    last_round = models.IntegerField(default=0)

    currency = models.CharField(max_length=3)
    digits = models.SmallIntegerField()  # of its minor unit, in which every amount is stored
    payout_unit = models.BigIntegerField()
    starting_stack = models.BigIntegerField()
    buy_in = models.BigIntegerField(default=0)
    fee = models.BigIntegerField(default=0)
    staff_share = models.BigIntegerField(default=0)
    bounty = models.BigIntegerField(default=0)
    bounty_kind = models.CharField(max_length=20, default="flat")
    guarantee = models.BigIntegerField(default=0)
    re_entries = models.IntegerField(null=True)
    rebuy = models.JSONField(null=True)
    add_on = models.JSONField(null=True)

    places_paid = models.IntegerField(null=True)
    min_cash = models.BigIntegerField(null=True)
    first_prize = models.BigIntegerField(null=True)
    # Kept for life, so that no upgrade moves a prize.
    curve = models.CharField(max_length=20, default=Curve.RATIOS.value)
    house_table = models.JSONField(null=True)
    prizes = models.JSONField(null=True)  # a ladder that the director has fixed
    to_play_for = models.BigIntegerField(null=True)  # not null once there is a deal
    counting_since = models.BigIntegerField(null=True)  # the version at which a chip count was called

    flight_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="flights")
    gathered = models.BooleanField(default=False)
    last_hands = models.IntegerField(null=True)  # drawn for the end of the day
    stop_after_level = models.IntegerField(null=True)
    stop_at_percent = models.IntegerField(null=True)
    shootout = models.BooleanField(default=False)
    seat_value = models.BigIntegerField(null=True)  # a satellite's prize
    envelopes = models.JSONField(null=True)  # mystery bounties: [amount, how many, how many left]
    last_draw = models.JSONField(null=True)
    set_aside = models.BigIntegerField(default=0)  # from the pool, for surrendered bags

    message = models.CharField(max_length=200, default="")
    show = models.JSONField(default=dict)  # what each named big screen shows
    claims = models.JSONField(default=dict)  # who has taken which to-do item

    # Running totals of the entries and the ledger, so that no command has to add them up.
    entry_count = models.IntegerField(default=0)
    people = models.IntegerField(default=0)  # the entries that have a place or will get one
    playing = models.IntegerField(default=0)
    alternates = models.IntegerField(default=0)
    bagged = models.IntegerField(default=0)
    collected = models.BigIntegerField(default=0)
    chips = models.BigIntegerField(default=0)
    receipts = models.IntegerField(default=0)

    @property
    def status(self) -> str:
        if self.finished_at is not None:
            return "finished"
        return "registering" if self.started_at is None else "running"

    @property
    def running(self) -> bool:
        return self.status == "running"

    @property
    def players_left(self) -> int:
        return self.playing + self.alternates + self.bagged

    @property
    def rule(self) -> ButtonRule:
        return ButtonRule(self.button_rule)

    @property
    def steps(self) -> list[Step]:
        known: tuple[Any, list[Step]] | None = self.__dict__.get("_steps")
        if known is None or known[0] is not self.levels:
            known = self.__dict__["_steps"] = self.levels, [Step(**level) for level in self.levels]
        return known[1]

    @property
    def clock(self) -> Clock:
        """The anchor. It is stopped where the tournament finished, and runs on if that is undone."""
        clock = Clock(**self.anchor)
        return clock if self.finished_at is None else clock.paused(self.finished_at, self.steps)

    def set_clock(self, clock: Clock) -> None:
        self.anchor = asdict(clock)

    def clock_at(self, now: int) -> Clock:
        return self.clock.at(now, self.steps)

    def level_at(self, now: int) -> int:
        return level_number(self.steps, self.clock_at(now).step)

    def takes_entries(self, now: int) -> bool:
        """By level, it stays open through the break after its last one (WSOP 12)."""
        if self.finished_at is not None or self.registration == "closed":
            return False
        if self.registration == "open" or self.late_registration is None or self.started_at is None:
            return True
        return self.level_at(now) <= self.late_registration

    def waits_for_entries(self, now: int) -> bool:
        """Whether registration has been promised, by a level or by the director, so that a last player has not won."""
        by_level = self.late_registration is not None and self.level_at(now) <= self.late_registration
        return self.takes_entries(now) and (by_level or self.registration == "open")

    def policy(self, now: int) -> Policy:
        held = self.hold_breaking or (self.hold_until_closed and self.takes_entries(now))
        return Policy(self.final_table_size, held, self.balance_gap, tuple(self.break_order), tuple(self.redraw_at))


def stored_step(step: Step) -> dict[str, Any]:
    """Without what is usual, since every screen is sent the whole list."""
    always = ("kind", "minutes", "small_blind", "big_blind", "ante") if step.kind == "level" else ("kind", "minutes")
    usual = asdict(Step(step.kind, step.minutes))
    return {name: value for name, value in asdict(step).items() if name in always or value != usual[name]}
