"""Playing a programme many times over, with match lengths drawn at random."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count, groupby
from math import ceil
from operator import add, attrgetter
from random import Random
from statistics import NormalDist, fmean

from tournament.planning.lengths import Length
from tournament.planning.programme import Job, Programme
from tournament.planning.scheduler import Round, break_between, call, last_open_round
from tournament.planning.stretch import Run, Stretch, Task

RUNS = 2000
# Matches to play out for one stretch of the event. A long stretch gets fewer runs, and varies less.
EFFORT = 10_000
FEWEST_RUNS = 4
# With more matches than this, a rolling event is planned round by round: much quicker, and on the safe side.
MOST_ROLLING = 2100
# With fewer runs than this, a bell curve through them says more about the tail than they do.
SMOOTH_BELOW = 100
# The chance at which an event is said to fit.
SAFE = 0.9

_PLAYERS, _AFTER, _GIVES = attrgetter("players"), attrgetter("after"), attrgetter("gives")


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


def estimate(programme: Programme, effort: int = EFFORT) -> Estimate:
    """The same programme always gives the same estimate."""
    hall, random = programme.hall, Random(0)
    runs, fewest_runs = min(RUNS, effort // 5), ceil(FEWEST_RUNS * effort / EFFORT)
    finishes, previous = [0.0] * runs, None
    usual = {stage.number: programme.length(stage) for stage in programme.stages}
    for rounds, jobs in _stretches(programme):
        pause = hall.changeover + break_between(previous, min(rounds), hall.breaks) if previous else programme.wait
        starts = fmean(finishes) + pause
        stretch_runs = min(RUNS, max(fewest_runs, effort // len(jobs)))
        lengths = random.choices(_lengths(_stretch(programme, jobs, usual, starts), stretch_runs), k=runs)
        finishes = [total + pause for total in map(add, finishes, lengths)]
        previous = max(rounds)
    return Estimate(sorted(finishes))


def _stretches(programme: Programme) -> Iterator[tuple[list[Round], list[Job]]]:
    """The rounds of each, and its jobs in order of play."""
    hall = programme.hall
    is_rolling = hall.is_rolling and len(programme.jobs) <= MOST_ROLLING
    ends = {each: last_open_round(each, is_rolling, hall.breaks) for each in programme.rounds}
    jobs = defaultdict(list)
    for job in programme.jobs:
        jobs[ends[job.round]].append(job)
    return ((list(rounds), jobs[end]) for end, rounds in groupby(ends, ends.__getitem__))


def _stretch(programme: Programme, jobs: list[Job], usual: Mapping[int, Length], starts: float) -> Stretch:
    """`usual` is each stage's length of a match."""
    number: dict[Hashable, int] = defaultdict(count().__next__)
    awaited = set(chain.from_iterable(map(_AFTER, jobs))).intersection(chain.from_iterable(map(_GIVES, jobs)))
    online = {stage.number for stage in programme.stages if stage.is_online}
    needs_tables = not online or any(job.round[0] not in online for job in jobs)
    tables = min((needs_tables and programme.hall.tables) or len(jobs), len(jobs))
    everyone = list(chain.from_iterable(map(_PLAYERS, jobs)))
    is_anyone_away = any(back > starts for back in programme.away.values())
    if not awaited and not is_anyone_away and len(set(everyone)) == len(everyone):
        return _plain_round(
            tuple([job.length or usual[job.round[0]] for job in jobs]), tables, programme.hall.changeover
        )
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
    return Stretch(tasks, tables, programme.hall.changeover, tuple(sorted(away)))


@lru_cache(maxsize=64)
def _plain_round(lengths: tuple[Length, ...], tables: int, changeover: float) -> Stretch:
    """Its matches wait for nothing but a table, so it does not matter who plays them, and most rounds are alike."""
    return Stretch(
        tuple(Task(order, (order,), (), (), each) for order, each in enumerate(lengths)), tables, changeover, ()
    )


@lru_cache(maxsize=256)
def _lengths(stretch: Stretch, runs: int) -> list[float]:
    if _all_start_at_once(stretch):
        return _slowest(Counter(task.length for task in stretch.tasks))
    random = Random(1)
    lengths = [Run(stretch, random).minutes() for _ in range(runs)]
    if runs >= SMOOTH_BELOW or min(lengths) == max(lengths):
        return lengths
    bell = NormalDist.from_samples(lengths)
    return [bell.inv_cdf((run + 0.5) / RUNS) for run in range(RUNS)]


def _all_start_at_once(stretch: Stretch) -> bool:
    tasks = stretch.tasks
    is_held_up = stretch.away or any(task.after for task in tasks)
    return not is_held_up and len(list(call(tasks, stretch.tables, set()))) == len(tasks)


def _slowest(matches: Counter[Length]) -> list[float]:
    """The slowest of n like matches is one draw, at the nth root of a random share."""
    kinds = zip(matches.items(), _shuffled_shares(len(matches)), strict=True)
    draws = [[length.at(share ** (1 / n)) for share in shares] for (length, n), shares in kinds]
    return draws[0] if len(draws) == 1 else [max(run) for run in zip(*draws, strict=True)]


@lru_cache(maxsize=8)
def _shuffled_shares(times: int) -> list[list[float]]:
    random, shares = Random(1), [(run + 0.5) / RUNS for run in range(RUNS)]
    return [random.sample(shares, RUNS) for _ in range(times)]
