"""The cage's record of who was paid a large win."""

from django.db import models


class Winner(models.Model):
    """The identity given for one payout. It outlives an erasure, and is blanked once `kept_until` has passed."""

    IDENTITY = ("name", "address", "country", "identification", "tax_number_end")

    tournament = models.ForeignKey("tournament.Tournament", models.PROTECT, related_name="+", db_index=False)
    receipt = models.BigIntegerField()  # of the payout, whose line has the amounts
    entry = models.ForeignKey("tournament.Entry", models.PROTECT, related_name="+")
    at = models.BigIntegerField(db_index=True)
    buy_in = models.BigIntegerField()
    kept_until = models.DateField()

    name = models.CharField(max_length=200, default="")
    address = models.CharField(max_length=200, default="")
    country = models.CharField(max_length=2, default="")
    identification = models.CharField(max_length=200, default="")  # the documents that were shown
    tax_number_end = models.CharField(max_length=4, default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "receipt"], name="one_winner_a_receipt")]
