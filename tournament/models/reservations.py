"""Places that the public has asked for. A reservation names nobody in the player file, and holds no money."""

from django.db import models


class Reservation(models.Model):
    tournament = models.ForeignKey("tournament.Tournament", models.CASCADE, related_name="+")
    fingerprint = models.CharField(max_length=64, unique=True)  # of the secret in its page's address
    code = models.CharField(max_length=8, unique=True)  # for the desk; it cannot open that page
    name = models.CharField(max_length=100)
    folded = models.TextField()
    made_at = models.BigIntegerField()
    # As of the last change to the list: waiting, held or expired. Or cancelled by the player, or cleared by the desk.
    state = models.CharField(max_length=10, default="waiting")
    held_at = models.BigIntegerField(default=0)
    # It is paid while this entry stands, so an undo or a void gives the reservation back.
    entry = models.ForeignKey("tournament.Entry", models.SET_NULL, null=True, related_name="+")
