"""What the room knows about a person beyond a name and a card."""

from django.db import models


class Profile(models.Model):
    """It is apart from `Player`, so that nothing which serves play or the public loads it. Most players have none."""

    player = models.OneToOneField("tournament.Player", models.PROTECT, primary_key=True, related_name="+")
    first_name = models.CharField(max_length=100, default="")
    last_name = models.CharField(max_length=100, default="")
    nickname = models.CharField(max_length=100, default="")
    country = models.CharField(max_length=2, default="")  # ISO 3166
    birth_date = models.DateField(null=True)
    email = models.CharField(max_length=200, default="")
    phone = models.CharField(max_length=40, default="")
    address = models.CharField(max_length=200, default="")
    notes = models.TextField(default="")
    # When they agreed to have their name published. A refusal is `Player.anonymous`; with neither, nobody has asked.
    consented_at = models.BigIntegerField(null=True)
    former_names = models.JSONField(default=list)  # from before a correction or a merge
