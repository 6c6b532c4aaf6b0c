"""A full hall: viewers poll the standings while results come in. One more viewer looks out for every eighth result."""

import asyncio
import re
import time
from random import Random

from benchmarks.connection import Connection
from benchmarks.scorers import Referee, Save

VIEWERS = 1000
POLL_SECONDS = 5
RESULTS_A_SECOND = 4
# Longer, and the Swiss would run out of top tables.
LONGEST_SECONDS = 30
GIVE_UP_SECONDS = 10


class Hall:
    def __init__(self, referee: Referee, matches: list[int], seconds: int) -> None:
        self.referee, self.matches, self.seconds = referee, list(matches), seconds
        self.port, self.page = referee.connection.port, f"/t/{referee.slug}/"
        # In seconds.
        self.reads: list[float] = []
        self.saves: list[float] = []
        self.delays: list[float] = []
        self.failures = 0

    async def run(self) -> None:
        # A phone has had its sheet open since the match began. Only the saves come at once.
        results = [await self._prepare(number) for number in range(self.seconds * RESULTS_A_SECOND)]
        await (first := Connection(self.port)).get(self.page)
        first.close()
        start = time.perf_counter()
        await asyncio.gather(self._score(start, results), *(self._view(start, Random(seed)) for seed in range(VIEWERS)))

    async def _prepare(self, number: int) -> tuple[Save, int | None]:
        """A result to be looked out for is a record margin at a top table, so that it is new to the first page."""
        if number % 8:
            return await self.referee.result(self.matches.pop()), None
        margin = 1000 + 250 * (number // 8)
        return await self.referee.result(self.matches.pop(0), margin), margin

    async def _view(self, start: float, random: Random) -> None:
        connection, etag = Connection(self.port), ""
        due = start + random.uniform(0, POLL_SECONDS)
        while due < start + self.seconds:
            await asyncio.sleep(due - time.perf_counter())
            answer = await connection.get(self.page, etag)
            self.reads.append(answer.seconds)
            self.failures += answer.status not in (200, 304)
            etag, due = answer.headers.get("etag", ""), due + POLL_SECONDS
        connection.close()

    async def _score(self, start: float, results: list[tuple[Save, int | None]]) -> None:
        watching = []
        for number, (save, margin) in enumerate(results):
            await asyncio.sleep(start + number / RESULTS_A_SECOND - time.perf_counter())
            answer = await save()
            self.saves.append(answer.seconds)
            self.failures += not self.referee.is_saved(answer)
            if margin:
                watching.append(asyncio.create_task(self._watch(margin)))
        await asyncio.gather(*watching)

    async def _watch(self, margin: int) -> None:
        connection, saved, etag = Connection(self.port), time.perf_counter(), ""
        while time.perf_counter() < saved + GIVE_UP_SECONDS:
            answer = await connection.get(self.page, etag)
            etag = answer.headers.get("etag", "")
            # A player's total may add up to 200 earlier points to it.
            if any(margin <= int(shown) < margin + 200 for shown in re.findall(r">(\d{4})<", answer.text)):
                break
            await asyncio.sleep(0.1)
        self.delays.append(time.perf_counter() - saved)
        connection.close()
