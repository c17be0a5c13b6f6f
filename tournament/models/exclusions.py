"""How the desk knows a barred or self-excluded person. The exclusion itself is on their `Player`."""

from django.db import models


class ExclusionKey(models.Model):
    """A hash of an excluded person's name or card, from rules/fingerprints.py. It outlives an erasure."""

    player = models.ForeignKey("tournament.Player", models.PROTECT, related_name="+")
    key = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["key", "player"], name="exclusions_by_key")]


class ToldApart(models.Model):
    """The desk has checked that a player is not the excluded person of a like name, and need not be asked again."""

    player = models.ForeignKey("tournament.Player", models.PROTECT, related_name="+", db_index=False)
    excluded = models.ForeignKey("tournament.Player", models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "excluded"], name="told_apart_once")]
