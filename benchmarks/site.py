"""The release and the working tree side by side, over HTTP on loopback. Linux only, from a git checkout.

python -m benchmarks.site [ROW ...] [--seconds 30] [--processor-time]
"""

import argparse
import asyncio
import gc
import resource
import statistics
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.connection import Answer, flood
from benchmarks.hall import LONGEST_SECONDS, Hall
from benchmarks.play import PRACTICE_GAMES, SPECTATORS, TABLES, LiveHall
from benchmarks.players import Players
from benchmarks.scorers import Referee, Save, Script
from benchmarks.servers import ROOT, Server, Tree, bare_django
from benchmarks.table import HEADING, Row

# The events that each row needs. Memory is the peak over whichever other rows were run.
ROWS = {
    "hand": ["small"],
    "result": ["small"],
    "sheet": ["small"],
    "standings": ["small"],
    "groups": ["groups"],
    "swiss": ["swiss"],
    "api": ["groups"],
    "players": ["groups", "swiss"],
    "play": [],
    "practice": [],
    "limits": [],
    "memory": [],
}
FORM, PHONE = partial(Referee, wants_sheet=False), partial(Referee, wants_sheet=True)
WAYS = {"by the form": FORM, "through the API": Script}
# Of the small event's 96 matches, half take hands in three ways, and half take results in two.
MATCHES_FOR_HANDS, HANDS_A_MATCH, MATCHES_FOR_RESULTS = 16, 2, 24
# A full hall takes its matches from the two ends.
API_MATCHES = slice(100, 106)
PLAYERS, PLAYERS_MATCHES = 1024, slice(120, 240)
FLOODS, FLOOD_SECONDS = 3, 2

Scorer = Referee | Script


