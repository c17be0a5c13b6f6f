"""The logs of tournaments and of the venue, stored replies, and open calls."""

from django.db import models

EVENT_FORMAT = 1


class Logged(models.Model):
    """One command that succeeded. Only an erasure changes it."""

    at = models.BigIntegerField()
    caller = models.CharField(max_length=40)  # such as "staff:3"
    who = models.CharField(max_length=100)  # a token's name or the server's task; a person is found by `caller`
    device = models.CharField(max_length=100)  # a browser's address
    command = models.CharField(max_length=40)
    # A list of `StoredFact`. Events from before there were facts have null, and finished text in `who` and `device`.
    facts = models.JSONField(null=True)

    class Meta:
        abstract = True


class VenueEvent(Logged):
    """A command that belongs to no one tournament. It cannot be undone."""


class Event(Logged):
    """A command's changes to one tournament."""

    tournament = models.ForeignKey("tournament.Tournament", models.PROTECT, related_name="events", db_index=False)
    version = models.BigIntegerField()
    summary = models.TextField()  # the sentence of an event that has no facts
    reason = models.CharField(max_length=200)
    format = models.SmallIntegerField(default=EVENT_FORMAT)
    changes = models.JSONField()  # each changed value, as it was and as it became
    drew = models.BooleanField()
    undoable = models.BooleanField()
    undoes = models.BigIntegerField(null=True)
    # Keys between spaces, as engine/keys.py writes them.
    touched = models.TextField()
    wrote = models.TextField()
    read = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "version"], name="one_event_a_version"),
            models.UniqueConstraint(
                fields=["tournament", "undoes"], condition=models.Q(undoes__isnull=False), name="undone_once"
            ),
        ]


class StoredReply(models.Model):
    """The reply to a command that came with an idempotency key."""

    caller = models.CharField(max_length=40)
    key = models.CharField(max_length=200)
    request = models.CharField(max_length=64)
    reply = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["caller", "key"], name="one_reply_a_key")]


class Call(models.Model):
    """A dealer's call for the floor, for as long as it is open."""

    tournament = models.ForeignKey("tournament.Tournament", models.PROTECT, related_name="calls", db_index=False)
    table = models.IntegerField()
    reason = models.CharField(max_length=200)
    at = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "table"], name="one_call_a_table")]
