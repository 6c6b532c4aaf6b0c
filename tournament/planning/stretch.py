"""One run through one stretch of an event: call matches to tables, skip to the next one's end, and call again."""

from bisect import bisect, insort
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from heapq import heappop, heappush
from random import Random
from typing import NamedTuple

from tournament.planning.lengths import Length
from tournament.planning.scheduler import call

# Holds the queue of the matches whose players are not known yet.
NOBODY = -1
# With so few players idle, their own queues are shorter than everyone's.
FEW_IDLE = 6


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


class Run:
    def __init__(self, stretch: Stretch, random: Random) -> None:
        self.stretch, self.random = stretch, random
        self.now, self.free_tables = 0.0, stretch.tables
        self.players = {player for task in stretch.tasks for player in task.players}
        self.busy: set[Hashable] = {player for _, player in stretch.away}
        # Each is a minute and what happens then: a task's order for its end, or a player's inverse for their return.
        self.events = [(back, ~player) for back, player in stretch.away]
        self.unfinished = Counter(tag for task in stretch.tasks for tag in task.gives)
        self.waiting: dict[int, list[Task]] = defaultdict(list)
        self.ready: list[Task] = []
        self.ready_for: dict[int, list[Task]] = defaultdict(list)
        for task in stretch.tasks:
            for tag in task.after:
                self.waiting[tag].append(task)
            if not task.after:
                self._queue(task)

    def minutes(self) -> float:
        self._call(self.ready)
        while self.events:
            self.now, event = heappop(self.events)
            had_spare_table = self.free_tables > 0
            players, released = self._end(self.stretch.tasks[event]) if event >= 0 else ((~event,), [])
            self.busy.difference_update(players)
            # If a table stood empty, nothing could start before, so only what this has freed can start now.
            self._call(self._freed(players, released) if had_spare_table else self._startable())
        return self.now - self.stretch.changeover

    def _startable(self) -> list[Task]:
        if len(self.players) - len(self.busy) > FEW_IDLE:
            return self.ready
        return self._freed(self.players - self.busy, self.ready_for[NOBODY])

    def _freed(self, players: Iterable[int], released: list[Task]) -> list[Task]:
        theirs = [task for player in players for task in self.ready_for[player] if self.busy.isdisjoint(task.players)]
        return sorted({*released, *theirs})

    def _call(self, candidates: Iterable[Task]) -> None:
        for task in list(call(candidates, self.free_tables, self.busy)):
            for queue in (self.ready, *(self.ready_for[player] for player in task.players or (NOBODY,))):
                del queue[bisect(queue, (task.order,))]
            self.free_tables -= 1
            minutes = task.length.at(self.random.random()) + self.stretch.changeover
            heappush(self.events, (self.now + minutes, task.order))

    def _end(self, task: Task) -> tuple[tuple[int, ...], list[Task]]:
        """Returns its players, and the tasks that were waiting for nothing else."""
        self.free_tables += 1
        released = []
        for tag in task.gives:
            self.unfinished[tag] -= 1
            if not self.unfinished[tag]:
                released += [each for each in self.waiting[tag] if not any(map(self.unfinished.get, each.after))]
        for each in released:
            self._queue(each)
        return task.players, released

    def _queue(self, task: Task) -> None:
        insort(self.ready, task)
        for player in task.players or (NOBODY,):
            insort(self.ready_for[player], task)
