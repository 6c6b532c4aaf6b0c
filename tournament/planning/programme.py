"""What is left to play, and the hall to play it in."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import NamedTuple

from games.contract import Data
from games.pace import pace_for
from games.registry import GAMES
from tournament.formats import FORMATS
from tournament.formats.fixtures import Options
from tournament.planning.lengths import Length, length_of
from tournament.planning.scheduler import Round

Tags = tuple[Hashable, ...]


class Job(NamedTuple):
    """A match to be played."""

    round: Round
    # Whoever could also be wanted at another table.
    players: Tags
    # It waits until every job that `gives` one of these has ended: an earlier match, or a whole group.
    after: Tags
    gives: Tags
    # Set once its round has begun, after which no change of rules reaches it.
    length: Length | None = None


@dataclass(frozen=True)
class StagePlan:
    number: int
    format: str
    rules: Data
    groups: int = 1
    advance: int = 1
    wildcards: int = 0
    options: Options = field(default_factory=Options)
    # The latest round in which anybody has played.
    round_begun: int = 0
    is_drawn_by_hand: bool = False
    name: str = ""
    # Its players are those who did not go through from the stage before.
    is_consolation: bool = False
    # Played on the site: at a pace of its own, and with no need of a table.
    is_online: bool = False
    # Each round has a deadline so many days away. With 0, it is played at once.
    days_per_round: int = 0


@dataclass(frozen=True)
class Hall:
    minutes_per_hand: float
    changeover: float
    tables: int | None = None
    is_rolling: bool = False
    # Minutes, by the round that they follow.
    breaks: Mapping[Round, float] = field(default_factory=dict)
    minutes_per_online_hand: float | None = None

    def pace(self, is_online: bool) -> float:
        return (is_online and self.minutes_per_online_hand) or self.minutes_per_hand


@dataclass(frozen=True)
class Programme:
    """Times are minutes from one moment: the start of the event, or now."""

    game: str
    players: int
    stages: tuple[StagePlan, ...]
    # In order of play.
    jobs: tuple[Job, ...]
    hall: Hall
    # Until play can start, such as for the briefing.
    wait: float = 0
    # When each absent player is back.
    away: Mapping[Hashable, float] = field(default_factory=dict)
    # Its players have yet to sign up and be drawn.
    is_expected: bool = False
    # People may be playing, so the groups cannot be drawn again.
    has_started: bool = False

    @cached_property
    def rounds(self) -> list[Round]:
        return sorted({job.round for job in self.jobs})

    @property
    def days(self) -> int:
        """How long the rounds that have deadlines could take, if each ran to its own."""
        days = {stage.number: stage.days_per_round for stage in self.stages}
        return sum(days[stage] for stage, _round in self.rounds)

    def up_to_deadlines(self) -> "Programme":
        """If rounds with deadlines come later, only the matches before them: those are what must fit the hall."""
        waits = {stage.number for stage in self.stages if stage.days_per_round}
        first = min((stage for stage, _round in self.rounds if stage in waits), default=0)
        sooner = tuple(job for job in self.jobs if job.round[0] < first)
        return replace(self, jobs=sooner) if sooner else self

    def length(self, stage: StagePlan) -> Length:
        """Of a whole match by the stage's present rules."""
        seats = stage.options.seats if FORMATS[stage.format].has_tables else 2
        hands = pace_for(self.game).hands_left(GAMES[self.game].start(stage.rules, seats, False, {}))
        return length_of(hands, self.hall.pace(stage.is_online), time_limit(self.game, stage.rules))

    def with_hall(self, **changes: object) -> "Programme":
        return replace(self, hall=replace(self.hall, **changes))  # type: ignore[arg-type]


def time_limit(game: str, rules: Data) -> float:
    limit: float = rules.get(pace_for(game).limit_rule or "") or inf
    return limit


def without_byes(jobs: Iterable[tuple[Job, bool]]) -> Iterator[Job]:
    """Takes each job with whether it is a bye. Whatever waited for a bye waits for what the bye waited for."""
    instead: dict[Hashable, Tags] = {}
    for job, is_bye in jobs:
        if not job.after and not is_bye:
            yield job
            continue
        after = tuple(tag for each in job.after for tag in instead.get(each, (each,)))
        if is_bye:
            instead[job.gives[0]] = after
        else:
            yield job._replace(after=after)
