"""A whole match with no event behind it, which keeps its own entries: for practice, or a game between friends."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self, cast

from games.bout import NEXT, Bout
from games.contract import Data, Match
from games.registry import GAMES


@dataclass(frozen=True)
class Friendly:
    rules: Data
    needs_winner: bool
    equipment: Data
    bout: Bout
    # Kinds and data, as on a sheet.
    entries: tuple[tuple[str, Data], ...] = ()

    @classmethod
    def begin(
        cls,
        game: str,
        rules: Data,
        seats: int,
        random: Random,
        needs_winner: bool = False,
        equipment: Data | None = None,
    ) -> Self:
        return cls(GAMES[game].read_rules(rules), needs_winner, equipment or {}, Bout.begin(game, seats))._dealt(random)

    @classmethod
    def read(cls, data: Data) -> Self:
        entries = tuple((kind, entry) for kind, entry in data["entries"])
        return cls(data["rules"], data["needs_winner"], data["equipment"], Bout.read(data["bout"]), entries)

    def as_data(self) -> dict[str, Any]:
        """Secret: it holds the live seed."""
        return {
            "rules": self.rules,
            "needs_winner": self.needs_winner,
            "equipment": self.equipment,
            "bout": self.bout.as_data(),
            "entries": [list(entry) for entry in self.entries],
        }

    @property
    def match(self) -> Match:
        start = GAMES[self.bout.game].start(self.rules, len(self.bout.versions), self.needs_winner, self.equipment)
        match = cast(Match, start)
        for kind, data in self.entries:
            match = match.record(kind, data)
        return match

    def version(self, seat: int) -> int:
        return self.bout.versions[seat]

    def moves(self, seat: int) -> list[Data]:
        return self.bout.moves(seat)

    def view(self, seat: int | None) -> dict[str, Any]:
        return self.bout.view(seat)

    def play(self, seat: int, version: object, move: object, random: Random) -> Self:
        if self.bout.is_repeat(seat, version, move):
            return self
        after = replace(self, bout=self.bout.play(seat, version, move))
        if deal := after.bout.unwritten:
            after = replace(after, entries=(*after.entries, deal.entry()))
            match = after.match
            return replace(after, bout=after.bout.written(match, match.result))
        return after._dealt(random) if after.bout.phase == "gathering" else after

    def bot_move(self, seat: int, random: Random) -> Data | None:
        return bot_move(self.view(seat), random)

    def _dealt(self, random: Random) -> Self:
        opening = self.bout.rules.opening(self.match, random)
        opened = replace(self, entries=(*self.entries, opening)) if opening else self
        return replace(opened, bout=self.bout.dealt(opened.match, random))


def bot_move(view: Data, random: Random) -> Data | None:
    """What a bot would do, knowing only this view."""
    live = GAMES[view["game"]].live
    if not view["moves"] or live is None:
        return None
    return NEXT if view["moves"] == [NEXT] else live.bot(view, random)
