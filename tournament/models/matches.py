from collections.abc import Sequence
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from games.result import Ending
from scoring.fold import Kind
from scoring.models import Entry, Sheet
from scoring.wording import Words
from tournament.formats.fixtures import Part
from tournament.models.events import Player, Tournament
from tournament.models.places import Occupant, Place, Vacancy
from tournament.models.stages import Group, Slot, Stage

# A match that was set aside shares its number with the replay.
IN_ORDER_OF_PLAY = ["group__stage__number", "round", "group__number", "number", "pk"]
# Marks a forfeit that followed from a withdrawal, and is taken back with it.
AUTOMATIC = "automatic"
_NOTABLE_ENDINGS: Words = {
    Ending.TIME: gettext_lazy("Ended on time"),
    Ending.FORFEIT: gettext_lazy("Walkover"),
    Ending.DECISION: gettext_lazy("By decision"),
}
# The site has dealt its cards. That begins its sheet, before there is anything to enter.
_DEALT = models.Q(live__began_at__isnull=False)


class MatchQuerySet(models.QuerySet["Match"]):
    def current(self) -> Self:
        return self.exclude(status__in=[Match.Status.SHELVED, Match.Status.PROPOSED])

    def of(self, event: Tournament) -> Self:
        return self.filter(group__stage__tournament=event).exclude(status=Match.Status.PROPOSED)

    def open(self) -> Self:
        return self.filter(status__in=Match.OPEN)

    def not_annulled(self) -> Self:
        """Without any match of a player whose matches were annulled, played or not."""
        annulled = Seat.objects.filter(match=models.OuterRef("pk"), slot__departure=Slot.Departure.ANNULLED)
        return self.filter(~models.Exists(annulled))

    def played(self) -> Self:
        """Begun at a table or on the site, and not only on paper by a walkover."""
        play = Entry.objects.filter(sheet=models.OuterRef("sheet")).exclude(kind__in=[Kind.FORFEIT, Kind.UNDO])
        return self.filter(models.Exists(play) | _DEALT, sheet__is_begun=True)

    def under_way(self, event: Tournament) -> Self:
        """Being played or played already, on the site, a phone or paper. Whatever would upset a match asks this.

        Tables are called by themselves, so a call means nothing before the event starts, or before a break ends.
        """
        undone = Entry.objects.filter(
            sheet=models.OuterRef("sheet"), kind=Kind.UNDO, replaces=models.OuterRef("number")
        )
        written = Entry.objects.filter(~models.Exists(undone), sheet=models.OuterRef("sheet"))
        by_people = written.exclude(kind=Kind.UNDO).exclude(data__has_key=AUTOMATIC)
        signs = models.Q(was_timed=True) | models.Q(pk__in=Match.objects.on_the_clock(event))
        if event.has_started():
            signs |= models.Q(sitting__table__isnull=False, sitting__called_at__lte=timezone.now())
        is_seated = models.Q(status__in=[Match.Status.READY, Match.Status.PLAYING])
        return self.filter(models.Q(models.Exists(by_people) | _DEALT, sheet__is_begun=True) | (is_seated & signs))

    def on_the_clock(self, event: Tournament) -> Self:
        """In the round whose clock is running or paused, and not waiting for a table."""
        has_room = models.Q(sitting__table__isnull=False) | models.Q(group__stage__clocks__schedule__tables=None)
        return self.filter(
            has_room,
            group__stage__tournament=event,
            group__stage__clocks__round=models.F("round"),
            status__in=[Match.Status.READY, Match.Status.PLAYING],
        )

    def to_play(self) -> Self:
        """Those being played, then those called to a table, then the rest that could start."""
        playable = self.filter(status__in=[Match.Status.PLAYING, Match.Status.READY])
        return playable.order_by("-sheet__is_begun", models.F("sitting__table").asc(nulls_last=True), *IN_ORDER_OF_PLAY)

    def for_display(self, *, with_sources: bool = True) -> Self:
        """Sources name the seats that are still empty. For one match it is quicker to fetch them if and when needed."""
        sources = ("slot__source_group__stage", "source_match") if with_sources else ()
        seats = Seat.objects.select_related("player", "played_by", *sources)
        return self.select_related("sheet", "group__stage", "sitting").prefetch_related(models.Prefetch("seats", seats))


