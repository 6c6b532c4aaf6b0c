"""Playing a programme many times over, with match lengths drawn at random."""

from bisect import bisect, insort
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count, groupby
from operator import add
from random import Random
from statistics import NormalDist, median
from typing import NamedTuple

from tournament.planning.lengths import Length
from tournament.planning.programme import Job, Programme
from tournament.planning.scheduler import break_between, call, last_open_round

RUNS = 2000
# Matches to play out for one stretch of the event. A long stretch gets fewer runs, and varies less.
EFFORT = 10_000
FEWEST_RUNS = 8
# With fewer runs than this, a bell curve through them says more about the tail than they do.
SMOOTH_BELOW = 100
# The chance at which an event is said to fit.
SAFE = 0.9


@dataclass(frozen=True)
class Estimate:
    # The minute of the finish in each run, earliest first.
    finishes: Sequence[float]

    @property
    def median(self) -> float:
        return self.at(0.5)

    @property
    def p90(self) -> float:
        return self.at(SAFE)

    def at(self, share: float) -> float:
        return self.finishes[round(share * (len(self.finishes) - 1))]

    def chance(self, minutes: float) -> float:
        # Sums of fractions of a minute are not exact.
        return bisect(self.finishes, minutes + 1e-6) / len(self.finishes)


class Task(NamedTuple):
    """A job with its names replaced by numbers, so that two rounds of the same shape are equal."""

    order: int
    players: tuple[int, ...]
    after: tuple[int, ...]
    gives: tuple[int, ...]
    length: Length


class Stretch(NamedTuple):
    """Matches that are all over before any later one starts: a round, or a rolling event up to its next break."""

    tasks: tuple[Task, ...]
    tables: int
    changeover: float
    # The minute at which each absent player is back.
    away: tuple[tuple[float, int], ...]


def estimate(programme: Programme, effort: int = EFFORT) -> Estimate:
    """The same programme always gives the same estimate."""
    hall, random = programme.hall, Random(0)
    finishes, previous = [0.0] * RUNS, None
    for jobs in _stretches(programme):
        rounds = [job.round for job in jobs]
        pause = hall.changeover + break_between(previous, min(rounds), hall.breaks) if previous else programme.wait
        starts = median(finishes) + pause
        lengths = random.choices(_lengths(_stretch(programme, jobs, starts), effort), k=RUNS)
        finishes = [total + pause for total in map(add, finishes, lengths)]
        previous = max(rounds)
    return Estimate(sorted(finishes))


def _stretches(programme: Programme) -> Iterator[list[Job]]:
    hall = programme.hall
    ends = {each: last_open_round(each, hall.is_rolling, hall.breaks) for each in programme.rounds}
    in_order = sorted(programme.jobs, key=lambda job: ends[job.round])
    return (list(jobs) for _, jobs in groupby(in_order, lambda job: ends[job.round]))


def _stretch(programme: Programme, jobs: list[Job], starts: float) -> Stretch:
    usual = {stage.number: programme.length(stage) for stage in programme.stages}
    number: dict[Hashable, int] = defaultdict(count().__next__)
    awaited = {tag for job in jobs for tag in job.after} & {tag for job in jobs for tag in job.gives}
    tasks = tuple(
        Task(
            order,
            tuple([number[player] for player in job.players]),
            tuple([number[tag] for tag in dict.fromkeys(job.after) if tag in awaited]),
            tuple([number[tag] for tag in job.gives if tag in awaited]),
            job.length or usual[job.round[0]],
        )
        for order, job in enumerate(jobs)
    )
    away = [(back - starts, number[who]) for who, back in programme.away.items() if back > starts and who in number]
    tables = min(programme.hall.tables or len(tasks), len(tasks))
    return Stretch(tasks, tables, programme.hall.changeover, tuple(sorted(away)))


@lru_cache(maxsize=64)
def _lengths(stretch: Stretch, effort: int) -> list[float]:
    random = Random(1)
    if _all_start_at_once(stretch):
        return _slowest(Counter(task.length for task in stretch.tasks), random)
    runs = min(RUNS, max(FEWEST_RUNS, effort // len(stretch.tasks)))
    lengths = [play_out(stretch, random) for _ in range(runs)]
    if runs >= SMOOTH_BELOW or min(lengths) == max(lengths):
        return lengths
    bell = NormalDist.from_samples(lengths)
    return [bell.inv_cdf((run + 0.5) / RUNS) for run in range(RUNS)]


def _all_start_at_once(stretch: Stretch) -> bool:
    tasks = stretch.tasks
    is_held_up = stretch.away or any(task.after for task in tasks)
    return not is_held_up and len(list(call(tasks, stretch.tables, set()))) == len(tasks)


def _slowest(matches: Counter[Length], random: Random) -> list[float]:
    """The slowest of n like matches is one draw, at the nth root of a random share."""
    shares = [(run + 0.5) / RUNS for run in range(RUNS)]
    draws = [[length.at(share ** (1 / n)) for share in random.sample(shares, RUNS)] for length, n in matches.items()]
    return [max(run) for run in zip(*draws, strict=True)]


def play_out(stretch: Stretch, random: Random) -> float:
    """One run: call matches to tables, skip to the next one's end, and call again."""
    unfinished = Counter(tag for task in stretch.tasks for tag in task.gives)
    ready, waiting = [], defaultdict(list)
    for task in stretch.tasks:
        for tag in task.after:
            waiting[tag].append(task)
        if not task.after:
            ready.append(task)
    busy: set[Hashable] = {player for _, player in stretch.away}
    # A match ending is its order. A player coming back is below zero.
    events = [(back, ~player) for back, player in stretch.away]
    now, free_tables = 0.0, stretch.tables
    while True:
        for task in list(call(ready, free_tables, busy)):
            del ready[bisect(ready, (task.order,))]
            free_tables -= 1
            heappush(events, (now + task.length.at(random.random()) + stretch.changeover, task.order))
        if not events:
            return now - stretch.changeover
        now, event = heappop(events)
        if event < 0:
            busy.remove(~event)
            continue
        free_tables += 1
        busy.difference_update(stretch.tasks[event].players)
        for tag in stretch.tasks[event].gives:
            unfinished[tag] -= 1
            for task in () if unfinished[tag] else waiting[tag]:
                if not any(unfinished[each] for each in task.after):
                    insort(ready, task)
