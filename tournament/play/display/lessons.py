"""The tutorials: one deal of each game, played by the engine, with what a coach says at each step.

The page holds every step, so a tutorial stores nothing and needs no further request.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from games import sparring
from games.contract import Data
from games.friendly import Friendly
from games.sparring import PERSON
from tournament.play.display.coach import SAYINGS
from tournament.play.display.practice import against_bots

# Each gives a short deal in which everything that the coach explains comes up, and the learner wins.
SHUFFLES = {"moemoe": 335, "ikki": 6}
RULES: dict[str, Data] = {"moemoe": {"dealer_turns": 1}, "ikki": {"games": 1}}


@dataclass(frozen=True)
class Step:
    view: Data
    # A key of the game's sayings, or nothing.
    topic: str
    # What the learner is to do. With none, they only read.
    move: Data | None = None


def lesson(game: str) -> list[dict[str, Any]]:
    steps = steps_of(game, SHUFFLES[game])
    return [_told(game, step, number, len(steps)) for number, step in enumerate(steps, 1)]


@cache
def steps_of(game: str, shuffle: int) -> tuple[Step, ...]:
    random = Random(shuffle)
    return tuple(_SCRIPTS[game](Friendly.begin(game, RULES[game], 2, random), random))


def _told(game: str, step: Step, number: int, last: int) -> dict[str, Any]:
    text, spot = SAYINGS[game].get(step.topic, ("", ""))
    coach = {
        "text": str(text),
        "spot": spot,
        "number": number,
        "of": last,
        "is_reading": not step.move and number < last,
    }
    moves = [step.move] if step.move else []
    to_move = [PERSON] if step.move else []
    return {**step.view, "moves": moves, "to_move": to_move, "players": against_bots("", 2), "lesson": coach}


def _moemoe(match: Friendly, random: Random) -> Iterator[Step]:
    yield from (Step(match.view(PERSON), topic) for topic in ("aim", "category", "attribute"))
    told: set[str] = set()
    while match.bout.phase == "playing":
        seat, view = match.bout.to_move[0], match.view(PERSON)
        move = match.bot_move(seat, random)
        assert move is not None
        if seat == PERSON and "call" in move:
            move = {"call": "stop" if "moemoe" in told else "moemoe"}
        topic = _moemoe_topic(view, move) if seat == PERSON else "stock"
        if seat == PERSON:
            if len(view["hand"]) == 6 and "yaku" not in told:
                told.add("yaku")
                yield Step(view, "yaku")
            yield Step(view, "again" if topic in told else topic, move)
        elif topic not in told:
            yield Step(view, topic)
        told.add(topic)
        match = match.play(seat, match.version(seat), move, random)
    yield Step(match.view(PERSON), "end")


def _moemoe_topic(view: Data, move: Data) -> str:
    if "call" in move:
        return str(move["call"])
    if "draw" in move:
        return "drawn"
    is_choice = sum(each["play"] == move["play"] for each in view["moves"]) > 1
    return "choice" if is_choice else "take" if move["takes"] else "lay"


def _ikki(match: Friendly, random: Random) -> Iterator[Step]:
    yield Step(match.view(PERSON), "aim")
    told: set[str] = set()
    while match.bout.phase == "playing":
        view = match.view(PERSON)
        topic, move = _ikki_advice(view)
        yield Step(view, "" if topic in told else topic, move)
        told.add(topic)
        match = sparring.play(match, view["version"], move, random)
    yield Step(match.view(PERSON), "end")


def _ikki_advice(view: Data) -> tuple[str, Data]:
    row, move = view["table"]["rows"][PERSON], view["moves"][0]
    if row["step"] == "choose":
        return "stake", {"side": "left", "stake": 2}
    if row["step"] == "hyper":
        return "hyper", {"hyper": "use"}
    if not row["flips"]:
        return "middle", move
    if row["hyper_after"] == len(row["flips"]):
        return "mirror", move
    return "count" if move["flip"] == row["flips"][-1]["card"] else "other_side", move


_SCRIPTS: dict[str, Callable[[Friendly, Random], Iterator[Step]]] = {"moemoe": _moemoe, "ikki": _ikki}
