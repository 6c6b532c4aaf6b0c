"""`serve` under a full hall's load, over HTTP on loopback: `python -m benchmarks.site`. Linux only."""

import asyncio
import itertools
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
# Longer, and the Swiss would run out of top tables.
SECONDS = 30
# It reads the clock and nothing else, behind the same middleware as every page.
BARE_VIEW = "/now/"


class Referee:
    def __init__(self, port: int, slug: str, event: dict[str, Any]) -> None:
        self.connection, self.slug, self.link = Connection(port), slug, event["link"]
        self.matches = event["matches"]
        # A phone's script has the next sheet rendered into the answer. A plain form is answered with a redirect.
        self.wants_sheet = False
        self.record_margins = itertools.count(1000, 250)

    async def join(self) -> "Referee":
        await self.connection.get(self.link)
        await self.connection.get(f"/referee/{self.slug}/name/")
        await self.connection.post(f"/referee/{self.slug}/name/", name="Ref")
        return self

    async def open_sheets(self) -> None:
        """A phone has had a sheet open since its match began. Only the saves come at once."""
        for match, _ in self.matches:
            await self.connection.get(f"/referee/{self.slug}/matches/{match}/")

    async def save(self, match: int, kind: str, follows: str, **fields: object) -> tuple[Answer, str]:
        entry = str(uuid4())
        path = f"/referee/{self.slug}/matches/{match}/new/{kind}/"
        extra = "X-Outbox: 1\r\n" if self.wants_sheet else ""
        return await self.connection.post(path, extra, entry_id=entry, follows=follows, **fields), entry


def is_saved(answer: Answer) -> bool:
    return answer.status == 302 or "x-entry-saved" in answer.headers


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
    for _ in range(20):
        match, version = referee.matches.pop()
        _, version = await referee.save(match, "dealer", version, seat=0)
        hand, version = await referee.save(match, "hand", version, winner=0, yaku="sword")
        total, _ = await referee.save(match, "totals", version, score_0=5, score_1=0)
        assert is_saved(hand)
        assert is_saved(total)
        hands.append(hand.seconds)
        totals.append(total.seconds)
    return f"a hand {statistics.median(hands) * 1000:.1f} ms, a result {statistics.median(totals) * 1000:.1f} ms"


class Hall:
    """Viewers poll the standings while results come in. One more viewer looks out for each result."""

    def __init__(self, port: int, referee: Referee) -> None:
        self.port, self.referee, self.page = port, referee, f"/t/{referee.slug}/"
        self.end = 0.0
        self.reads: list[Answer] = []
        self.saves: list[Answer] = []
        self.delays: list[float] = []

    async def run(self) -> str:
        if self.referee.wants_sheet:
            await self.referee.open_sheets()
        await Connection(self.port).get(self.page)
        self.end = time.perf_counter() + SECONDS
        await asyncio.gather(self._score(), *(self._view(Random(seed)) for seed in range(VIEWERS)))
        errors = sum(each.status not in (200, 304) for each in self.reads)
        errors += sum(not is_saved(each) for each in self.saves)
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
            margin = next(self.referee.record_margins) if is_watched else 5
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


async def measure(port: int, events: dict[str, Any]) -> None:
    referees = {slug: await Referee(port, slug, event).join() for slug, event in events.items()}
    bare, standings = await requests_a_second(port, BARE_VIEW), await requests_a_second(port, "/t/small/")
    print(f"Standings, small: {standings:.0f} a second, {standings / bare:.0%} of a bare view's {bare:.0f}")
    for wants_sheet in (False, True):
        print("Saves answered with the next sheet" if wants_sheet else "Saves alone")
        for slug, referee in referees.items():
            referee.wants_sheet = wants_sheet
            print(f"  Idle, {slug}: {await save_times(referee)}")
        for slug in ("groups", "swiss"):
            print(f"  Full hall, {slug}: {await Hall(port, referees[slug]).run()}")


def main() -> None:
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
            asyncio.run(measure(site.port, events))
            print(f"Peak memory: {peak_megabytes(site.process.pid):.0f} MB")


if __name__ == "__main__":
    main()
