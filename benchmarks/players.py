"""A full hall in which every player polls their own page while results come in."""

import asyncio
import json
import time
from random import Random

from benchmarks.connection import Connection
from benchmarks.hall import POLL_SECONDS, RESULTS_A_SECOND
from benchmarks.scorers import Referee, Save, Script


class Players:
    def __init__(self, referee: Referee, script: Script, matches: list[int], seconds: int) -> None:
        self.referee, self.script, self.matches, self.seconds = referee, script, matches, seconds
        # In seconds.
        self.polls: list[float] = []
        self.saves: list[float] = []
        self.changed = self.failures = 0

    async def run(self, count: int) -> None:
        results = [await self.referee.result(match) for match in self.matches[: self.seconds * RESULTS_A_SECOND]]
        pages = [await self._issue(number) for number in range(1, count + 1)]
        # Players open their pages as they arrive, and keep them open.
        etags = [(await self.script.connection.get(page)).headers["etag"] for page in pages]
        start = time.perf_counter()
        polling = (self._poll(start, *each, Random(seed)) for seed, each in enumerate(zip(pages, etags, strict=True)))
        await asyncio.gather(self._score(start, results), *polling)

    async def _issue(self, number: int) -> str:
        path = f"/api/v1/tournaments/{self.script.slug}/players/{number}/link"
        answer = await self.script.connection.call("POST", path, self.script.token)
        return f"/p/{json.loads(answer.text)['token']}/"

    async def _poll(self, start: float, page: str, etag: str, random: Random) -> None:
        connection = Connection(self.script.connection.port)
        due = start + random.uniform(0, POLL_SECONDS)
        while due < start + self.seconds:
            await asyncio.sleep(due - time.perf_counter())
            answer = await connection.get(page, etag)
            self.polls.append(answer.seconds)
            self.changed += answer.status == 200
            self.failures += answer.status not in (200, 304)
            etag, due = answer.headers.get("etag", ""), due + POLL_SECONDS
        connection.close()

    async def _score(self, start: float, results: list[Save]) -> None:
        # It has been idle for longer than the server keeps a connection.
        self.referee.connection.close()
        for number, save in enumerate(results):
            await asyncio.sleep(start + number / RESULTS_A_SECOND - time.perf_counter())
            answer = await save()
            self.saves.append(answer.seconds)
            self.failures += not self.referee.is_saved(answer)
