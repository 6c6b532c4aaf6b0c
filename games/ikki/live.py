"""Rows that the site deals, turned up card by card. Everybody plays at once, and sees the same."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, Self

from games.contract import Data, LiveGame
from games.ikki.match import Match, Purpose
from games.ikki.row import Run, Side, play_row, row_from
from games.seeds import new_seed

HYPER_STAKE = 2


@dataclass(frozen=True)
class LiveRow:
    cards: tuple[int, ...]
    # The numbers of princesses that its player may stake.
    stakes: tuple[int, ...]
    side: str | None = None
    stake: int | None = None
    turned: int = 0
    # "use" or "keep", once the row has stuck where the hyper card can free it.
    hyper: str | None = None

    @cached_property
    def run(self) -> Run:
        """Secret beyond `turned`."""
        return self._run(hyper=self.hyper == "use")

    @property
    def step(self) -> str:
        if self.side is None:
            return "choose"
        if self.turned < len(self.run.flips):
            return "flip"
        may_be_freed = self.stake == HYPER_STAKE and self.hyper is None and self._run(hyper=True).used_hyper
        return "hyper" if may_be_freed else "done"

    def moves(self) -> list[Data]:
        match self.step:
            case "choose":
                return [{"side": side.value, "stake": stake} for stake in self.stakes for side in Side]
            case "flip":
                return [{"flip": self.run.flips[self.turned]}]
            case "hyper":
                return [{"hyper": "use"}, {"hyper": "keep"}]
        return []

    def play(self, move: Data) -> Self:
        return replace(self, turned=self.turned + 1) if "flip" in move else replace(self, **move)

    def view(self, must_wait: bool) -> dict[str, Any]:
        flips = self.run.flips[: self.turned]
        hyper_after = len(self._run(hyper=False).flips) if self.hyper == "use" else None
        # The hyper card turns the card that stuck face down again.
        up = {position for number, position in enumerate(flips, 1) if number != hyper_after}
        face_down = sorted(card for position, card in enumerate(self.cards, 1) if position not in up)
        step = "wait" if must_wait and self.side else self.step
        held = "held" if self.stake == HYPER_STAKE else "none"
        return {
            "step": step,
            "side": self.side,
            "stake": self.stake,
            "cards": [card if position in up else None for position, card in enumerate(self.cards, 1)],
            "flips": [{"position": position, "card": self.cards[position - 1]} for position in flips],
            "hyper": {"use": "used", "keep": "kept", None: held}[self.hyper],
            "hyper_after": hyper_after,
            "next": self.run.flips[self.turned] if step == "flip" else None,
            "face_down": face_down,
            "score": sum(face_down),
        }

    def as_play(self) -> dict[str, Any]:
        play = {"row": list(self.cards), "side": self.side, "hyper": self.stake == HYPER_STAKE}
        return play | ({"keeps_hyper": True} if self.hyper == "keep" else {})

    def _run(self, hyper: bool) -> Run:
        return play_row(self.cards, Side(self.side or Side.RIGHT), hyper)


@dataclass(frozen=True)
class LiveRows:
    seed: str
    purpose: Purpose
    number: int
    seats: int
    rows: Mapping[int, LiveRow]

    @classmethod
    def deal(cls, match: Match, random: Random) -> Self:
        seed = new_seed(random)
        rows = {seat: LiveRow(row_from(seed, seat), _stakes(match, seat)) for seat in match.due}
        return cls(seed, match.purpose, _number(match), len(match.seats), rows)

    @classmethod
    def read(cls, data: Data) -> Self:
        rows = {
            seat: LiveRow(row_from(data["seed"], seat), tuple(stakes), *chosen)
            for seat, stakes, *chosen in data["rows"]
        }
        return cls(data["seed"], Purpose(data["purpose"]), data["number"], data["seats"], rows)

    def as_data(self) -> dict[str, Any]:
        rows = [[seat, list(row.stakes), row.side, row.stake, row.turned, row.hyper] for seat, row in self.rows.items()]
        return {
            "seed": self.seed,
            "purpose": self.purpose.value,
            "number": self.number,
            "seats": self.seats,
            "rows": rows,
        }

    @property
    def is_over(self) -> bool:
        return all(row.step == "done" for row in self.rows.values())

    @property
    def _awaits_stakes(self) -> bool:
        """Or the slowest player could choose a stake after seeing what the others scored."""
        return any(row.stake is None and len(row.stakes) > 1 for row in self.rows.values())

    def moves(self, seat: int) -> list[Data]:
        row = self.rows.get(seat)
        return [] if row is None or (row.side and self._awaits_stakes) else row.moves()

    def play(self, seat: int, move: Data) -> Self:
        return replace(self, rows={**self.rows, seat: self.rows[seat].play(move)})

    def hand(self, seat: int) -> None:
        return None

    def view(self, seat: int | None) -> dict[str, Any]:
        rows = {seat: row.view(self._awaits_stakes) for seat, row in self.rows.items()}
        best = min(row["score"] for row in rows.values())
        return {
            "purpose": self.purpose.value,
            "number": self.number,
            "rows": [rows.get(seat) for seat in range(self.seats)],
            "outcome": {"lowest": [seat for seat in rows if rows[seat]["score"] == best]} if self.is_over else None,
        }

    def entry(self) -> tuple[str, dict[str, Any]]:
        plays = [self.rows[seat].as_play() if seat in self.rows else None for seat in range(self.seats)]
        return "rows", {"plays": plays, "seed": self.seed}

    def carried_to(self, match: Match) -> Self | None:
        """Somebody's leaving does not take the others' rows from them."""
        if (match.purpose, _number(match)) != (self.purpose, self.number):
            return None
        if any(seat not in self.rows or self.rows[seat].stakes != _stakes(match, seat) for seat in match.due):
            return None
        return replace(self, rows={seat: self.rows[seat] for seat in match.due})


def _number(match: Match) -> int:
    return match.games + (match.purpose is Purpose.GAME)


def _stakes(match: Match, seat: int) -> tuple[int, ...]:
    if match.tied:
        return (match.stakes[seat],)
    return (1, HYPER_STAKE) if match.rules.allows_hyper else (1,)


def _standing(match: Match) -> dict[str, Any]:
    return {
        "scores": list(match.scores),
        "wins": list(match.wins),
        "princesses": list(match.princesses),
        "games": match.games,
        "of_games": match.rules.games,
        "absent": sorted(match.absent),
        "next": match.purpose.value,
        "is_level": match.is_level,
    }


def _bot(view: Data, random: Random) -> Data:
    """The hyper card never makes a score worse, and nothing else can be judged."""
    moves: list[Data] = view["moves"]
    return moves[0] if "hyper" in moves[0] else random.choice(moves)


LIVE = LiveGame(
    opening=lambda match, random: None,
    deal=LiveRows.deal,
    read=LiveRows.read,
    due=lambda match: match.due,
    standing=_standing,
    may_stop=lambda match: match.purpose is Purpose.GAME,
    bot=_bot,
)
