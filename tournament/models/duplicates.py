"""What a director has decided about records that look alike."""

from django.db import models


class DistinctPlayers(models.Model):
    """Two records that are not one person's, the lower id first. It holds for any that they are merged into."""

    player = models.ForeignKey("tournament.Player", models.PROTECT, related_name="+", db_index=False)
    other = models.ForeignKey("tournament.Player", models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "other"], name="distinct_once")]
