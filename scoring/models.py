import uuid
from typing import Any

from django.db import models
from django.utils import timezone

from games.contract import ScoredMatch
from games.registry import GAMES
from games.result import Ending, Result
from scoring.fold import Reading, Written, fold


class Sheet(models.Model):
    """The score sheet of one match. It is written through `scoring.writing` alone."""

    game = models.CharField(max_length=20)
    # A copy, so that a changed setting cannot rewrite a match.
    rules = models.JSONField()
    # Copied from the event at the first entry.
    equipment = models.JSONField(default=dict)
    seats = models.PositiveSmallIntegerField()
    needs_winner = models.BooleanField(default=False)
    # The id of the last entry. A blank sheet has a random one, renewed when its players change.
    version = models.UUIDField(default=uuid.uuid4)

    # What the entries add up to, kept so that standings need not read them. Empty until there is something to say.
    # A sheet is also begun, with no entry yet, once its cards are dealt on the site.
    is_begun = models.BooleanField(default=False)
    is_level = models.BooleanField(default=False)
    scores = models.JSONField(default=list)
    places = models.JSONField(default=list)
    tallies = models.JSONField(default=dict)
    ending = models.CharField(max_length=20, blank=True)

    def __str__(self) -> str:
        return f"{self.game} {self.scores}"

    @property
    def result(self) -> Result | None:
        if not self.ending:
            return None
        tallies = {name: tuple(values) for name, values in self.tallies.items()}
        return Result(tuple(self.places), tuple(self.scores), Ending(self.ending), tallies)

    def start(self) -> ScoredMatch:
        return GAMES[self.game].start(self.rules, self.seats, self.needs_winner, self.equipment)

    def read(self, *drafts: Written) -> Reading:
        """Add up the entries, and any drafts after them."""
        return fold(self.start(), [*self.entries.all(), *drafts])


class Entry(models.Model):
    """One thing written on a sheet. It is never changed: a later entry replaces, strikes out or undoes it."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="entries")
    # Chosen by the sender, so that sending it twice is harmless.
    uuid = models.UUIDField()
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    data: "models.JSONField[dict[str, Any], dict[str, Any]]" = models.JSONField(default=dict)
    # What it was entered as, such as "hand:3" or "replay:2:1". Empty if it is from before entries said so.
    heading = models.CharField(max_length=40, blank=True)
    # The number of an earlier entry on this sheet.
    replaces = models.PositiveIntegerField(null=True)
    # Empty when the system wrote it.
    author = models.CharField(max_length=150, blank=True)
    written_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number"], name="one_entry_for_each_number"),
            models.UniqueConstraint(fields=["sheet", "uuid"], name="each_entry_once"),
        ]

    def __str__(self) -> str:
        return f"{self.number}. {self.kind}"