class Match(models.Model):
    class Status(models.TextChoices):
        # In a Swiss round that only organisers can see yet.
        PROPOSED = "proposed", pgettext_lazy("match", "Proposed")
        WAITING = "waiting", pgettext_lazy("match", "Waiting")
        READY = "ready", pgettext_lazy("match", "Ready")
        PLAYING = "playing", pgettext_lazy("match", "Playing")
        REPORTED = "reported", pgettext_lazy("match", "To be confirmed")
        FINISHED = "finished", pgettext_lazy("match", "Finished")
        BYE = "bye", pgettext_lazy("match", "Bye")
        CANCELLED = "cancelled", pgettext_lazy("match", "Cancelled")
        # What was played before a correction changed the players. Kept for the record.
        SHELVED = "shelved", pgettext_lazy("match", "Set aside")

    OPEN = (Status.WAITING, Status.READY, Status.PLAYING, Status.REPORTED)
    AWAITING_RESULT = (Status.READY, Status.PLAYING, Status.REPORTED)
    SCORABLE = (Status.READY, Status.PLAYING, Status.REPORTED, Status.FINISHED)

    group = models.ForeignKey(Group, models.CASCADE, related_name="matches")
    round = models.PositiveSmallIntegerField()
    # What people call it by, on paper and on every page. In an event made by an earlier release, within its group.
    number = models.PositiveIntegerField()
    part = models.CharField(max_length=20, default=Part.MAIN.value)
    # In a bracket: how many more matches its winner must win in this part. 0 is the final.
    steps_left = models.PositiveSmallIntegerField(null=True)
    # In a match for the lower places: the best that its players can still reach.
    for_place = models.PositiveSmallIntegerField(null=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    # Cancelled by a player's leaving, and not with its round. It comes back if they do.
    is_annulled = models.BooleanField(default=False)
    # It has an entry that needs a second look, and the phone that last sent one, which cannot give that look.
    awaits_confirmation = models.BooleanField(default=False)
    reported_from = models.CharField(max_length=32, blank=True)
    # Its clock ran, and has since been cleared.
    was_timed = models.BooleanField(default=False)
    # Who was here when the API put others in their seats after the call, until the organiser has seen to it.
    reseated_from = models.CharField(max_length=400, blank=True)
    # The organiser swapped one of its players in a Swiss round.
    is_paired_by_hand = models.BooleanField(default=False)
    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="match")

    objects = MatchQuerySet.as_manager()

    class Meta:
        ordering = IN_ORDER_OF_PLAY
        verbose_name_plural = "matches"
        indexes = [models.Index(fields=["group", "status"])]

    def __str__(self) -> str:
        return " – ".join(self.names)

    @property
    def names(self) -> list[str]:
        return [str(seat) for seat in self.seats.all()]

    @property
    def round_name(self) -> str:
        single = {
            Part.THIRD_PLACE: gettext("Third-place match"),
            Part.GRAND_FINAL: gettext("Grand final"),
            Part.RESET: gettext("Grand final, second match"),
        }
        if self.part in single:
            return single[Part(self.part)]
        if self.steps_left is None:
            return gettext("Round %d") % self.round
        if self.for_place and self.steps_left:
            places = {"first": self.for_place, "last": self.for_place + (2 << self.steps_left) - 1}
            return gettext("Places %(first)d to %(last)d") % places
        if self.for_place:
            return gettext("Match for place %d") % self.for_place
        if self.part == Part.LOSERS:
            return gettext("Losers' round %d") % (self.round - 1) if self.steps_left else gettext("Losers' final")
        if self.group.stage.format == Stage.Kind.DOUBLE_ELIMINATION:
            return gettext("Winners' round %d") % self.round if self.steps_left else gettext("Winners' final")
        names = [gettext("Final"), gettext("Semi-final"), gettext("Quarter-final")]
        return names[self.steps_left] if self.steps_left < len(names) else gettext("Knockout round %d") % self.round

    @property
    def where(self) -> str:
        stage = self.group.stage
        if stage.shape.is_bracket and stage.group_count == 1 and not stage.is_consolation:
            return self.round_name
        return f"{self.group} · {self.round_name}"

    @property
    def label(self) -> str:
        """Such as "#12 Group A · Round 2"."""
        return f"#{self.number} {self.where}"

    @property
    def is_spent_bye(self) -> bool:
        """Nothing is lost by leaving it out. Until its player is known, a later seat names it by its number."""
        return self.status == self.Status.BYE and all(seat.occupant is not Vacancy.PENDING for seat in self.seats.all())

    @property
    def counts_for_nothing(self) -> bool:
        """Played, but one of its players has since left, and their matches were annulled."""
        seats = self.seats.all() if self.status == self.Status.FINISHED else ()
        left = (seat.slot for seat in seats if seat.player and not seat.player.is_active)
        return any(slot and slot.departure == Slot.Departure.ANNULLED for slot in left)

    @property
    def state(self) -> str:
        """The status in words, or how it ended where that is news."""
        if self.counts_for_nothing:
            return gettext("Annulled")
        ending = _NOTABLE_ENDINGS.get(self.sheet.ending) if self.status == self.Status.FINISHED else None
        # Not `get_status_display`, which translates every status each time.
        return str(ending or self.Status(self.status).label)

    def is_under_way(self) -> bool:
        return Match.objects.filter(pk=self.pk).under_way(self.group.stage.tournament).exists()

    def status_with(self, occupants: Sequence[Occupant]) -> str:
        """The status that follows from who is seated and from the sheet."""
        if self.status in (self.Status.PROPOSED, self.Status.CANCELLED, self.Status.SHELVED):
            return self.status
        if Vacancy.NOBODY in occupants or len(occupants) == 1:
            return self.Status.BYE
        if Vacancy.PENDING in occupants:
            return self.Status.WAITING
        if self.sheet.result:
            return self.Status.REPORTED if self.awaits_confirmation else self.Status.FINISHED
        return self.Status.PLAYING if self.sheet.is_begun else self.Status.READY

    def outcome_with(self, occupants: Sequence[Occupant]) -> tuple[Occupant, Occupant]:
        """The winner and the loser that a bracket match sends on."""
        if self.status == self.Status.BYE:
            return next((each for each in occupants if each is not Vacancy.NOBODY), Vacancy.NOBODY), Vacancy.NOBODY
        result = self.sheet.result
        if self.status != self.Status.FINISHED or result is None:
            return Vacancy.PENDING, Vacancy.PENDING
        if result.winner is None:
            return Vacancy.NOBODY, Vacancy.NOBODY
        if self.part == Part.GRAND_FINAL and result.winner == 0:
            return occupants[0], Vacancy.NOBODY
        return occupants[result.winner], occupants[1 - result.winner]


