"""Leagues. Only their rules are stored: points and standings follow from the results whenever they are read."""

from django.db import models


class League(models.Model):
    """One season, or the leaderboard of one series. Points are stored in hundredths."""

    name = models.CharField(max_length=100)
    formula = models.TextField()
    knockout_points = models.BigIntegerField(default=0)
    attendance_points = models.BigIntegerField(default=0)
    shared_knockouts = models.CharField(max_length=10, default="split")
    tied_places = models.CharField(max_length=10, default="higher")

    best = models.IntegerField(null=True)
    drop_worst = models.IntegerField(null=True)  # of the events held, so a missed one is dropped first
    total = models.CharField(max_length=10, default="sum")
    season_formula = models.TextField(default="")  # in place of `total`
    tie_break = models.CharField(max_length=10, default="none")

    least_events = models.IntegerField(null=True)  # to qualify
    qualifiers = models.IntegerField(null=True)
    qualifying_points = models.BigIntegerField(null=True)

    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)
    by_dates = models.BooleanField(default=False)  # every event between those days counts
    schedules = models.JSONField(default=list)  # the weekly events whose days between those count

    public = models.BooleanField(default=True)
    imported_as = models.CharField(max_length=200, default="")  # how saves name it, so that a rename loses nothing


class LeagueEvent(models.Model):
    """The director's word on one event, which overrules the dates and the weekly events."""

    league = models.ForeignKey(League, models.CASCADE, related_name="chosen", db_index=False)
    tournament = models.ForeignKey("tournament.Tournament", models.CASCADE, related_name="+")  # never a flight
    counts = models.BooleanField(default=True)
    percent = models.IntegerField(default=100)  # of the formula's points: 200 on a double-points night
    formula = models.TextField(default="")  # blank is the league's

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "tournament"], name="an_event_once_a_league")]


class Adjustment(models.Model):
    """Points given or taken by hand. With a tournament they are part of that result, and are dropped with it."""

    league = models.ForeignKey(League, models.CASCADE, related_name="adjustments")
    player = models.ForeignKey("tournament.Player", models.PROTECT, related_name="+")
    tournament = models.ForeignKey("tournament.Tournament", models.PROTECT, null=True, related_name="+")
    points = models.BigIntegerField()
    reason = models.CharField(max_length=200)
    at = models.BigIntegerField()
