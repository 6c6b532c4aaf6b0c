"""A match at a table of two to six: games, replays, princesses, and when it is over."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from games.contract import Data
from games.errors import Illegal, Malformed
from games.ikki.entries import PLAY_READERS, Play, flag, read_score
from games.ikki.row import WORST_SCORE
from games.ikki.rules import HouseRules
from games.ikki.totals import check_winner, final_places, with_absent_last
from games.reading import mapping, ranking, wholes
from games.result import GAMES_WON, Ending, Result, places_by

PRINCESSES = "princesses"


class Purpose(StrEnum):
    GAME = "game"
    # Among those tied for lowest, for the same stakes. It decides the game, but its scores do not count.
    REPLAY = "replay"
    # Among those level after the last game. Princesses are staked, but its scores do not count.
    DECIDER = "decider"


@dataclass(frozen=True)
class Deal:
    """One laying out of rows, by everyone who was due to play."""

    purpose: Purpose
    game: int
    plays: Mapping[int, Play]

    @property
    def lowest(self) -> tuple[int, ...]:
        best = min(play.score for play in self.plays.values())
        return tuple(seat for seat, play in self.plays.items() if play.score == best)


@dataclass(frozen=True)
class Match:
    rules: HouseRules
    needs_winner: bool
    scores: tuple[int, ...]
    wins: tuple[int, ...]
    # Won less lost.
    princesses: tuple[int, ...]
    # Games begun, and each seat's princesses on the table in the latest.
    games: int = 0
    stakes: tuple[int, ...] = ()
    # Who must replay before that game has a winner.
    tied: tuple[int, ...] = ()
    absent: frozenset[int] = frozenset()
    latest: Deal | None = None
    # Set when regular play has ended. A level match goes on from there, until somebody wins the decider.
    ending: Ending | None = None
    decider_winner: int | None = None
    # Places that came with final scores.
    declared: tuple[int, ...] | None = None
    # Deals since the latest game began: its replays, and after the last game the deciders too.
    extra_deals: int = 0

    @property
    def seats(self) -> range:
        return range(len(self.scores))

    @property
    def places(self) -> tuple[int, ...]:
        merits = [
            (seat not in self.absent, self.wins[seat], -self.scores[seat], seat == self.decider_winner)
            for seat in self.seats
        ]
        return self.declared or places_by([sorted(merits).index(merit) for merit in merits])

    @property
    def is_level(self) -> bool:
        may_be_drawn = self.ending is Ending.TIME and not self.needs_winner
        return self.ending is not None and not may_be_drawn and self.places.count(1) > 1

    @property
    def result(self) -> Result | None:
        if self.ending is None or self.is_level:
            return None
        return Result(self.places, self.scores, self.ending, {PRINCESSES: self.princesses})

    @property
    def tallies(self) -> dict[str, tuple[int, ...]]:
        tallies = {PRINCESSES: self.princesses} if self.games or self.declared else {}
        decided_by_games = self.rules.games > 1 and self.wins.count(max(self.wins)) == 1
        return tallies | ({GAMES_WON: self.wins} if decided_by_games else {})

    @property
    def purpose(self) -> Purpose:
        """What the next deal is for."""
        if self.tied:
            return Purpose.REPLAY
        return Purpose.DECIDER if self.ending else Purpose.GAME

    @property
    def due(self) -> tuple[int, ...]:
        """The seats that play the next deal."""
        if self.purpose is Purpose.DECIDER:
            return tuple(seat for seat, place in enumerate(self.places) if place == 1)
        return self.tied or tuple(seat for seat in self.seats if seat not in self.absent)

    def heading(self, kind: str) -> str:
        if self.purpose is Purpose.GAME:
            return f"game:{self.games + 1}"
        return f"{self.purpose}:{self.games}:{self.extra_deals + 1}"

    def vet(self, kind: str, data: Data) -> Data:
        if kind == "totals":
            return {**data, **self._vet_totals(data)}
        if kind == "forfeit" and len(self.seats) > 2 and "scores" in data:
            return {**data, "scores": self._vet_walkover(data)}
        if kind == "rows" and isinstance(plays := data.get("plays"), list) and len(plays) == len(self.seats):
            return {**data, "plays": [self._with_stake(seat, play) for seat, play in enumerate(plays)]}
        return data

    def record(self, kind: str, data: Data) -> Self:
        self._require_open()
        if kind not in PLAY_READERS:
            raise Malformed("unknown_entry", kind=kind)
        plays = data.get("plays")
        if not isinstance(plays, list) or len(plays) != len(self.seats):
            raise Malformed("wrong_length", name="plays", count=len(self.seats))
        given = {seat: mapping(play, "plays") for seat, play in enumerate(plays) if play is not None}
        if tuple(given) != self.due:
            raise Illegal("wrong_players", seats=tuple(str(seat + 1) for seat in self.due))
        return self.play({seat: PLAY_READERS[kind](play, self._has_hyper(seat, play)) for seat, play in given.items()})

    def play(self, plays: Mapping[int, Play]) -> Self:
        match = self if self.tied else self._begin_game(plays)
        deal = Deal(self.purpose, match.games, plays)
        extra_deals = 0 if self.purpose is Purpose.GAME else self.extra_deals + 1
        return replace(match, latest=deal, extra_deals=extra_deals)._narrow_to(deal.lowest)

    def without(self, absent: Collection[int]) -> Self:
        """The others play on. Whoever leaves comes last, and gives up any replay."""
        self._require_open()
        match = replace(self, absent=self.absent | frozenset(absent))
        return match._narrow_to(tuple(seat for seat in self.tied if seat not in absent)) if self.tied else match

    def total_on_leaving(self, seat: int) -> int:
        """What a seat ends on if it misses every game that is left."""
        worst = WORST_SCORE * self.rules.games
        return min(worst, self.scores[seat] + worst - WORST_SCORE * self.games)

    def walkover_scores(self, absent: Collection[int]) -> list[int]:
        return [WORST_SCORE * self.rules.games if seat in absent else 0 for seat in self.seats]

    def decided_for(self, winner: int) -> Result:
        if self.places[winner] != 1:
            raise Illegal("not_among_level")
        places = replace(self, decider_winner=winner).places
        return Result(places, self.scores, Ending.DECISION, {PRINCESSES: self.princesses})

    def with_totals(self, scores: tuple[int, ...], places: tuple[int, ...] | None) -> Self:
        places = final_places(scores, places, self.rules.games)
        nothing = (0,) * len(scores)
        match = replace(self, scores=scores, wins=nothing, princesses=nothing, tied=(), ending=None, declared=places)
        # One game is taken to be for single stakes. Over several, nobody can say where the princesses went.
        if self.rules.games == 1:
            stakes = tuple(int(seat not in self.absent) for seat in self.seats)
            match = replace(match, stakes=stakes)._award(places.index(1))
        return replace(match, ending=Ending.PLAYED)

    def stop_now(self) -> Self:
        """A game that awaits its replay keeps its scores, has no winner, and its stakes go home."""
        self._require_open()
        return replace(self, tied=(), ending=Ending.TIME)

    def _vet_totals(self, data: Data) -> Data:
        scores, games = self._read_totals(data), self.rules.games
        # A total below one missed game's is a blank, and would be the best at the table.
        for seat in self.absent:
            if scores[seat] < WORST_SCORE:
                scores[seat] = self.total_on_leaving(seat)
        places = ranking(data.get("places"), len(scores))
        places = with_absent_last(places, self.absent) if places else None
        places = with_absent_last(final_places(tuple(scores), places, games), self.absent)
        check_winner(tuple(scores), places, games)
        return {"scores": scores, "places": list(places)} if self.absent else {}

    def _vet_walkover(self, data: Data) -> list[int]:
        """Those who left earlier score as badly as those who leave now."""
        return list(map(max, self._read_totals(data), self.walkover_scores(self.absent)))

    def _read_totals(self, data: Data) -> list[int]:
        scores = wholes(data.get("scores"), "scores", len(self.seats), 0, 9999)
        return [read_score(score, self.rules.games) for score in scores]

    def _with_stake(self, seat: int, play: object) -> object:
        """A row plays out differently with the hyper card, so a corrected stake must not change it unnoticed."""
        if not isinstance(play, dict) or "hyper" in play:
            return play
        if self.tied:
            return play | {"hyper": self.stakes[seat] > 1}
        return play | {"hyper": True} if self.rules.allows_hyper and flag(play, "keeps_hyper") else play

    def _has_hyper(self, seat: int, play: Data) -> bool:
        staked = bool(self.tied) and self.stakes[seat] > 1
        has_hyper = flag(play, "hyper", default=staked)
        if self.tied and has_hyper != staked:
            raise Illegal("same_stakes")
        if has_hyper and not self.rules.allows_hyper:
            raise Illegal("hyper_forbidden")
        return has_hyper

    def _begin_game(self, plays: Mapping[int, Play]) -> Self:
        staked = replace(self, stakes=tuple(plays[seat].stake if seat in plays else 0 for seat in self.seats))
        if self.purpose is Purpose.DECIDER:
            return staked
        # Low is good, so an empty chair must not score nothing.
        added = [plays[seat].score if seat in plays else WORST_SCORE for seat in self.seats]
        return replace(staked, games=self.games + 1, scores=tuple(map(sum, zip(self.scores, added, strict=True))))

    def _narrow_to(self, lowest: tuple[int, ...]) -> Self:
        if len(lowest) > 1:
            return replace(self, tied=lowest)
        match = self._award(lowest[0]) if lowest else self
        ending = self.ending or (Ending.PLAYED if self.games == self.rules.games else None)
        return replace(match, tied=(), ending=ending)

    def _award(self, winner: int) -> Self:
        pot = sum(self.stakes)
        princesses = tuple(self.princesses[seat] - self.stakes[seat] + pot * (seat == winner) for seat in self.seats)
        if self.ending:
            return replace(self, princesses=princesses, decider_winner=winner)
        wins = tuple(won + (seat == winner) for seat, won in enumerate(self.wins))
        return replace(self, princesses=princesses, wins=wins)

    def _require_open(self) -> None:
        if self.result:
            raise Illegal("match_over")


def start(rules: Data, seats: int, needs_winner: bool, equipment: Data) -> Match:
    nothing = (0,) * seats
    return Match(HouseRules.read(rules), needs_winner, scores=nothing, wins=nothing, princesses=nothing)
