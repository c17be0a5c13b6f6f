"""What a director may set, in groups. A new setting needs a declaration here, a migration, and its rule.

Keep the order: a stored idempotency key stands for a body with its fields in this order.
"""

from typing import Annotated

from django.db import models
from django.utils.translation import gettext_lazy as _
from pydantic import AfterValidator, Field

from tournament.inputs import (
    Amount,
    Counting,
    FieldStep,
    Id,
    Positive,
    SeatNumber,
    Small,
    Strict,
    TableNumber,
    TableSize,
    in_order_of_play,
)
from tournament.models.setting import Setting, setting
from tournament.models.shot_clock import ShotClockRules


class Purchase(Strict):
    """A rebuy or an add-on."""

    price: Amount = Field(description="The part that goes to the prize pool")
    fee: Amount = 0
    chips: Positive
    limit: Counting | None = Field(None, description="For each entry")
    through_level: Counting | None = Field(None, description="It stays open through the break after this level")


class HouseColumn(Strict):
    up_to: Counting = Field(description="Entries")
    shares: list[Annotated[int, Field(ge=0, le=1_000_000)]] = Field(max_length=25_000, description="In millionths")


HouseTable = Annotated[list[HouseColumn], Field(min_length=1, max_length=200)]


class SizeStep(FieldStep):
    table_size: TableSize


SizeSteps = Annotated[list[SizeStep], Field(max_length=8), AfterValidator(in_order_of_play)]


class FloorRules(models.Model):
    button_rule = setting(
        models.CharField(max_length=20, default="dead"),
        Setting(
            _("Button rule"),
            choices={
                "dead": _("Dead button"),
                "dead_advancing": _("Advancing dead button"),
                "moving": _("Moving button"),
            },
            help=_("The TDA's 2024 rules have the dead button. Rule 36-B of 2026 advances it: check your copy."),
            inherited=True,
        ),
    )
    first_button = setting(
        models.SmallIntegerField(null=True),
        Setting(_("First button's seat"), SeatNumber | None, _("Blank: drawn at each table.")),
    )
    final_table_size = setting(
        models.SmallIntegerField(),
        Setting(_("Final table at"), Annotated[int, Field(ge=2, le=11)] | None, _("Blank: by the TDA's rule.")),
    )
    confirm_arrivals = setting(
        models.BooleanField(null=True),
        Setting(
            _("Check arrivals in"),
            bool | None,
            choices={None: _("At tables with a tablet"), True: _("Always"), False: _("Never")},
        ),
    )
    hold_breaking = setting(models.BooleanField(default=False), Setting(_("Hold all breaking"), bool))
    hold_until_closed = setting(
        models.BooleanField(default=False), Setting(_("Break no table while registration is open"), bool)
    )
    balance_gap = setting(
        models.SmallIntegerField(default=2),
        Setting(
            _("Balance above 12 tables"),
            Annotated[int, Field(ge=2, le=3)],
            choices={2: _("At 2 apart"), 3: _("At 3 apart")},
        ),
    )
    break_order = setting(
        models.JSONField(default=list),
        Setting(
            _("Break order"),
            Annotated[list[TableNumber], Field(max_length=5000)],
            _("Such as 12, 9-7. Then highest first."),
        ),
    )
    redraw_at = setting(
        models.JSONField(default=list),
        Setting(
            _("Redraw at so many tables"),
            Annotated[list[Annotated[int, Field(ge=2, le=20)]], Field(max_length=19)],
            _("Such as 3, 2."),
        ),
    )
    halting = setting(models.BooleanField(default=True), Setting(_("Stop a table that is 3 short"), bool))
    size_steps = setting(
        models.JSONField(default=list),
        Setting(_("Smaller tables"), SizeSteps, _("Such as 8 at a table from 32 left. Nobody changes chairs for it.")),
    )

    class Meta:
        abstract = True


class StructureRules(models.Model):
    """When registration, reservations, a day and a round end. The levels have their own command and editor."""

    late_registration = setting(
        models.IntegerField(null=True),
        Setting(_("Registration through level"), Small | None, _("Blank: until you close it."), basic=True),
    )
    stop_after_level = setting(models.IntegerField(null=True), Setting(_("The day ends after level"), Counting | None))
    stop_at_percent = setting(
        models.IntegerField(null=True),
        Setting(_("Or at this % of entries"), Annotated[int, Field(ge=1, le=99)] | None),
    )
    shootout = setting(models.BooleanField(default=False), Setting(_("Shootout: each table plays to a winner"), bool))
    reservations = setting(
        models.IntegerField(null=True),
        Setting(
            _("Places to reserve by phone"),
            Annotated[int, Field(ge=1, le=5000)] | None,
            _("Blank: no reservations. The event needs a start."),
        ),
    )
    reservations_expire = setting(
        models.IntegerField(default=0),
        Setting(
            _("Unpaid reservations expire"),
            Annotated[int, Field(ge=0, le=7 * 24 * 60)],
            _("Minutes before the start. Blank: at the start."),
        ),
    )

    class Meta:
        abstract = True


