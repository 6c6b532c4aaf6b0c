from datetime import date, datetime
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import MaxValueValidator, RegexValidator, URLValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.contract import Game
from games.registry import GAMES
from scoring.bidi import isolated
from scoring.games import Scorer, scorer_for, scorer_named
from scoring.spreadsheets.names import name_key

MOST_PLAYERS = 2048
LONGEST_CLUB = 60
WEB_ADDRESS = URLValidator(schemes=["http", "https"])


class Tournament(models.Model):
    """An event."""

    class OnWithdrawal(models.TextChoices):
        FORFEIT = "forfeit", _("Played matches stand, and the rest are forfeited")
        ANNUL = "annul", _("All their league matches are annulled")

    uuid = models.UUIDField(default=uuid4, unique=True)
    slug = models.SlugField(_("Address"), max_length=60, unique=True)
    name = models.CharField(_("Event name"), max_length=100)
    game = models.CharField(max_length=20)
    # Only for a game that stands for many.
    game_name = models.CharField(_("Name of the game"), max_length=60, blank=True)
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="tournaments", blank=True)
    is_public = models.BooleanField(
        _("Public"), default=True, help_text=_("Otherwise it is a draft, seen only by its organisers and referees.")
    )
    description = models.TextField(_("About the event"), max_length=2000, blank=True)
    # Otherwise the description is plain text, as all were at first.
    is_markdown = models.BooleanField(default=False)
    venue = models.CharField(_("Venue"), max_length=200, blank=True)
    fee = models.CharField(_("Entry fee"), max_length=100, blank=True)
    contact = models.CharField(_("Contact"), max_length=200, blank=True)
    picture = models.ForeignKey("Picture", models.SET_NULL, null=True, related_name="+")
    # Empty for the site's own.
    colour = models.CharField(_("Colour"), max_length=7, blank=True, validators=[RegexValidator(r"\A#[0-9a-f]{6}\Z")])
    # The folder that its static copy is uploaded to. A shared link's picture needs a whole address.
    site_address = models.CharField(max_length=500, blank=True, validators=[WEB_ADDRESS])
    time_zone = models.CharField(_("Time zone"), max_length=64, default="Asia/Tokyo")
    rules = models.JSONField(default=dict)
    # The game's own, such as the real deck.
    equipment = models.JSONField(default=dict)
    # A key of `tournament.outlines.OUTLINES`, which the stages follow as players come and go.
    # It is cleared when the organiser shapes them by hand.
    outline = models.CharField(max_length=20, blank=True)
    # What a change of format has no place for, such as a group's name, in case a later one has.
    remembered = models.JSONField(default=dict)
    on_withdrawal = models.CharField(
        _("When a player leaves"), max_length=10, choices=OnWithdrawal, default=OnWithdrawal.FORFEIT
    )
    forfeit_score = models.PositiveSmallIntegerField(
        _("A walkover is won by"),
        default=0,
        validators=[MaxValueValidator(999)],
        help_text=_("0 makes it a win by 0-0."),
    )
    players_may_score = models.BooleanField(
        _("Players may score their own match"),
        default=False,
        help_text=_("From a QR code for that match alone. The result counts once a referee confirms it."),
    )
    opponent_confirms = models.BooleanField(
        _("Players score on their own pages, and the opponent confirms"),
        default=False,
        help_text=_(
            "An agreed result needs no referee. A dispute, or a confirmation that does not come, goes to the desk."
        ),
    )
    needs_second_person = models.BooleanField(
        _("A second person confirms each referee's result"),
        default=False,
        help_text=_("Another referee, or an organiser."),
    )
    champion = models.ForeignKey("Player", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # By the organiser, or by the first sheet that staff open or print. Ask `has_fixed_draw`, which knows more.
    is_draw_fixed = models.BooleanField(default=False)
    # The highest when a player was last removed. No number is given twice, so an old page cannot reach a newcomer.
    retired_number = models.PositiveIntegerField(default=0)

    # Both change with every write. The stamp is random, so that a restored database never repeats a cache key.
    revision = models.PositiveIntegerField(default=0)
    stamp = models.UUIDField(default=uuid4)
    # Like the stamp, but an entry in mid-match leaves it alone. For pages that show no running score.
    results_stamp = models.UUIDField(default=uuid4)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return isolated(self.name)

    def get_absolute_url(self) -> str:
        return reverse("public:standings", args=[self.slug])

    @property
    def engine(self) -> Game:
        return GAMES[self.game]

    @property
    def scorer(self) -> Scorer:
        return scorer_named(self.game, self.game_name) if self.game_name else scorer_for(self.game)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def day(self) -> date | None:
        """The schedule's, so that the announcement cannot disagree with the timetable."""
        return self.schedule.day if hasattr(self, "schedule") else None

    @property
    def starts_at(self) -> datetime | None:
        """As announced, however late the day is running."""
        return self.schedule.planned_start if hasattr(self, "schedule") else None

    def is_begun(self) -> bool:
        """A sheet has an entry, or a round is on the clock. From then on, the draw cannot be made again."""
        stages = self.stages
        return stages.filter(groups__matches__sheet__is_begun=True).exists() or stages.exclude(clocks=None).exists()

    def has_started(self) -> bool:
        """People may be playing, though nothing need have reached the site yet."""
        if self.is_begun() or self.stages.filter(groups__matches__was_timed=True).exists():
            return True
        starts_at = self.schedule.play_starts_at if hasattr(self, "schedule") else None
        return starts_at is not None and starts_at <= timezone.now()

    def is_over(self) -> bool:
        """The last stage is settled, and so is any consolation. A last stage of several groups has no champion."""
        if self.champion_id:
            return True
        last = self.stages.order_by("-number").values("pk")[:1]
        deciding = models.Q(pk__in=last) | models.Q(is_consolation=True, groups__slots__position=1)
        settled = self.stages.filter(deciding).values_list("groups__is_settled", flat=True)
        return set(settled) == {True}

    def has_clubs(self) -> bool:
        return self.players.exclude(club="").exists()

    def has_fixed_draw(self) -> bool:
        return self.is_draw_fixed or self.has_started()


class Player(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active", pgettext_lazy("player", "Playing")
        WITHDRAWN = "withdrawn", pgettext_lazy("player", "Withdrawn")
        DISQUALIFIED = "disqualified", pgettext_lazy("player", "Disqualified")
        REPLACED = "replaced", pgettext_lazy("player", "Replaced")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="players")
    # The order of entry. It never changes, so addresses and recorded lots can refer to it.
    number = models.PositiveIntegerField()
    seed = models.PositiveIntegerField(_("Seed"))
    name = models.CharField(_("Name"), max_length=60)
    note = models.CharField(_("Note"), max_length=100, blank=True, help_text=_("Such as a favourite character."))
    status = models.CharField(max_length=20, choices=Status, default=Status.ACTIVE)
    # Or a family. Those who share one are kept apart in the draw. Only organisers see it.
    club = models.CharField(_("Club"), max_length=LONGEST_CLUB, blank=True)
    # Why they left, or who replaced them.
    status_reason = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["seed", "number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "name"], name="one_player_for_each_name"),
            models.UniqueConstraint(fields=["tournament", "number"], name="one_player_for_each_number"),
        ]

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def club_key(self) -> str:
        """The same however the club's name was typed."""
        return self.club and name_key(self.club).casefold()

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def is_disqualified(self) -> bool:
        return self.status == self.Status.DISQUALIFIED


class Change(models.Model):
    """One line of an event's history."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="changes")
    revision = models.PositiveIntegerField()
    author = models.CharField(max_length=150, blank=True)
    # A key of `tournament.display.history.ACTIONS`, and the text that fills its blanks.
    action = models.CharField(max_length=40)
    details = models.JSONField(default=dict)
    match = models.ForeignKey("Match", models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-revision"]
        constraints = [models.UniqueConstraint(fields=["tournament", "revision"], name="one_change_for_each_revision")]

    def __str__(self) -> str:
        return f"{self.revision}. {self.action}"


class Milestone(models.Model):
    """Something that happens once in the life of a database, such as adding the example event."""

    key = models.CharField(max_length=40, primary_key=True)

    def __str__(self) -> str:
        return self.key
