"""A match on the site, from deal to deal, the same for every game: who may move, and with which version.

It knows no sheet, clock or people. Its owner writes each finished deal down, and tells it the match that results.
"""

from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from games.contract import Data, LiveDeal, LiveGame, ScoredMatch
from games.errors import Illegal
from games.registry import GAMES
from games.result import Result
from games.seeds import commitment

NEXT: Data = {"go": "next"}


@dataclass(frozen=True)
class Bout:
    game: str
    # Each seat has its own, so that a neighbour's move does not make its move stale.
    versions: tuple[int, ...]
    # Each seat's latest version and move, by which a repeat is known.
    sent: tuple[list[Any] | None, ...]
    deal: LiveDeal | None = None
    # None until the deal is over and written down. Then the seats that have yet to ask for the next.
    going_on: tuple[int, ...] | None = None
    # These three are of the match, as its owner last gave it. The seats that are due play the next deal.
    due: tuple[int, ...] = ()
    standing: Data | None = None
    result: Data | None = None
    is_paused: bool = False

    @classmethod
    def begin(cls, game: str, seats: int) -> Self:
        return cls(game, (1,) * seats, (None,) * seats)

    @classmethod
    def read(cls, data: Data) -> Self:
        deal = data["deal"] and _live(data["game"]).read(data["deal"])
        going_on = None if data["going_on"] is None else tuple(data["going_on"])
        tuples = {name: tuple(data[name]) for name in ("versions", "sent", "due")}
        return cls(**{**data, **tuples, "deal": deal, "going_on": going_on})

    def as_data(self) -> dict[str, Any]:
        """Secret: it holds the seed."""
        return {
            "game": self.game,
            "versions": list(self.versions),
            "sent": list(self.sent),
            "deal": self.deal and self.deal.as_data(),
            "going_on": None if self.going_on is None else list(self.going_on),
            "due": list(self.due),
            "standing": self.standing,
            "result": self.result,
            "is_paused": self.is_paused,
        }

    @property
    def rules(self) -> LiveGame:
        return _live(self.game)

    @property
    def phase(self) -> str:
        if self.result:
            return "over"
        if self.deal is None or self.going_on == ():
            return "gathering"
        return "playing" if self.going_on is None else "between"

    @property
    def unwritten(self) -> LiveDeal | None:
        """The deal, if it is over and its entry is still to be made."""
        return self.deal if self.deal and self.going_on is None and self.deal.is_over else None

    @property
    def to_move(self) -> list[int]:
        return [seat for seat in range(len(self.versions)) if self.moves(seat)]

    def moves(self, seat: int) -> list[Data]:
        if self.deal is None or self.is_paused:
            return []
        if self.going_on is None:
            return self.deal.moves(seat)
        return [NEXT] if seat in self.going_on else []

    def view(self, seat: int | None) -> dict[str, Any]:
        deal = None if self.phase == "gathering" else self.deal
        has_hand = seat is not None and self.rules.has_hands
        return {
            "game": self.game,
            "version": 0 if seat is None else self.versions[seat],
            "seat": seat,
            "moves": [] if seat is None else self.moves(seat),
            "commitment": commitment(deal.seed) if deal else None,
            "hand": deal.hand(seat) if deal and seat is not None else [] if has_hand else None,
            "phase": self.phase,
            "to_move": self.to_move,
            "standing": self.standing,
            "result": self.result,
            "table": deal.view(seat) if deal else None,
        }

    def is_repeat(self, seat: int, version: object, move: object) -> bool:
        return self.sent[seat] == [version, move]

    def play(self, seat: int, version: object, move: object) -> Self:
        """Raises Illegal, with nothing in it that the seat does not know."""
        if version != self.versions[seat]:
            raise Illegal("old_version")
        # The move as it was offered, since to Python a sent 1.0 or true is equal to 1.
        offered = next((each for each in self.moves(seat) if each == move), None)
        if offered is None or self.deal is None:
            raise Illegal("not_offered")
        sent = (*self.sent[:seat], [self.versions[seat], offered], *self.sent[seat + 1 :])
        if self.going_on is None:
            return self._with(mover=seat, sent=sent, deal=self.deal.play(seat, offered))
        return self._with(mover=seat, sent=sent, going_on=tuple(each for each in self.going_on if each != seat))

    def dealt(self, match: ScoredMatch, random: Random) -> Self:
        """The match must have had its opening entry."""
        return self._with(deal=self.rules.deal(match, random), going_on=None, **self._knowing(match, None))

    def written(self, match: ScoredMatch, result: Result | None) -> Self:
        """Given the match with the finished deal's entry."""
        going_on = () if result else self.rules.due(match)
        return self._with(going_on=going_on, **self._knowing(match, result))

    def following(self, match: ScoredMatch, result: Result | None) -> Self:
        """Given the match after anybody else's entry. A deal that it is no longer due is thrown away."""
        deal, going_on = self.deal, self.going_on
        if going_on is not None:
            going_on = () if result else tuple(seat for seat in going_on if seat in self.rules.due(match))
        elif deal:
            deal = None if result else deal.carried_to(match)
        return self._with(deal=deal, going_on=going_on, **self._knowing(match, result))

    def undealt(self) -> Self:
        return self._with(deal=None, going_on=None)

    def paused(self, is_paused: bool) -> Self:
        return self if is_paused == self.is_paused else self._with(is_paused=is_paused)

    def _knowing(self, match: ScoredMatch, result: Result | None) -> dict[str, Any]:
        return {"due": self.rules.due(match), "standing": self.rules.standing(match), "result": _summary(result)}

    def _with(self, mover: int | None = None, **changes: Any) -> Self:
        after = replace(self, **changes)
        is_new_deal = (self.deal and self.deal.seed) != (after.deal and after.deal.seed)
        versions = tuple(
            version + (is_new_deal or seat == mover or self.moves(seat) != after.moves(seat))
            for seat, version in enumerate(self.versions)
        )
        return replace(after, versions=versions)


def _live(game: str) -> LiveGame:
    if (live := GAMES[game].live) is None:
        raise Illegal("not_playable_online")
    return live


def _summary(result: Result | None) -> Data | None:
    if result is None:
        return None
    places, scores = list(result.places), list(result.scores)
    return {"places": places, "scores": scores, "winner": result.winner, "ending": result.ending.value}
