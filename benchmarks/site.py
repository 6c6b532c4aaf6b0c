"""`serve` under a full hall's load, over HTTP on loopback: `python -m benchmarks.site [SECONDS]`. Linux only."""

import asyncio
import json
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any
from uuid import uuid4

from benchmarks.connection import Answer, Connection
from tests.serving import ROOT, manage, serving

VIEWERS = 1000
POLL_SECONDS = 5
RESULTS_A_SECOND = 4
# It reads the clock and nothing else, behind the same middleware as every page.
BARE_VIEW = "/now/"


class Referee:
    def __init__(self, port: int, slug: str, event: dict[str, Any]) -> None:
        self.connection, self.slug, self.link = Connection(port), slug, event["link"]
        self.matches = event["matches"]

    async def join(self) -> "Referee":
        await self.connection.get(self.link)
        await self.connection.get(f"/referee/{self.slug}/name/")
        await self.connection.post(f"/referee/{self.slug}/name/", name="Ref")
        return self

    async def save(self, match: int, kind: str, follows: str, **fields: object) -> tuple[Answer, str]:
        entry = str(uuid4())
        path = f"/referee/{self.slug}/matches/{match}/new/{kind}/"
        return await self.connection.post(path, entry_id=entry, follows=follows, **fields), entry


async def requests_a_second(port: int, path: str, seconds: float = 3) -> float:
    async def ask_until(end: float) -> int:
        connection, count = Connection(port), 0
        while time.perf_counter() < end:
            count += (await connection.get(path)).status == 200
        connection.close()
        return count

    await Connection(port).get(path)
    end = time.perf_counter() + seconds
    return sum(await asyncio.gather(*(ask_until(end) for _ in range(16)))) / seconds


async def save_times(referee: Referee) -> str:
    hands, totals = [], []
    for _ in range(30):
        match, version = referee.matches.pop()
        _, version = await referee.save(match, "dealer", version, seat=0)
        hand, version = await referee.save(match, "hand", version, winner=0, yaku="sword")
        total, _ = await referee.save(match, "totals", version, score_0=5, score_1=0)
        assert hand.status == total.status == 302
        hands.append(hand.seconds)
        totals.append(total.seconds)
    return f"a hand {statistics.median(hands) * 1000:.1f} ms, a result {statistics.median(totals) * 1000:.1f} ms"


class Hall:
    """Viewers poll the standings while results come in. One more viewer looks out for each result."""

    def __init__(self, port: int, referee: Referee, seconds: float) -> None:
        self.port, self.referee, self.page = port, referee, f"/t/{referee.slug}/"
        self.seconds, self.end = seconds, 0.0
        self.reads: list[Answer] = []
        self.saves: list[Answer] = []
        self.delays: list[float] = []

    async def run(self) -> str:
        await Connection(self.port).get(self.page)
        self.end = time.perf_counter() + self.seconds
        await asyncio.gather(self._score(), *(self._view(Random(seed)) for seed in range(VIEWERS)))
        errors = sum(each.status not in (200, 304) for each in self.reads) + sum(s.status != 302 for s in self.saves)
        return (
            f"{len(self.reads)} reads, p99 {_p99(self.reads):.0f} ms; {len(self.saves)} saves, p99 "
            f"{_p99(self.saves):.0f} ms; {errors} errors; on the page within {max(self.delays):.2f} s"
        )

    async def _view(self, random: Random) -> None:
        connection, etag = Connection(self.port), ""
        due = time.perf_counter() + random.uniform(0, POLL_SECONDS)
        while due < self.end:
            await asyncio.sleep(due - time.perf_counter())
            answer = await connection.get(self.page, etag)
            self.reads.append(Answer(answer.status, {}, b"", answer.seconds))
            etag, due = answer.headers.get("etag", ""), due + POLL_SECONDS
        connection.close()

    async def _score(self) -> None:
        due, watching = time.perf_counter(), []
        while due < self.end:
            await asyncio.sleep(due - time.perf_counter())
            # Every eighth is a record margin at a top table, so that it is new to the first page.
            is_watched = len(self.saves) % 8 == 0
            match, version = self.referee.matches.pop(0 if is_watched else -1)
            margin = 2000 + 30 * len(self.saves) if is_watched else 5
            answer, _ = await self.referee.save(match, "totals", version, score_0=margin, score_1=0)
            self.saves.append(answer)
            if is_watched:
                watching.append(asyncio.create_task(self._watch(margin)))
            due += 1 / RESULTS_A_SECOND
        await asyncio.gather(*watching)

    async def _watch(self, margin: int) -> None:
        connection, saved, etag = Connection(self.port), time.perf_counter(), ""
        while time.perf_counter() < saved + 10:
            answer = await connection.get(self.page, etag)
            etag = answer.headers["etag"]
            # A player's total may add up to 200 earlier points to it.
            if any(margin <= int(shown) < margin + 200 for shown in re.findall(r">(\d{4})<", answer.text)):
                break
            await asyncio.sleep(0.1)
        self.delays.append(time.perf_counter() - saved)


def _p99(answers: list[Answer]) -> float:
    return statistics.quantiles([each.seconds for each in answers], n=100, method="inclusive")[-1] * 1000


def peak_megabytes(pid: int) -> float:
    """The server and its workers added up, so that pages they share count twice."""
    children = [child for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()]
    peaks = [re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{each}/status").read_text())[0] for each in [pid, *children]]
    return sum(map(int, peaks)) / 1024


async def measure(port: int, events: dict[str, Any], seconds: float) -> None:
    referees = {slug: await Referee(port, slug, event).join() for slug, event in events.items()}
    for slug, referee in referees.items():
        print(f"Saving, {slug}: {await save_times(referee)}")
    bare, standings = await requests_a_second(port, BARE_VIEW), await requests_a_second(port, "/t/small/")
    print(f"Standings, small: {standings:.0f} a second, {standings / bare:.0%} of a bare view's {bare:.0f}")
    for slug in ("groups", "swiss"):
        print(f"Full hall, {slug}: {await Hall(port, referees[slug], seconds).run()}")


def main(seconds: float) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        manage(folder, "migrate")
        made = manage(folder, "shell", "-v0", "-c", "from benchmarks.fields import main; main()", PYTHONPATH=str(ROOT))
        events = json.loads(made.stdout or sys.exit(made.stderr))
        for slug, event in events.items():
            print(f"Making {slug}:", ", ".join(f"{what} {took:.2f} s" for what, took in event["seconds"].items()))
        started = time.perf_counter()
        with serving(folder) as site:
            site.get("/")
            print(f"Start to first page: {time.perf_counter() - started:.2f} s")
            asyncio.run(measure(site.port, events, seconds))
            print(f"Peak memory: {peak_megabytes(site.process.pid):.0f} MB")


if __name__ == "__main__":
    main(min(float(sys.argv[1]), 60) if len(sys.argv) > 1 else 30)
