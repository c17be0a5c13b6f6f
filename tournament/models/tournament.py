"""A tournament: its settings, and where its play stands."""

import secrets
from collections.abc import Iterable
from dataclasses import asdict
from typing import Literal

from django.db import models

from rules.money.bounties import Envelopes
from rules.money.curve import Curve
from rules.play.clock import Clock
from rules.play.registration import Registration
from rules.play.shot_clock import Issue, issue_in_force
from rules.play.structure import Step, is_stud_only, level_in_play, level_number
from rules.seating.orders import Policy
from rules.seating.sizes import SizeStep, size_limit
from rules.table.antes import DeadButtonAnte
from rules.table.dealing import Dealing, button_antes
from rules.table.hand import ButtonRule
from rules.table.rotation import By, Rotation
from tables.undoing import conflicts_as, not_undone
from tournament.models.levels import read_step
from tournament.models.settings import FloorRules, GameRules, PrizeRules, Stakes, StructureRules
from tournament.models.shot_clock import ShotClockRules

Status = Literal["registering", "running", "finished", "cancelled"]


def new_epoch() -> str:
    return secrets.token_hex(4)


class Tournament(FloorRules, StructureRules, GameRules, ShotClockRules, Stakes, PrizeRules):
    # It came from another program's save: finished, or to be played on here.
    RESULT = "result"
    PLAYED_ON = "played_on"

    name = models.CharField(max_length=100)
    epoch = not_undone(models.CharField(max_length=16))
    version = not_undone(models.BigIntegerField(default=0))
    created_at = models.BigIntegerField()
    starts_at = models.BigIntegerField(null=True)  # as advertised; an event need not have a date
    seating_open = models.BooleanField(default=True)  # until then it holds no table, and its entries have no seat
    expected = models.IntegerField(null=True)  # players, for planning the room's tables
    started_at = models.BigIntegerField(null=True)
    finished_at = conflicts_as(None, models.BigIntegerField(null=True))  # settled again after every command
    ended = models.BooleanField(default=False)  # by the director, with players left
    cancelled = models.BooleanField(default=False)  # it has a `finished_at` too, so whatever is over includes it
    imported = not_undone(models.CharField(max_length=10, default=""))
    room = models.ForeignKey("tournament.Room", models.PROTECT, null=True, related_name="+")
    table_size = models.SmallIntegerField()

    levels = models.JSONField()
    anchor = models.JSONField()  # the clock's reading at one instant
    registration = models.CharField(max_length=10, default="by_level")  # or the director's "open" or "closed"
    shot_clock_ruling = models.BooleanField(null=True)  # the floor has started or stopped it, whatever the settings say
    round = models.IntegerField(null=True)  # of hand-for-hand
    announced_round = models.IntegerField(default=0)
    last_round = models.IntegerField(default=0)

    currency = models.CharField(max_length=3)
    digits = models.SmallIntegerField()  # of its minor unit, in which every amount is stored
    # Kept for life, so that no upgrade moves a prize.
    curve = models.CharField(max_length=20, default=Curve.RATIOS.value)
    prizes = models.JSONField(null=True)  # a ladder that the director has fixed
    to_play_for = models.BigIntegerField(null=True)  # not null once there is a deal
    counting_since = models.BigIntegerField(null=True)  # the version at which a chip count was called

    flight_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="flights")
    gathered = models.BooleanField(default=False)
    last_hands = models.IntegerField(null=True)  # drawn for the end of the day
    envelopes = models.JSONField(null=True)  # see `mystery_envelopes`
    last_draw = models.JSONField(null=True)  # of an envelope: its `entries`, `amount` and `at`
    set_aside = models.BigIntegerField(default=0)  # from the pool, for surrendered bags

    final_of = models.ForeignKey("tournament.League", models.PROTECT, null=True, related_name="finals")
    chips_per_point = models.BigIntegerField(default=0)  # in a final, on top of the starting stack
    smallest_chip = models.BigIntegerField(default=1)  # those chips are rounded to it
    # A league counts its knockouts. It is kept here from the start of play, so that no tap has to ask the leagues.
    counts_knockouts = not_undone(models.BooleanField(default=False))

    message = models.CharField(max_length=200, default="")
    show = models.JSONField(default=dict)  # what each named big screen shows
    claims = not_undone(models.JSONField(default=dict))  # who has taken which to-do item
    has_excluded = not_undone(models.BooleanField(default=False))  # an entrant was, so the floor's view must look

    # Running totals of the entries and the ledger, so that no command has to add them up.
    entry_count = not_undone(models.IntegerField(default=0))
    people = not_undone(models.IntegerField(default=0))  # the entries that have a place or will get one
    playing = not_undone(models.IntegerField(default=0))
    alternates = not_undone(models.IntegerField(default=0))
    bagged = not_undone(models.IntegerField(default=0))
    collected = not_undone(models.BigIntegerField(default=0))
    chips = not_undone(models.BigIntegerField(default=0))
    receipts = not_undone(models.BigIntegerField(default=0))  # the number of the last one
    receipts_skipped_to = not_undone(models.BigIntegerField(default=0))  # the end of the last `ReceiptGap`

    class Meta:
        indexes = [
            models.Index(fields=["starts_at"], name="tournaments_by_start"),
            models.Index(fields=["finished_at"], name="tournaments_by_finish"),
        ]

    @property
    def status(self) -> Status:
        if self.finished_at is not None:
            return "cancelled" if self.cancelled else "finished"
        return "registering" if self.started_at is None else "running"

    @property
    def running(self) -> bool:
        return self.status == "running"

    @property
    def is_history(self) -> bool:
        """Whether it was imported finished. Its places and money then stay as they are, and it owes nothing."""
        return self.imported == self.RESULT

    @property
    def players_left(self) -> int:
        return self.playing + self.alternates + self.bagged

    @property
    def mystery_envelopes(self) -> list[Envelopes]:
        """The envelopes by amount, largest first. Empty until they are filled."""
        return [Envelopes(*row) for row in self.envelopes or ()]

    def set_mystery_envelopes(self, envelopes: Iterable[Envelopes]) -> None:
        self.envelopes = [list(row) for row in envelopes]

    @property
    def steps(self) -> list[Step]:
        """The levels and breaks. They are cached for as long as `levels` is the same list."""
        levels, steps = vars(self).get("_steps", (None, []))
        if levels is not self.levels:
            steps = [read_step(level) for level in self.levels]
            vars(self)["_steps"] = self.levels, steps
        return list(steps)

    @property
    def stud_only(self) -> bool:
        return is_stud_only(self.steps)

    @property
    def clock(self) -> Clock:
        """The stored reading. It is stopped where the tournament finished, and runs on if that is undone."""
        clock = Clock(**self.anchor)
        return clock if self.finished_at is None else clock.paused(self.finished_at, self.steps)

    def set_clock(self, clock: Clock) -> None:
        self.anchor = asdict(clock)

    def pause_clock(self, now: int) -> None:
        self.set_clock(self.clock.paused(now, self.steps))

    def resume_clock(self, now: int) -> None:
        self.set_clock(self.clock.resumed(now, self.steps))

    def clock_at(self, now: int) -> Clock:
        return self.clock.at(now, self.steps)

    def level_at(self, now: int) -> int:
        return level_number(self.steps, self.clock_at(now).step)

    def dealing(self, now: int) -> Dealing:
        level = level_in_play(self.steps, self.clock_at(now).step)
        rotation = Rotation(tuple(row.game for row in level.games), By(self.rotation), self.hands_per_game)
        if_dead = DeadButtonAnte(self.dead_button_ante)
        return Dealing(ButtonRule(self.button_rule), rotation, button_antes(level), if_dead, self.stud_only)

    def takes_entries(self, now: int) -> bool:
        return self.finished_at is None and self._registration_at(now).is_open

    def waits_for_entries(self, now: int) -> bool:
        """Whether more entries have been promised, so that a last player has not won yet."""
        return self.finished_at is None and self._registration_at(now).is_promised

    def _registration_at(self, now: int) -> Registration:
        return Registration(self.registration, self.late_registration, self.level_at(now), self.started_at is not None)

    @property
    def sizes(self) -> list[SizeStep]:
        return [SizeStep(**step) for step in self.size_steps]

    def size_limit_at(self, left: int) -> int:
        return size_limit(self.sizes, left, self.final_table_size)

    @property
    def bank_issue(self) -> Issue | None:
        """The issue of time banks that is in force, or None if there are no banks."""
        if self.shot_clock == "off" or not (self.time_banks or self.time_bank_resets):
            return None
        return issue_in_force(self.time_banks, [Issue(**reset) for reset in self.time_bank_resets], self.players_left)

    def policy(self, now: int) -> Policy:
        held = self.hold_breaking or (self.hold_until_closed and self.takes_entries(now))
        limit = self.size_limit_at(self.players_left)
        return Policy(
            self.final_table_size, held, self.balance_gap, tuple(self.break_order), tuple(self.redraw_at), limit
        )