@dataclass
class Comparison:
    """Every pair is the release's, then the working tree's. They take turns, so that a slow minute slows both."""

    trees: list[Tree]
    servers: list[Server]
    events: dict[str, Any]
    hall_seconds: int
    by_processor: bool
    live_tables: int = TABLES

    async def hand(self) -> AsyncIterator[Row]:
        for way, scorer in WAYS.items():
            times, _ = await self._hands(scorer)
            yield Row(f"a hand in mid-match, 64 players, {way}", "ms", *times, most_ratio=0.4)

    async def result(self) -> AsyncIterator[Row]:
        for way, kind in WAYS.items():
            scorers, times = self._scorers(kind), ([], [])
            for _ in range(MATCHES_FOR_RESULTS):
                match = self.events["small"]["matches"].pop(0)
                for server, scorer, taken in zip(self.servers, scorers, times, strict=True):
                    taken.append((await self._timed(server, scorer, await scorer.result(match)))[0])
            yield Row(f"a result, {way}", "ms", *map(statistics.median, times), most_ratio=0.6)

    async def sheet(self) -> AsyncIterator[Row]:
        times, sizes = await self._hands(PHONE)
        yield Row("a phone's hand with its next sheet", "ms", *times, most_ratio=0.5)
        yield Row("that answer, before gzip", "KB", *sizes, most=15)

    async def standings(self) -> AsyncIterator[Row]:
        with bare_django() as bare:
            targets = [(bare, "/"), *((server, "/t/small/") for server in self.servers)]
            for server, path in targets:
                await flood(server.port, path, 0.2)
            rounds = [[await self._rate(*target) for target in targets] for _ in range(FLOODS)]
        baseline, *rates = map(statistics.median, zip(*rounds, strict=True))
        work = f"standings of 64 players, against a bare Django view's {baseline:,.0f} requests a second"
        yield Row(work, "%", *(100 * rate / baseline for rate in rates), least=40)

    def groups(self) -> AsyncIterator[Row]:
        return self._hall("groups", "full hall, 128 groups")

    def swiss(self) -> AsyncIterator[Row]:
        return self._hall("swiss", "full hall, Swiss")

    async def api(self) -> AsyncIterator[Row]:
        slowest = []
        for server, script in zip(self.servers, self._scorers(Script, "groups"), strict=True):
            saves = [await script.result(match) for match in self.events["groups"]["matches"][API_MATCHES]]
            paths = [f"/api/v1/tournaments/groups/{part}" for part in ("matches", "standings")]
            crowd = asyncio.gather(*(flood(server.port, path, len(saves), connections=8) for path in paths))
            times = []
            for save in saves:
                await asyncio.sleep(0.5)
                times.append(_checked(script, await save()).seconds)
            await crowd
            slowest.append(max(times))
        yield Row("1,024 players, 16 scripts reading without a token: the slowest save", "s", *slowest, most=1)

    async def players(self) -> AsyncIterator[Row]:
        """The release has no such page."""
        server = self.servers[-1]
        for slug, name in {"groups": "128 groups", "swiss": "Swiss"}.items():
            scorers = self._scorers(PHONE, slug)[-1], self._scorers(Script, slug)[-1]
            hall = Players(*scorers, self.events[slug]["matches"][PLAYERS_MATCHES], self.hall_seconds)
            await hall.run(PLAYERS)
            work = f"{PLAYERS:,} players' own pages, {name}"
            polls = f"{len(hall.polls):,} polls, {hall.changed:,} of them changed"
            yield Row(f"{work}: p99 of {polls}", "ms", None, _p99(hall.polls), most=100)
            yield Row(f"{work}: p99 of saves", "ms", None, _p99(hall.saves), most=100)
            yield Row(f"{work}: failed requests", "", None, hall.failures, most=0)
        yield Row("peak memory with players' own pages", "MB", None, server.peak_megabytes(), most=250)

    def practice(self) -> AsyncIterator[Row]:
        return self.play(PRACTICE_GAMES)

    async def play(self, practising: int = 0) -> AsyncIterator[Row]:
        """On a server of its own, so that its memory is its own."""
        tree, tables = Tree(ROOT, self.trees[-1].folder.with_name(f"play-{practising}")), self.live_tables
        token, spectators = tree.make_organiser(), SPECTATORS * tables // TABLES
        with tree.served() as server:
            hall = LiveHall(server.port, token, tables, spectators, self.hall_seconds, practising)
            await hall.set_up()
            before, started = server.processor_seconds(), time.perf_counter()
            await hall.run()
            busy = (server.processor_seconds() - before) / (time.perf_counter() - started)
            name = f"{tables} live tables, {spectators:,} spectators"
            name += f", {hall.practice_moves:,} practice moves" if practising else ""
            yield Row(f"{name}: p99 of {len(hall.moves):,} moves", "ms", None, _p99(hall.moves), most=100)
            yield Row(f"{name}: longest until the opponent sees a move", "s", None, max(hall.delays), most=1.5)
            yield Row(f"{name}: failed requests", "", None, hall.failures, most=0)
            yield Row(f"{name}: of one processor", "%", None, 100 * busy, most=100)
            yield Row(f"{name}: peak memory", "MB", None, server.peak_megabytes(), most=300)

    async def limits(self) -> AsyncIterator[Row]:
        slowest = [max(tree.requests_at_the_limits().values()) for tree in self.trees]
        yield Row("the slowest request of `benchmarks.limits`", "s", *slowest, most=1)

    async def memory(self) -> AsyncIterator[Row]:
        yield Row("peak memory of `serve` and its worker", "MB", *map(Server.peak_megabytes, self.servers), most=250)

    def _scorers(self, kind: Callable[..., Scorer], slug: str = "small") -> list[Scorer]:
        return [kind(server.port, slug, self.events[slug]) for server in self.servers]

    async def _hands(self, kind: Callable[..., Scorer]) -> tuple[list[float], list[float]]:
        """The median times, and the largest answers in KB."""
        scorers, times, sizes = self._scorers(kind), ([], []), ([], [])
        for _ in range(MATCHES_FOR_HANDS):
            match = self.events["small"]["matches"].pop()
            for server, scorer, taken, sent in zip(self.servers, scorers, times, sizes, strict=True):
                await self._timed(server, scorer, await scorer.dealer(match))
                for _ in range(HANDS_A_MATCH):
                    milliseconds, answer = await self._timed(server, scorer, await scorer.hand(match))
                    taken.append(milliseconds)
                    sent.append(len(answer.text.encode()) / 1000)
        return list(map(statistics.median, times)), list(map(max, sizes))

    async def _timed(self, server: Server, scorer: Scorer, save: Save) -> tuple[float, Answer]:
        start = self._clock(server)
        answer = await save()
        return (self._clock(server) - start) * 1000, _checked(scorer, answer)

    async def _rate(self, server: Server, path: str) -> float:
        start = self._clock(server)
        return await flood(server.port, path, FLOOD_SECONDS) / (self._clock(server) - start)

    def _clock(self, server: Server) -> float:
        return server.processor_seconds() if self.by_processor else time.perf_counter()

    async def _hall(self, slug: str, name: str) -> AsyncIterator[Row]:
        halls = [Hall(each, self.events[slug]["matches"], self.hall_seconds) for each in self._scorers(PHONE, slug)]
        for hall in halls:
            await hall.run()
        yield Row(f"{name}: p99 of saves with the next sheet", "ms", *(_p99(hall.saves) for hall in halls), most=75)
        yield Row(f"{name}: p99 of reads", "ms", *(_p99(hall.reads) for hall in halls), most=50)
        yield Row(f"{name}: longest until a result shows", "s", *(max(hall.delays) for hall in halls), most=1)
        yield Row(f"{name}: failed requests", "", *(hall.failures for hall in halls), most=0)


