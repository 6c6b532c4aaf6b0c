"""A word such as "Bye" where an opponent's name would be."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from scoring.spreadsheets.columns import plain_heading
from scoring.spreadsheets.match import Result
from scoring.spreadsheets.problems import Notice

# With no score, these say only that the player sits the round out.
_RESTS = ("休み", "お休み", "抜け番")
_WORDS = ("bye", "不戦勝", "不戦", *_RESTS)


@lru_cache(maxsize=4096)
def _says_bye(name: str) -> bool:
    return plain_heading(name) in _WORDS


@dataclass(frozen=True)
class Byes:
    # Known to be people, whatever they are called.
    players: Collection[str] = ()
    low_wins: bool = False

    def is_bye(self, name: str) -> bool:
        return _says_bye(name) and name not in self.players

    def taken_out(self, found: Sequence[Result | Notice]) -> Iterator[Result | Notice]:
        """Each match without its empty seats. A "Bye" who outscores somebody is a person after all."""
        people = dict(self._outscoring(each for each in reversed(found) if isinstance(each, Result)))
        yield from (Notice("player_called_bye", {"row": row, "text": name}) for name, row in people.items())
        for each in found:
            if isinstance(each, Result) and (empty := set(filter(self.is_bye, each.players)).difference(people)):
                yield from _without(each, empty)
            else:
                yield each

    def _outscoring(self, matches: Iterable[Result]) -> Iterator[tuple[str, int]]:
        for match in matches:
            scores = match.scores or ()
            for name, score in zip(match.players, scores, strict=False):
                if self.is_bye(name) and score > 0 and score != (max if self.low_wins else min)(scores):
                    yield name, match.row


def _without(match: Result, empty: set[str]) -> Iterator[Result | Notice]:
    seats = [seat for seat, name in enumerate(match.players) if name not in empty]
    players = tuple(match.players[seat] for seat in seats)
    scores = match.scores and tuple(match.scores[seat] for seat in seats)
    if not seats or (len(seats) == 1 and not scores and plain_heading(min(empty)) in _RESTS):
        yield Notice("not_a_match", {"row": match.row})
    elif len(seats) == 1:
        yield replace(match, players=players, scores=scores or (0,), places=(1,))
        yield Notice("bye", {"row": match.row, "text": min(empty), "player": players[0]})
    else:
        given = [match.places[seat] for seat in seats] if match.places else []
        places = tuple(sorted(given).index(place) + 1 for place in given) or None
        yield replace(match, players=players, scores=scores, places=places)
        yield Notice("empty_seat", {"row": match.row, "text": min(empty)})
