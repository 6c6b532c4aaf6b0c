"""Live tables, polled as the browser's table polls them, with spectators spread over them."""

import asyncio
import json
import time
from dataclasses import dataclass, field
from random import Random
from typing import Any
from uuid import uuid4

from benchmarks.connection import Answer, Connection

TABLES, SPECTATORS = 100, 1000
MOVE_SECONDS, SEAT_POLL_SECONDS, SPECTATOR_POLL_SECONDS = 3, 1, 2
# Tables get a head start of up to so many moves, so that hands end at their usual rate.
HEAD_START = 40
GIVE_UP_SECONDS = 10
PRACTICE_GAMES = 20
# No live match ends in so short a run, so results are entered for others, about twice as often as they would end.
RESULT_SECONDS = 5
# Tables and spectators arrive over this long, and only then are moves timed.
ARRIVAL_SECONDS = 10
API = "/api/v1/tournaments"


@dataclass
class Seat:
    connection: Connection
    path: str
    token: str
    view: dict[str, Any] = field(default_factory=dict)
    etag: str = ""

    async def look(self) -> Answer:
        return self._keep(await self.connection.get(self.path, self.etag, self.token))

    async def move(self, random: Random) -> Answer:
        body = {"version": self.view["version"], "move": random.choice(self.view["moves"])}
        return self._keep(await self.connection.call("POST", self.path, self.token, **body))

    def _keep(self, answer: Answer) -> Answer:
        if answer.status == 200:
            self.view, self.etag = json.loads(answer.text), answer.headers["etag"]
        return answer


def _position(view: dict[str, Any]) -> object:
    return view["commitment"], view["to_move"], len(view["table"]["log"])


class LiveHall:
    def __init__(self, port: int, token: str, tables: int, spectators: int, seconds: int, practising: int = 0) -> None:
        self.port, self.token, self.seconds = port, token, seconds
        self.table_count, self.spectators, self.practising = tables, spectators, practising
        self.tables: list[list[Seat]] = []
        self.idle_matches: list[dict[str, Any]] = []
        # In seconds.
        self.moves: list[float] = []
        self.delays: list[float] = []
        self.practice_moves = self.failures = 0

    async def set_up(self) -> None:
        desk, random = Connection(self.port), Random(0)

        async def call(method: str, path: str, **body: object) -> Any:
            return json.loads((await desk.call(method, API + path, self.token, **body)).text)

        groups = self.table_count + self.seconds // RESULT_SECONDS
        players = [f"P{number}" for number in range(1, 2 * groups + 1)]
        stage = {"format": "league", "groups": groups, "online": True, "bank_minutes": 60}
        await call("POST", "", slug="play", name="Play", game="moemoe", players=players, stages=[stage])
        matches = await call("GET", "/play/matches")
        self.idle_matches = matches[self.table_count :]
        for match in matches[: self.table_count]:
            path, numbers = f"{API}/play/matches/{match['id']}/play", [name[1:] for name in match["players"]]
            tokens = [(await call("POST", f"/play/players/{number}/link"))["token"] for number in numbers]
            seats = [Seat(Connection(self.port), path, token) for token in tokens]
            for step in range(2 + random.randrange(HEAD_START)):
                await (seat := seats[step % 2]).look()
                if seat.view["moves"]:
                    await seat.move(random)
            self.tables.append(seats)
        desk.close()

    async def run(self) -> None:
        start = time.perf_counter() + ARRIVAL_SECONDS
        playing = [self._play(start, seats, Random(number)) for number, seats in enumerate(self.tables)]
        paths = [self.tables[number % len(self.tables)][0].path for number in range(self.spectators)]
        watching = [self._watch(start, path, Random(-number)) for number, path in enumerate(paths, 1)]
        practising = [self._practise(start, Random(number)) for number in range(self.practising)]
        await asyncio.gather(*playing, *watching, *practising, self._enter_results(start))

    async def _play(self, start: float, seats: list[Seat], random: Random) -> None:
        """Each seat polls on a beat of its own, and a move is timed until the other's poll shows it."""
        arrival = start - random.uniform(0, ARRIVAL_SECONDS)
        await asyncio.sleep(arrival - time.perf_counter())
        for seat in seats:
            # It has been idle for longer than the server keeps a connection.
            seat.connection.close()
            await seat.look()
        polls = [arrival + random.uniform(0, SEAT_POLL_SECONDS) for _ in seats]
        next_move, unseen = arrival + random.uniform(0, MOVE_SECONDS), None
        while next_move < start + self.seconds or unseen:
            index = polls.index(min(polls))
            mover = next((seat for seat in seats if seat.view["moves"]), None)
            if mover and not unseen and next_move <= polls[index]:
                await asyncio.sleep(next_move - time.perf_counter())
                sent, answer = time.perf_counter(), await mover.move(random)
                self.moves += [answer.seconds] if sent >= start else []
                self.failures += answer.status != 200
                next_move, unseen = next_move + MOVE_SECONDS, (mover, sent)
                continue
            await asyncio.sleep(polls[index] - time.perf_counter())
            self.failures += (await seats[index].look()).status not in (200, 304)
            polls[index] = time.perf_counter() + SEAT_POLL_SECONDS
            if unseen and seats[index] is not unseen[0]:
                delay = time.perf_counter() - unseen[1]
                if _position(seats[index].view) == _position(unseen[0].view) or delay > GIVE_UP_SECONDS:
                    self.delays.append(delay)
                    unseen = None
            elif not mover and time.perf_counter() > start + self.seconds:
                break
        for seat in seats:
            seat.connection.close()

    async def _watch(self, start: float, path: str, random: Random) -> None:
        connection, etag = Connection(self.port), ""
        due = start - random.uniform(0, ARRIVAL_SECONDS)
        while due < start + self.seconds:
            await asyncio.sleep(due - time.perf_counter())
            answer = await connection.get(path, etag)
            self.failures += answer.status not in (200, 304)
            etag, due = answer.headers.get("etag", ""), due + SPECTATOR_POLL_SECONDS
        connection.close()

    async def _enter_results(self, start: float) -> None:
        desk = Connection(self.port)
        for number, match in enumerate(self.idle_matches):
            await asyncio.sleep(start + number * RESULT_SECONDS - time.perf_counter())
            result = {"scores": [5, 0], "version": match["version"], "entry_id": str(uuid4())}
            answer = await desk.call("PUT", f"{API}/play/matches/{match['id']}/result", self.token, **result)
            self.failures += answer.status != 200
        desk.close()

    async def _practise(self, start: float, random: Random) -> None:
        """Against the bot, with no pause but those that the server asks for."""
        await asyncio.sleep(random.uniform(0, ARRIVAL_SECONDS))
        connection, seat = Connection(self.port), None
        terms = {"game": "moemoe", "opponent": "bot", "dealer_turns": 6, "glasses_rule": "off"}
        while time.perf_counter() < start + self.seconds:
            if "csrftoken" not in connection.cookies:
                answer = await connection.get("/learn/")
            elif seat is None:
                if table := (answer := await connection.post("/learn/", **terms)).headers.get("location"):
                    seat = Seat(connection, f"{table}view", "")
            elif not seat.view:
                answer = await seat.look()
            elif seat.view["moves"]:
                answer = await seat.move(random)
                self.practice_moves += answer.status == 200
            else:
                break
            self.failures += answer.status not in (200, 302, 429)
            await asyncio.sleep(int(answer.headers.get("retry-after", 0)))
        connection.close()
