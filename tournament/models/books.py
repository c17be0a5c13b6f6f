"""The closes of gaming days."""

from django.db import models


class DayClose(models.Model):
    """Someone's word that a day's money has been looked over. Never changed or deleted; a day may be closed again."""

    day = models.DateField(db_index=True)
    starts_at = models.BigIntegerField()  # the day keeps these, whatever becomes of the venue's hour or zone
    ends_at = models.BigIntegerField()
    at = models.BigIntegerField()
    closed_by = models.CharField(max_length=100)
    totals = models.JSONField()  # a list of `CurrencyFlowsView`
    # The last of the day's lines that the totals count, for each tournament: only there do ids follow the commits.
    last_lines = models.JSONField()
