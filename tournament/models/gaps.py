"""Numbers that were skipped, because data that has been lost may have used them."""

from django.db import models


class Loss(models.Model):
    """One time that the venue went on from a copy of its data. Whatever came after `copied_at` is not here."""

    RESTORE = "restore"
    TAKE_OVER = "take_over"

    cause = models.CharField(max_length=20)
    at = models.BigIntegerField()
    copied_at = models.BigIntegerField()  # the copy's last action
    first_event = models.BigIntegerField()  # of the tournaments' ids that were skipped
    last_event = models.BigIntegerField()
    last_entry = models.BigIntegerField()
    # Of a take-over: the `[epoch, version]` that the copy had of each recent tournament, by id. Tablets go on from it.
    # When a replaced server takes back, the other's epoch and the last version that the two shared follow.
    versions = models.JSONField(default=dict)


class ReceiptGap(models.Model):
    loss = models.ForeignKey(Loss, models.PROTECT, related_name="gaps")
    tournament = models.ForeignKey("tournament.Tournament", models.CASCADE, related_name="+")
    first = models.BigIntegerField()
    last = models.BigIntegerField()
    in_play = models.BooleanField()  # the tournament was not over in the copy
