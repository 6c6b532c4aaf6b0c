"""The ways in which a referee can write down one player's row."""

from collections.abc import Callable
from dataclasses import dataclass

from games.contract import Data
from games.errors import Illegal, Malformed
from games.ikki.row import ALWAYS_UP, ATHLETES, WORST_SCORE, Run, Side, play_row
from games.reading import only_keys, option, whole, wholes


@dataclass(frozen=True)
class Play:
    """What one player's row came to, with as much of it as the engine has seen."""

    score: int
    has_hyper: bool
    face_down: tuple[int, ...] | None = None
    run: Run | None = None

    @property
    def stake(self) -> int:
        return 2 if self.has_hyper else 1


def by_score(data: Data, has_hyper: bool) -> Play:
    only_keys(data, "plays", ("score", "hyper"))
    return Play(read_score(data.get("score")), has_hyper)


def by_cards(data: Data, has_hyper: bool) -> Play:
    only_keys(data, "plays", ("face_down", "hyper"))
    named = data.get("face_down")
    if not isinstance(named, list):
        raise Malformed("not_athletes")
    cards = sorted(whole(card, "face_down", 1, 9) for card in named)
    if len(set(cards)) < len(cards):
        raise Malformed("not_athletes")
    if ALWAYS_UP in cards:
        raise Illegal("five_face_down")
    return Play(sum(cards), has_hyper, tuple(cards))


def by_row(data: Data, has_hyper: bool) -> Play:
    only_keys(data, "plays", ("row", "side", "hyper", "keeps_hyper"))
    run = read_run(data, hyper=not flag(data, "keeps_hyper") and has_hyper)
    return Play(run.score, has_hyper, tuple(sorted(run.face_down)), run)


def read_score(value: object, games: int = 1) -> int:
    score = whole(value, "score", 0, 9999)
    if score > WORST_SCORE * games:
        raise Illegal("impossible_score", score=score, most=WORST_SCORE * games)
    return score


def read_row(value: object) -> tuple[int, ...]:
    row = wholes(value, "row", len(ATHLETES), 1, 9)
    if missing := sorted(set(ATHLETES) - set(row)):
        raise Illegal("athletes_missing", cards=tuple(map(str, missing)))
    return row


def read_run(data: Data, hyper: bool) -> Run:
    return play_row(read_row(data.get("row")), option(data.get("side", "right"), "side", Side), hyper)


def flag(data: Data, name: str, default: bool = False) -> bool:
    value = data.get(name, default)
    if not isinstance(value, bool):
        raise Malformed("not_true_or_false", name=name)
    return value


# By kind of entry.
PLAY_READERS: dict[str, Callable[[Data, bool], Play]] = {"scores": by_score, "cards": by_cards, "rows": by_row}
