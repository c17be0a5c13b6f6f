"""The settings of the shot clock and its time banks."""

from typing import Annotated

from django.db import models
from django.utils.translation import gettext_lazy as _
from pydantic import AfterValidator, Field

from tournament.inputs import FieldStep, Small, in_order_of_play
from tournament.models.setting import Setting, setting

Banks = Annotated[int, Field(ge=0, le=99)]
_Seconds = Annotated[int, Field(ge=5, le=600)]


class BankReset(FieldStep):
    banks: Banks


BankResets = Annotated[list[BankReset], Field(max_length=20), AfterValidator(in_order_of_play)]


class ShotClockRules(models.Model):
    shot_clock = setting(
        models.CharField(max_length=20, default="off"),
        Setting(
            _("Use a shot clock"),
            choices={
                "off": _("Never"),
                "start": _("From the first hand"),
                "level": _("From a level"),
                "players_left": _("From so many players left"),
                "off_the_money": _("From so many places off the money"),
                "floor": _("When the floor turns it on"),
            },
        ),
    )
    shot_clock_at = setting(
        models.IntegerField(null=True),
        Setting(_("Level, players or places"), Small | None, _("For a start that needs a figure.")),
    )
    decision_seconds = setting(models.SmallIntegerField(default=30), Setting(_("Seconds for a decision"), _Seconds))
    first_round_seconds = setting(
        models.SmallIntegerField(null=True),
        Setting(_("In the first betting round"), _Seconds | None, _("Such as before the flop. Blank: the same.")),
    )
    second_round_seconds = setting(
        models.SmallIntegerField(null=True),
        Setting(_("In the second betting round"), _Seconds | None, _("Such as on the flop. Blank: the same.")),
    )
    time_banks = setting(models.SmallIntegerField(default=4), Setting(_("Time banks for each player"), Banks))
    time_bank_seconds = setting(models.SmallIntegerField(default=30), Setting(_("Seconds that a bank adds"), _Seconds))
    time_bank_resets = setting(
        models.JSONField(default=list),
        Setting(_("Time bank resets"), BankResets, _("Such as 6 each from 24 left, in place of those they hold.")),
    )

    class Meta:
        abstract = True