def _checked(scorer: Scorer, answer: Answer) -> Answer:
    if not scorer.is_saved(answer):
        raise RuntimeError(f"A save was answered with {answer.status}: {answer.text[:2000]}")
    return answer


def _p99(seconds: list[float]) -> float:
    return statistics.quantiles(seconds, n=100, method="inclusive")[-1] * 1000


async def report(comparison: Comparison, rows: list[str]) -> None:
    print(HEADING, flush=True)
    # This process's own pauses would be timed as the server's.
    gc.disable()
    for name in rows:
        gc.collect()
        async for row in getattr(comparison, name)():
            print(row, flush=True)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; all by default")
    parser.add_argument("--seconds", type=int, default=LONGEST_SECONDS, help="how long each full hall lasts")
    parser.add_argument("--processor-time", action="store_true", help="for the first four rows, on a busy machine")
    parser.add_argument("--tables", type=int, default=TABLES, help="how many are live in `play`")
    options = parser.parse_args()
    if not 1 <= options.tables <= TABLES:
        parser.error(f"--tables must be from 1 to {TABLES}.")
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"there is no row called {min(unknown)}. Choose from {', '.join(ROWS)}.")
    if not 1 <= options.seconds <= LONGEST_SECONDS:
        parser.error(f"--seconds must be from 1 to {LONGEST_SECONDS}.")
    return options


def main() -> None:
    options = read_options()
    rows = [name for name in ROWS if name in options.rows or not options.rows]
    # A connection for each viewer is past many systems' default.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        release, ours = trees = [Tree.released(Path(folder)), Tree(ROOT, Path(folder) / "ours")]
        events, servers = {}, []
        if set(rows) - {"play", "practice"}:
            events = release.make_events(sorted({slug for name in rows for slug in ROWS[name]}))
            ours.copy_events(release)
            servers = [running.enter_context(tree.served()) for tree in trees]
        comparison = Comparison(trees, servers, events, options.seconds, options.processor_time, options.tables)
        asyncio.run(report(comparison, rows))


if __name__ == "__main__":
    main()
