"""What is remembered of imported saves, so that nothing is imported twice. Each mark is a hash, and holds no name."""

from django.db import models


class ImportedSave(models.Model):
    """The save that a tournament came from. The fields are those of `imports.saves.save.Save`."""

    tournament = models.OneToOneField("tournament.Tournament", models.CASCADE, primary_key=True, related_name="+")
    mark = models.CharField(max_length=32, unique=True)
    origin = models.CharField(max_length=32, db_index=True)
    progress = models.JSONField()


class ImportedPlayer(models.Model):
    """Who on file a save's id stands for. It outlasts an erasure, so that another save brings no name back."""

    mark = models.CharField(max_length=32, primary_key=True)
    player = models.ForeignKey("tournament.Player", models.PROTECT, related_name="+", db_index=False)