class GameRules(models.Model):
    """How a table goes through a level's games, and who pays a button ante that the button cannot."""

    rotation = setting(
        models.CharField(max_length=10, default="hands"),
        Setting(
            _("The game changes"),
            choices={"hands": _("By hands"), "orbit": _("Every orbit"), "choice": _("By the dealer's choice")},
            inherited=True,
        ),
    )
    hands_per_game = setting(
        models.SmallIntegerField(null=True),
        Setting(
            _("Hands of each game"),
            Annotated[int, Field(ge=1, le=100)] | None,
            _("Blank: until the floor changes it. In dealer's choice, an orbit."),
            inherited=True,
        ),
    )
    dead_button_ante = setting(
        models.CharField(max_length=20, default="nobody"),
        Setting(
            _("A dead button's ante is paid by"),
            choices={
                "nobody": _("Nobody"),
                "last_to_act": _("The player who acts last"),
                "big_blind": _("The big blind"),
            },
            inherited=True,
        ),
    )

    class Meta:
        abstract = True


class Stakes(models.Model):
    buy_in = setting(
        models.BigIntegerField(default=0),
        Setting(_("Buy-in, to the pool"), Amount, money=True, basic=True, inherited=True, fixed_by="first_entry"),
    )
    fee = setting(
        models.BigIntegerField(default=0), Setting(_("House fee"), Amount, money=True, basic=True, inherited=True)
    )
    staff_share = setting(
        models.BigIntegerField(default=0), Setting(_("Staff share"), Amount, money=True, inherited=True)
    )
    bounty = setting(
        models.BigIntegerField(default=0),
        Setting(_("Bounty"), Amount, money=True, inherited=True, fixed_by="first_entry"),
    )
    bounty_kind = setting(
        models.CharField(max_length=20, default="flat"),
        Setting(
            _("Kind of bounty"),
            choices={"flat": _("Flat"), "progressive": _("Progressive"), "mystery": _("Mystery")},
            inherited=True,
            fixed_by="first_entry",
        ),
    )
    guarantee = setting(
        models.BigIntegerField(default=0), Setting(_("Guarantee"), Amount, money=True, basic=True, fixed_by="deal")
    )
    payout_unit = setting(
        models.BigIntegerField(),
        Setting(
            _("Round prizes to"), Positive | None, _("Blank: whole units."), money=True, inherited=True, fixed_by="deal"
        ),
    )
    starting_stack = setting(
        models.BigIntegerField(default=20_000),
        Setting(_("Starting stack"), Positive, basic=True, inherited=True, fixed_by="first_entry"),
    )
    re_entries = setting(
        models.IntegerField(null=True),
        Setting(_("Re-entries allowed"), Small | None, _("For each player. Blank: no limit.")),
    )
    rebuy = setting(models.JSONField(null=True), Setting(_("Rebuy"), Purchase | None))
    add_on = setting(models.JSONField(null=True), Setting(_("Add-on"), Purchase | None))
    seat_value = setting(
        models.BigIntegerField(null=True),
        Setting(
            _("Satellite: value of a seat"), Positive | None, _("Blank: cash prizes."), money=True, fixed_by="deal"
        ),
    )
    fund_share = setting(
        models.BigIntegerField(default=0),
        Setting(
            _("League fund share"),
            Amount,
            _("Added to the price of an entry, and kept for the league's final."),
            money=True,
            inherited=True,
            for_leagues=True,
        ),
    )
    fund_league = setting(  # an id, since undo and weekly events keep no relations
        models.BigIntegerField(null=True), Setting(_("To the fund of"), Id | None, inherited=True, for_leagues=True)
    )

    class Meta:
        abstract = True


class PrizeRules(models.Model):
    """What is fixed for the ladder's generator, or the house table that replaces it."""

    places_paid = setting(models.IntegerField(null=True), Setting(_("Places paid"), Counting | None, sent_as="places"))
    min_cash = setting(models.BigIntegerField(null=True), Setting(_("Minimum cash"), Positive | None, money=True))
    first_prize = setting(models.BigIntegerField(null=True), Setting(_("First prize"), Positive | None, money=True))
    house_table = setting(
        models.JSONField(null=True),
        Setting(_("House table"), HouseTable | None, _("With one, the other three are not used.")),
    )

    class Meta:
        abstract = True


GROUPS: dict[str, type[models.Model]] = {
    "floor": FloorRules,
    "structure": StructureRules,
    "games": GameRules,
    "shot_clock": ShotClockRules,
    "stakes": Stakes,
    "prizes": PrizeRules,
}
