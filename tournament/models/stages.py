from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any
from uuid import uuid4

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.league import Scheme, exact
from tournament.formats import FORMATS, Format
from tournament.formats.fixtures import LATEST_VERSION, Options
from tournament.models.events import MOST_PLAYERS, Tournament
from tournament.models.online import OnlineSettings
from tournament.models.places import Place

MOST_ROUNDS = 50
AT_LEAST_ONE = [MinValueValidator(1), MaxValueValidator(MOST_PLAYERS)]


def default_tiebreaks() -> list[str]:
    return ["difference"]


class Stage(OnlineSettings):
    class Kind(models.TextChoices):
        LEAGUE = "league", _("League")
        KNOCKOUT = "knockout", _("Knockout")
        DOUBLE_ELIMINATION = "double_elimination", _("Double elimination")
        SWISS = "swiss", _("Swiss")
        TABLES = "tables", _("Tables of three or more")

    class Draw(models.TextChoices):
        RANDOM = "random", _("At random")
        SEEDED = "seeded", _("By seed")
        BY_HAND = "by_hand", _("By hand")

    class ByeScore(models.TextChoices):
        MARGIN = "margin", _("A win by a fixed margin")
        AVERAGE = "average", _("A win with the player's own average scores")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(_("Stage name"), max_length=60, blank=True)
    format = models.CharField(_("Format"), max_length=20, choices=Kind, default=Kind.LEAGUE)
    # It takes those who did not go through from the stage before. Those who did go past it, to the stage after.
    is_consolation = models.BooleanField(default=False)
    group_count = models.PositiveSmallIntegerField(_("Groups"), default=1, validators=AT_LEAST_ONE)
    advance = models.PositiveSmallIntegerField(_("Going through from each group"), default=1, validators=AT_LEAST_ONE)
    wildcards = models.PositiveSmallIntegerField(
        _("Best runners-up who also go through"), default=0, validators=[MaxValueValidator(MOST_PLAYERS)]
    )
    rounds = models.PositiveSmallIntegerField(
        _("Rounds"), default=4, validators=[MinValueValidator(1), MaxValueValidator(MOST_ROUNDS)]
    )
    seats = models.PositiveSmallIntegerField(
        _("Players at a table"), default=3, validators=[MinValueValidator(2), MaxValueValidator(6)]
    )
    legs = models.PositiveSmallIntegerField(_("Each pair meets"), default=1, choices=[(1, _("Once")), (2, _("Twice"))])
    third_place = models.BooleanField(_("Play a third-place match"), default=False)
    places = models.PositiveSmallIntegerField(
        _("Matches for the lower places"), default=0, validators=[MaxValueValidator(MOST_PLAYERS)]
    )
    final_reset = models.BooleanField(_("Play the final again if the unbeaten player loses it"), default=False)

    win_points = models.DecimalField(_("Points for a win"), max_digits=4, decimal_places=1, default=3)
    draw_points = models.DecimalField(_("Points for a draw"), max_digits=4, decimal_places=1, default=1)
    loss_points = models.DecimalField(_("Points for a loss"), max_digits=4, decimal_places=1, default=0)
    bye_score = models.CharField(_("A bye counts as"), max_length=10, choices=ByeScore, default=ByeScore.MARGIN)
    bye_margin = models.PositiveSmallIntegerField(_("The fixed margin"), default=0, validators=[MaxValueValidator(999)])
    sit_out_points = models.DecimalField(
        _("Points for sitting out a round"),
        max_digits=4,
        decimal_places=1,
        null=True,
        blank=True,
        help_text=_("Enter 0 or more, and players can ask to miss a round. Leave it empty, and they cannot."),
    )
    club_rounds = models.PositiveSmallIntegerField(
        _("Rounds in which clubmates are kept apart"),
        default=2,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_ROUNDS)],
        help_text=_("Counted from the first. The last round is always paired by points."),
    )
    tiebreaks = models.JSONField(default=default_tiebreaks, blank=True)
    # Only the house rules that differ from the event's.
    rules = models.JSONField(default=dict, blank=True)

    # How the first stage's groups are filled. Later stages take their players from the one before.
    draw = models.CharField(_("Draw"), max_length=10, choices=Draw, default=Draw.SEEDED)
    draw_seed = models.PositiveIntegerField(_("Random seed"), default=0)
    # See `LATEST_VERSION`, which every new stage is given. The default is for those that were stored without one.
    fixture_version = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1), MaxValueValidator(LATEST_VERSION)]
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_stage_for_each_number")]

    def __str__(self) -> str:
        if self.name:
            return self.name
        if self.is_consolation:
            return gettext("Consolation")
        if self.format == self.Kind.LEAGUE and self.group_count > 1:
            return gettext("Group stage") if self.number == 1 else gettext("Group stage %d") % self.number
        if self.shape.has_tables:
            return gettext("Final table") if self.number > 1 and self.rounds == 1 else gettext("Table rounds")
        if self.shape.is_bracket and self.number > 1:
            return gettext("Finals")
        return self.get_format_display()

    @property
    def shape(self) -> Format:
        return FORMATS[self.format]

    @property
    def options(self) -> Options:
        return Options(
            self.legs, self.third_place, self.final_reset, self.rounds, self.seats, self.places, self.fixture_version
        )

    @property
    def plays_every_place(self) -> bool:
        return self.places == MOST_PLAYERS

    @property
    def allows_sitting_out(self) -> bool:
        return self.shape.is_paired_by_round and self.sit_out_points is not None

    def keeps_clubs_apart_in(self, number: int) -> bool:
        return number == 1 or number <= min(self.club_rounds, self.rounds - 1)

    @property
    def house_rules(self) -> dict[str, Any]:
        return self.tournament.engine.read_rules(self.tournament.rules | self.rules)

    @property
    def scheme(self) -> Scheme:
        game = self.tournament.engine
        return Scheme(
            win=exact(self.win_points),
            draw=exact(self.draw_points),
            loss=exact(self.loss_points),
            tiebreaks=tuple(self.tiebreaks),
            low_wins=game.is_low_best(self.tournament.rules | self.rules),
            tallies=game.tallies,
            has_negative_scores=game.has_negative_scores,
            bye_margin=None if self.bye_score == self.ByeScore.AVERAGE else self.bye_margin,
            sit_out=exact(self.sit_out_points or 0),
        )

    def neighbour(self, step: int) -> "Stage | None":
        """The stage that its players come from (-1), or that its qualifiers go to (+1)."""
        return self.neighbour_among({stage.number: stage for stage in self.tournament.stages.all()}, step)

    def neighbour_among(self, stages: Mapping[int, "Stage"], step: int) -> "Stage | None":
        if self.is_consolation and step > 0:
            return None
        found = stages.get(self.number + step)
        return stages.get(found.number + step) if found and found.is_consolation else found

    @property
    def consolation(self) -> "Stage | None":
        """For those who do not go through from this stage."""
        return next(
            (each for each in self.tournament.stages.all() if each.is_consolation and each.number == self.number + 1),
            None,
        )

    @property
    def is_last(self) -> bool:
        """Nobody goes through from it."""
        return self.neighbour(+1) is None

    def is_begun(self) -> bool:
        return self.groups.filter(matches__sheet__is_begun=True).exists() or bool(self.timed_round())

    def next_match_number(self) -> int:
        """The first that is free after this stage's last match. No two matches of an event share a number."""
        last = self._last_match_number() or self._numbers_before()
        return next(self.free_match_numbers(last + 1))

    def free_match_numbers(self, first: int) -> Iterator[int]:
        """A match that is added during play may find the next numbers taken by a later stage."""
        used = Group.objects.filter(stage__tournament=self.tournament_id, matches__number__gte=first)
        taken = set(used.order_by().values_list("matches__number", flat=True))
        return (number for number in count(first) if number not in taken)

    def _last_match_number(self) -> int:
        last: int = self.groups.aggregate(last=models.Max("matches__number", default=0))["last"]
        return last

    def _numbers_before(self) -> int:
        """A Swiss is paired round by round, so room is left for the rounds that it has still to pair."""
        earlier = Stage.objects.filter(tournament=self.tournament_id, number=self.number - 1)
        if self.number == 1 or (before := earlier.first()) is None:
            return 0
        expected = 0
        if before.shape.is_paired_by_round:
            sizes = before.groups.annotate(size=models.Count("slots")).values_list("size", flat=True)
            expected = before._numbers_before() + before.rounds * sum((size + 1) // 2 for size in sizes)
        return max(before._last_match_number(), expected)

    def timed_round(self) -> int:
        """The round on the clock, or 0. It has begun even if its sheets are on paper, or on phones that are offline."""
        return self.clocks.values_list("round", flat=True).first() or 0


class Group(models.Model):
    """Players who are ranked together: one league, or one bracket."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="groups")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(_("Group name"), max_length=40)
    # The organiser ruled that the table stands although players had unequal numbers of matches.
    uneven_accepted = models.BooleanField(default=False)
    # Its qualifiers, or its champion, are known.
    is_settled = models.BooleanField(default=False)
    # The event's stamp when this group last changed.
    stamp = models.UUIDField(default=uuid4)

    class Meta:
        ordering = ["stage__number", "number"]
        constraints = [models.UniqueConstraint(fields=["stage", "number"], name="one_group_for_each_number")]

    def __str__(self) -> str:
        if self.name != self.letter(self.number):
            return self.name
        if self.stage.is_consolation and self.stage.group_count > 1:
            return f"{self.stage} {self.name}"
        return gettext("Group %s") % self.name if self.stage.group_count > 1 else str(self.stage)

    def next_match_number(self) -> int:
        return self.stage.next_match_number()

    @staticmethod
    def letter(number: int) -> str:
        """A, B, ... Z, AA, AB."""
        before, last = divmod(number - 1, 26)
        return (Group.letter(before) if before else "") + chr(ord("A") + last)


class Slot(Place):
    """A position in a group, held by a player who entered or by whoever qualifies for it."""

    class Departure(models.TextChoices):
        LEFT = "left"
        ANNULLED = "annulled"
        # After a bye in the final had already given them the bracket.
        AS_WINNER = "as_winner"

    group = models.ForeignKey(Group, models.CASCADE, related_name="slots")
    position = models.PositiveSmallIntegerField()
    source_group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="feeds")
    # Without a source group, the rank is among the best runners-up of the stage before.
    source_rank = models.PositiveSmallIntegerField(null=True)
    # Set when its player left the event while in this group.
    departure = models.CharField(max_length=10, choices=Departure, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["group", "position"], name="one_slot_for_each_position")]

    def __str__(self) -> str:
        if self.player:
            return str(self.player)
        return gettext("Bye") if self.is_empty else self.plan

    @property
    def plan(self) -> str:
        return self.plan_in(self.group.stage)

    def plan_in(self, stage: Stage) -> str:
        """For a caller who has the slot's stage at hand."""
        if stage.is_consolation:
            return gettext("One who did not go through")
        if self.source_group is None:
            return gettext("One of the best runners-up")
        if self.source_rank == 1:
            return gettext("Winner of %(group)s") % {"group": self.source_group}
        return gettext("No. %(rank)d in %(group)s") % {"rank": self.source_rank, "group": self.source_group}
