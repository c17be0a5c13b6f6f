"""Televisions, and what the venue puts on its big screens."""

from typing import Literal

from django.db import models

Theme = Literal["felt", "daylight", "broadcast", "salon", "stark"]
Panel = Literal[
    "players",
    "average",
    "next_break",
    "stage",
    "pool",
    "prizes",
    "code",
    "leaders",
    "levels",
    "chips",
    "played",
    "hour",
]
Occasion = Literal["minute", "level", "break"]  # for a sound
TelevisionView = Literal["clock", "seats", "list", "prizes", "leaders", "league", "rotate", "schedule", "lobby"]
Sharing = Literal["turns", "side_by_side"]


def usual_left() -> list[Panel]:
    return ["players", "average", "next_break", "stage"]


def usual_right() -> list[Panel]:
    return ["pool", "prizes", "code"]


class Television(models.Model):
    """A paired screen. Its key only tells it from the others: all that it shows is public."""

    name = models.CharField(max_length=40, unique=True)
    fingerprint = models.CharField(max_length=64, unique=True)
    room = models.ForeignKey("tournament.Room", models.SET_NULL, null=True, related_name="+")  # null follows them all
    # Shown in place of the room's events, until it is over.
    tournament = models.ForeignKey("tournament.Tournament", models.SET_NULL, null=True, related_name="+")
    view = models.CharField(max_length=20, null=True)  # noqa: DJ001 - null leaves it to each event's `show`
    sharing = models.CharField(max_length=20, default="turns")
    sound = models.BooleanField(default=True)
    language = models.CharField(max_length=10, default="")  # blank is the venue's
    second_language = models.CharField(max_length=10, default="")


class ScreenLook(models.Model):
    """How every big screen looks. There is one row, or none until the director changes something."""

    theme = models.CharField(max_length=20, default="felt")
    left = models.JSONField(default=usual_left)
    right = models.JSONField(default=usual_right)
    spoken = models.BooleanField(default=False)

    @classmethod
    def get(cls) -> "ScreenLook":
        return cls.objects.first() or cls(pk=1)


class TimedMessage(models.Model):
    """A line for the screens of one tournament, of one room, or of the whole venue."""

    text = models.CharField(max_length=200)
    tournament = models.ForeignKey("tournament.Tournament", models.CASCADE, null=True, related_name="+")
    room = models.ForeignKey("tournament.Room", models.CASCADE, null=True, related_name="+")
    starts_at = models.BigIntegerField()
    ends_at = models.BigIntegerField(null=True)  # null: until it is removed


class _WithoutContent(models.Manager["Upload"]):
    def get_queryset(self) -> "models.QuerySet[Upload]":
        return super().get_queryset().defer("content")


class Upload(models.Model):
    """A sponsor's picture or a sound, as the server has written it afresh. It is here so that a backup holds it."""

    SPONSOR = "sponsor"

    purpose = models.CharField(max_length=20)  # SPONSOR, or a sound's occasion
    name = models.CharField(max_length=100)
    file = models.CharField(max_length=80)  # its name in an address: a hash of the content, and an ending
    content = models.BinaryField()

    objects = _WithoutContent()
