"""What an archive holds. This table is the format: any change to it needs a new VERSION that still reads the old."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db import models

from scoring.models import Entry, Sheet
from tournament.announcement.models import MOST_QUESTIONS, Answer, Question
from tournament.archive.limits import MOST_ROWS
from tournament.models import Adjustment, Change, Group, Lot, Match, Player, RefereeLink, Seat, Slot, Stage, Tournament
from tournament.models.events import MOST_PLAYERS
from tournament.models.matches import Removal
from tournament.models.signup import Registration, SignUp
from tournament.models.sit_outs import SitOut
from tournament.models.timing import Absence, Clock, Period, Schedule, Sitting
from tournament.own_page.models import MOST_NOTICES, Attestation, CalledOff, HelpRequest, Notice, PlayerLink
from tournament.people.models import Identity
from tournament.pictures.limits import MOST_IN_AN_EVENT
from tournament.pictures.models import Picture
from tournament.play.models.live import LiveMatch
from tournament.report.models import MOST_COMMENTARIES, Commentary, Photo

FORMAT = "moemoe-cup-event"
VERSION = 3

Field = models.Field[Any, Any]


@dataclass(frozen=True)
class Table:
    name: str
    model: type[models.Model]
    # The lookup from one of its rows to the event.
    owner: str
    # Where the order of creation matters it is kept, but no key is.
    order: str
    columns: str
    # Made anew on import.
    left_out: str = ""
    most_rows: int = MOST_ROWS
    # The first version that has this table. In an older archive it is empty.
    since: int = 1
    # Those of the columns that earlier versions lack. Their rows get the defaults.
    since_version_2: str = ""
    since_version_3: str = ""

    @cached_property
    def fields(self) -> list[Field]:
        by_name = {field.name: field for field in self.model._meta.concrete_fields}
        return [by_name[name] for name in self.columns.split()]

    def columns_in(self, version: int) -> list[str]:
        added = {2: self.since_version_2, 3: self.since_version_3}
        later = {name for since, names in added.items() if since > version for name in names.split()}
        return [name for name in self.columns.split() if name not in later]

    def locate(self, position: int) -> str:
        return self.name if self.model is Tournament else f"{self.name} {position}"


def _by_group(lookup: str = "") -> str:
    return f"{lookup}group__stage__number {lookup}group__number"


_GROUP_OWNER = "group__stage__tournament"
_MATCH_OWNER = f"match__{_GROUP_OWNER}"
_BY_MATCH = f"{_by_group('match__')} match__pk"
_ONLINE = "online bank_minutes increment_seconds on_timeout days_per_round no_show_minutes opens_at is_paused"
_PAIRING = "is_consolation places bye_score bye_margin sit_out_points club_rounds fixture_version"
_PLACE = "player is_empty is_kept"

# A row refers only to earlier tables, except that the event may name a row of any, such as its champion.
TABLES = [
    Table(
        "event",
        Tournament,
        owner="pk",
        order="pk",
        columns="slug name game is_public description time_zone rules equipment outline on_withdrawal forfeit_score "
        "players_may_score needs_second_person champion created_at remembered is_draw_fixed retired_number "
        "game_name is_markdown venue fee contact picture colour site_address opponent_confirms",
        left_out="uuid stamp results_stamp revision organisers",
        since_version_2="remembered is_draw_fixed retired_number",
        since_version_3="game_name is_markdown venue fee contact picture colour site_address opponent_confirms",
    ),
    Table(
        "pictures",
        Picture,
        owner="tournament",
        order="pk",
        columns="key jpeg",
        left_out="width height",
        most_rows=MOST_IN_AN_EVENT,
        since=3,
    ),
    Table(
        "commentaries",
        Commentary,
        owner="tournament",
        order="pk",
        columns="spot subject text english",
        most_rows=MOST_COMMENTARIES,
        since=3,
    ),
    Table(
        "photos",
        Photo,
        owner="commentary__tournament",
        order="pk",
        columns="commentary picture caption position",
        most_rows=MOST_IN_AN_EVENT,
        since=3,
    ),
    Table(
        "players",
        Player,
        owner="tournament",
        order="number",
        columns="number seed name note status status_reason club",
        most_rows=MOST_PLAYERS,
        since_version_3="club",
    ),
    Table(
        "people",
        Identity,
        owner="player__tournament",
        order="player__number",
        columns="player key name visibility real_name real_note",
        left_out="person",
        most_rows=MOST_PLAYERS,
        since=3,
    ),
    Table(
        "stages",
        Stage,
        owner="tournament",
        order="number",
        columns="number name format group_count advance wildcards rounds seats legs third_place final_reset "
        f"win_points draw_points loss_points tiebreaks rules draw draw_seed {_ONLINE} {_PAIRING}",
        most_rows=8,
        since_version_3=f"{_ONLINE} {_PAIRING}",
    ),
    Table(
        "groups",
        Group,
        owner="stage__tournament",
        order="stage__number number",
        columns="stage number name uneven_accepted is_settled",
        left_out="stamp",
        most_rows=4096,
    ),
    Table(
        "slots",
        Slot,
        owner=_GROUP_OWNER,
        order=f"{_by_group()} position",
        columns=f"group position source_group source_rank {_PLACE} departure",
        left_out="passed_over",
    ),
    Table(
        "sheets",
        Sheet,
        owner=_MATCH_OWNER,
        order=_BY_MATCH,
        columns="game rules equipment seats needs_winner is_begun is_level scores places tallies ending",
        left_out="version",
        most_rows=40_000,
    ),
    Table(
        "matches",
        Match,
        owner=_GROUP_OWNER,
        order=f"{_by_group()} pk",
        columns="group round number part steps_left status is_annulled awaits_confirmation sheet "
        "was_timed reseated_from is_paired_by_hand for_place",
        left_out="reported_from",
        most_rows=40_000,
        since_version_2="was_timed reseated_from is_paired_by_hand",
        since_version_3="for_place",
    ),
    Table(
        "seats",
        Seat,
        owner=_MATCH_OWNER,
        order=f"{_BY_MATCH} index",
        columns=f"match index slot source_match takes_loser {_PLACE} played_by",
        left_out="passed_over instead_of",
    ),
    Table(
        "entries",
        Entry,
        owner=f"sheet__{_MATCH_OWNER}",
        order=f"{_by_group('sheet__match__')} sheet__match__pk number",
        columns="sheet number uuid kind data replaces author written_at heading",
        since_version_2="heading",
    ),
    Table("sit_outs", SitOut, owner="stage__tournament", order="pk", columns="stage player round", since=3),
    Table("lots", Lot, owner="stage__tournament", order="pk", columns="stage group order method note"),
    Table("adjustments", Adjustment, owner=_GROUP_OWNER, order="pk", columns="group player points reason"),
    Table(
        "schedules",
        Schedule,
        owner="tournament",
        order="pk",
        columns="day starts closes tables is_rolling briefing changeover delay minutes_per_hand",
        most_rows=1,
    ),
    Table(
        "periods",
        Period,
        owner="stage__tournament",
        order="stage__number round",
        columns="stage round minutes break_after",
    ),
    Table("clocks", Clock, owner="schedule__tournament", order="pk", columns="schedule stage round ends_at paused_at"),
    Table("sittings", Sitting, owner=_MATCH_OWNER, order=_BY_MATCH, columns="match table called_at extra_minutes"),
    Table("absences", Absence, owner="player__tournament", order="player__number", columns="player until"),
    Table(
        "signups",
        SignUp,
        owner="tournament",
        order="pk",
        columns="is_open cap closes_at outside_form",
        most_rows=1,
        since_version_3="outside_form",
    ),
    Table(
        "registrations",
        Registration,
        owner="tournament",
        order="pk",
        columns="player name note is_present has_paid",
        left_out="token",
        since_version_3="has_paid",
    ),
    Table(
        "questions",
        Question,
        owner="tournament",
        order="position pk",
        columns="position label kind choices is_required is_public",
        most_rows=MOST_QUESTIONS,
        since=3,
    ),
    Table(
        "answers",
        Answer,
        owner="question__tournament",
        order="registration__pk question__position question__pk",
        columns="registration question text",
        since=3,
    ),
    Table("notices", Notice, owner="tournament", order="pk", columns="text posted_at", most_rows=MOST_NOTICES, since=3),
    Table(
        "help_requests",
        HelpRequest,
        owner="player__tournament",
        order="pk",
        columns="player kind note made_at",
        since=3,
    ),
    Table(
        "history",
        Change,
        owner="tournament",
        order="revision",
        columns="revision made_at author action details match",
    ),
]
EVENT = TABLES[0]

# These belong to an event too, but hold secrets or this database's own addresses.
LEFT_OUT = [Attestation, CalledOff, LiveMatch, PlayerLink, RefereeLink, Removal]
