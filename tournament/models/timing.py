"""The hall's hours and tables, and the clock. An event without a Schedule is not timed at all."""

from datetime import datetime, time, timedelta

from django.db import models

from tournament.models.events import Player, Tournament
from tournament.models.matches import Match
from tournament.models.stages import Stage

MOST_TABLES = 1024
# The rest are in minutes.
MOST_MINUTES = 600
SHORTEST_HAND, LONGEST_HAND = 0.1, 60
# In a game with no hands, the whole match counts as one.
LONGEST_MATCH = 240
CHANGEOVER = 3


class Schedule(models.Model):
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="schedule")
    # As the hall's own clock shows them, so that correcting the event's zone does not move them.
    day = models.DateField(null=True)
    starts = models.TimeField(null=True)
    closes = models.TimeField(null=True)
    # Without a number, there is room for everyone and no match is called to a table.
    tables = models.PositiveSmallIntegerField(null=True)
    # Each match starts once its players and a table are free. Otherwise a round waits for its slowest match.
    is_rolling = models.BooleanField(default=False)
    # These three are in minutes. The delay is how late the event started.
    briefing = models.PositiveSmallIntegerField(default=10)
    changeover = models.PositiveSmallIntegerField(default=CHANGEOVER)
    delay = models.PositiveSmallIntegerField(default=0)
    # Without a number, the game's own assumption.
    minutes_per_hand = models.FloatField(null=True)

    def __str__(self) -> str:
        return f"{self.day} {self.starts}–{self.closes}"

    @property
    def planned_start(self) -> datetime | None:
        return self._at(self.starts)

    @property
    def starts_at(self) -> datetime | None:
        """When the briefing begins, allowing for a late start."""
        return self.planned_start and self.planned_start + timedelta(minutes=self.delay)

    @property
    def play_starts_at(self) -> datetime | None:
        return self.starts_at and self.starts_at + timedelta(minutes=self.briefing)

    @property
    def closes_at(self) -> datetime | None:
        closes_at = self._at(self.closes)
        is_overnight = self.starts is not None and self.closes is not None and self.closes <= self.starts
        return closes_at and closes_at + timedelta(days=is_overnight)

    def _at(self, hour: time | None) -> datetime | None:
        return datetime.combine(self.day, hour, self.tournament.zone) if self.day and hour is not None else None


class Period(models.Model):
    """What the organiser has set for one round, in minutes."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="periods")
    round = models.PositiveSmallIntegerField()
    # Its length in the published timetable, changeover included. Without one, it is not published.
    minutes = models.PositiveSmallIntegerField(null=True)
    break_after = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["stage__number", "round"]
        constraints = [models.UniqueConstraint(fields=["stage", "round"], name="one_period_for_each_round")]

    def __str__(self) -> str:
        return f"{self.stage} {self.round}"


class Clock(models.Model):
    """The round clock. It is a deadline, so nothing has to tick, and it goes when its round is over."""

    schedule = models.OneToOneField(Schedule, models.CASCADE, related_name="clock")
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="clocks")
    round = models.PositiveSmallIntegerField()
    ends_at = models.DateTimeField()
    paused_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.stage} {self.round}"


class Sitting(models.Model):
    """Where and since when a match is played."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="sitting")
    # From 1. Given up when the match ends.
    table = models.PositiveSmallIntegerField(null=True)
    called_at = models.DateTimeField(null=True)
    extra_minutes = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.table}: {self.match}"


class Absence(models.Model):
    """A player who is away for a while. Their matches are not called."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="absence")
    until = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.player)
