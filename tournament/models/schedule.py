"""Weekly events. A day of one is stored only once it is opened; until then it follows from the rule."""

from datetime import date, time

from django.db import models

from rules.calendar.weekly import Weekly
from tournament.models.setting import settings_in
from tournament.models.settings import GROUPS
from tournament.models.tournament import Tournament

# What one event takes from another that it is modelled on
COPIED = (
    *(one.name for one in settings_in(*GROUPS.values())),
    *("levels", "prizes", "table_size", "currency", "digits", "expected"),
)


class Schedule(models.Model):
    name = models.CharField(max_length=100)
    weekdays = models.JSONField()  # 1 to 7, Monday first
    time = models.CharField(max_length=5)  # "19:00" on the venue's clocks, whatever their offset is that day
    first_day = models.DateField()
    last_day = models.DateField(null=True)
    skipped = models.JSONField(default=list)  # days, as "2027-03-14"
    template = models.JSONField()  # a copy of a tournament's fields, so that it outlives the tournament
    room = models.ForeignKey("tournament.Room", models.PROTECT, null=True, related_name="+")
    removed = models.BooleanField(default=False)  # the row stays, since its opened days are named after it in feeds

    @property
    def rule(self) -> Weekly:
        skipped = frozenset(map(date.fromisoformat, self.skipped))
        return Weekly(frozenset(self.weekdays), time.fromisoformat(self.time), self.first_day, self.last_day, skipped)

    def take_settings(self, like: Tournament) -> None:
        self.template = {name: getattr(like, name) for name in COPIED}
        self.room_id = like.room_id

    def pattern(self) -> Tournament:
        """Returns an unsaved tournament with these settings. One that was declared since has its default."""
        settings = {name: self.template[name] for name in COPIED if name in self.template}
        return Tournament(name=self.name, room_id=self.room_id, seating_open=False, **settings)


class OpenedDay(models.Model):
    """It outlasts a move or the deletion of its tournament, so that the day is not offered a second time."""

    schedule = models.ForeignKey(Schedule, models.CASCADE, related_name="opened", db_index=False)
    day = models.DateField(db_index=True)
    tournament = models.OneToOneField(Tournament, models.SET_NULL, null=True, related_name="opened_day")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["schedule", "day"], name="a_day_opens_once")]
