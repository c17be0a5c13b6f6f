"""The venue, its rooms and its presets."""

import secrets
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models


def new_host_name() -> str:
    """Each venue has its own, or two servers on one network would trade names by which started first."""
    return "deadbutton-" + "".join(secrets.choice("23456789bcdfghjkmnpqrstvwxz") for _each in range(4))


class Venue(models.Model):
    """The one row for the business. Commands that belong to no tournament take its lock."""

    name = models.CharField(max_length=100, default="")
    city = models.CharField(max_length=100, default="")
    country = models.CharField(max_length=2, default="")
    accent = models.CharField(max_length=7, default="#e9b949")
    locale = models.CharField(max_length=20, default="en-US")
    language = models.CharField(max_length=10, default="")  # blank leaves it to each browser
    second_language = models.CharField(max_length=10, default="")  # on receipts
    time_zone = models.CharField(max_length=64, default="")  # blank is the computer's
    currency = models.CharField(max_length=3, default="USD")  # of new events
    logo = models.BinaryField(null=True)  # a PNG, kept here so that a backup holds it
    look = models.IntegerField(default=0)  # raised to make open screens load the new look
    checked_at = models.BigIntegerField(default=0)  # the health check proves that it can write
    address = models.CharField(max_length=40, default="")  # for links and QR codes; blank leaves it to the server
    host_name = models.CharField(max_length=40, default=new_host_name)  # kept here so that it moves with a backup
    day_ends_at = models.SmallIntegerField(null=True)  # the gaming day's hour; midnight until the venue has chosen
    csv_separator = models.CharField(max_length=1, default=",")
    csv_decimal = models.CharField(max_length=1, default=".")
    net_wins = models.JSONField(default=list)  # each a `Threshold` of rules/money/net_win.py
    winners_kept_years = models.SmallIntegerField(default=5)
    cash_limits = models.JSONField(default=dict)  # by currency: a person's cash in a gaming day beyond it is flagged

    @classmethod
    def get(cls) -> "Venue":
        return cls.objects.defer("logo").filter(pk=1).first() or cls(pk=1)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)


class Room(models.Model):
    name = models.CharField(max_length=100, unique=True)


class RoomTable(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="tables", db_index=False)
    number = models.IntegerField()
    size = models.SmallIntegerField()
    blocked = models.JSONField(default=list)
    section = models.CharField(max_length=40, default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="one_physical_table_a_number")]


class Preset(models.Model):
    """A saved structure or house payout table. An event takes a copy, and never points here."""

    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=100)
    rows = models.JSONField()
    settings = models.JSONField(default=dict)  # a structure's rotation, and the rest of that group

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "name"], name="one_preset_a_name")]
