"""Tables, seats and last hands. A field is loaded into the `Felt` or `Sitter` field of the same name."""

from django.db import models

from tables.undoing import conflicts_as, not_undone


class Table(models.Model):
    tournament = models.ForeignKey("tournament.Tournament", models.PROTECT, related_name="+", db_index=False)
    # Set only while the physical table is in use, so that the constraint keeps two events off it.
    room = models.ForeignKey("tournament.Room", models.PROTECT, null=True, related_name="+", db_index=False)
    number = not_undone(models.IntegerField())
    open = models.BooleanField()
    size = models.SmallIntegerField()
    chairs = models.SmallIntegerField()
    blocked = models.JSONField()
    section = models.CharField(max_length=40)
    tablet = not_undone(models.BooleanField())
    hands = conflicts_as("hand", models.IntegerField())
    first_button = conflicts_as("button", models.SmallIntegerField(null=True))
    dealt_at = conflicts_as("hand", models.BigIntegerField())
    halt_waived = conflicts_as("halt", models.BooleanField())
    round_done = conflicts_as("in-round", models.IntegerField(null=True))
    round_all_in = conflicts_as("in-round", models.IntegerField(null=True))
    last_hand = conflicts_as("last-hand", models.IntegerField(null=True))
    departures = conflicts_as(None, models.JSONField())  # only shown to the dealer, so it blocks no undo
    stud_hand = conflicts_as("hand", models.JSONField(null=True))
    stated_turn = conflicts_as("game", models.JSONField(null=True))
    vacated = not_undone(models.JSONField(default=list))  # an undone bust fills its seat, which is then passed over
    # Head counts, so that working out the orders never loads the seats.
    players = not_undone(models.SmallIntegerField())
    locks = not_undone(models.SmallIntegerField())
    seats = not_undone(models.SmallIntegerField())
    most_seats = not_undone(models.SmallIntegerField())

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_table_a_number"),
            models.UniqueConstraint(fields=["room", "number"], name="one_tournament_a_physical_table"),
            models.CheckConstraint(condition=models.Q(players__lte=models.F("seats")), name="a_seat_for_everyone"),
        ]


class Seat(models.Model):
    entry = models.OneToOneField("tournament.Entry", models.PROTECT, primary_key=True, related_name="+")
    tournament = models.ForeignKey("tournament.Tournament", models.PROTECT, related_name="+", db_index=False)
    table = models.IntegerField()
    number = models.SmallIntegerField(null=True)  # null while a mover walks
    incoming = models.BooleanField()
    mover = models.BooleanField()
    since = models.BigIntegerField()
    locked = models.BooleanField()
    absent = models.BooleanField()
    penalty_until = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "table", "number"], name="one_player_a_seat")]
        indexes = [models.Index(fields=["tournament", "since"], name="latest_moves")]


class Hand(models.Model):
    """The hand dealt last at a table. Earlier ones are in the tournament's events."""

    tournament = models.ForeignKey("tournament.Tournament", models.PROTECT, related_name="+", db_index=False)
    table = models.IntegerField()
    positions = models.JSONField(null=True)
    seen = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "table"], name="one_last_hand_a_table")]