class Seat(Place):
    """Filled from a slot of the group, or by the winner or loser of an earlier match."""

    class InsteadOf(models.TextChoices):
        BYE = "bye"
        SITTING_OUT = "sitting_out"

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    index = models.PositiveSmallIntegerField()
    slot = models.ForeignKey(Slot, models.CASCADE, null=True, related_name="seats")
    source_match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="feeds")
    takes_loser = models.BooleanField(default=False)
    # Who sat here, if a substitute has since taken over their results.
    played_by = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    # What its player gave up for an added match, and gets back if that is removed.
    instead_of = models.CharField(max_length=12, choices=InsteadOf, blank=True, default="")

    class Meta:
        ordering = ["index"]
        constraints = [models.UniqueConstraint(fields=["match", "index"], name="one_seat_for_each_index")]

    def __str__(self) -> str:
        if player := self.played_by or self.player:
            return str(player)
        if self.is_empty:
            return gettext("Bye")
        if self.source_match:
            plan = gettext("Loser of match %d") if self.takes_loser else gettext("Winner of match %d")
            return plan % self.source_match.number
        return self.slot.plan_in(self.match.group.stage) if self.slot else ""

    @property
    def score(self) -> int | None:
        scores: list[int] = self.match.sheet.scores
        return scores[self.index] if scores else None

    @property
    def has_won(self) -> bool:
        result = self.match.sheet.result
        return result is not None and result.winner == self.index


class Removal(models.Model):
    """Matches that one change deleted, so that their old addresses can say what happened."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="removals")
    # Of the line in the event's history.
    revision = models.PositiveIntegerField()
    first_match = models.BigIntegerField()
    last_match = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.first_match}–{self.last_match}"
