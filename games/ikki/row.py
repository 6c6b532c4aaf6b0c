"""One player's row of nine athletes. Once it is dealt, the cards decide everything but the hyper card."""

from enum import StrEnum
from typing import NamedTuple

from games.seeds import shuffled

ATHLETES = (1, 2, 3, 4, 5, 6, 7, 8, 9)
MIDDLE = 5
# The 5 names the middle, which is always up, and no other card can stick a row. So the 5 is never left face down.
ALWAYS_UP = 5
WORST_SCORE = sum(ATHLETES) - ALWAYS_UP


class Side(StrEnum):
    RIGHT = "right"
    LEFT = "left"


class Run(NamedTuple):
    """A row played to its end. Positions go from 1 on the left to 9 on the right."""

    row: tuple[int, ...]
    side: Side
    # The positions turned up, in order. The hyper card makes one of them come twice.
    flips: tuple[int, ...]
    face_down: tuple[int, ...]

    @property
    def score(self) -> int:
        return sum(self.face_down)

    @property
    def used_hyper(self) -> bool:
        return len(self.flips) + len(self.face_down) > len(self.row)


def row_from(seed: str, seat: int) -> tuple[int, ...]:
    return tuple(shuffled(ATHLETES, f"{seed}:{seat}"))


def mirror(position: int) -> int:
    return 10 - position


def play_row(row: tuple[int, ...], side: Side = Side.RIGHT, hyper: bool = False) -> Run:
    """With `hyper`, the hyper card is used as soon as it is allowed."""
    down = dict(enumerate(row, 1))
    flips = []
    position, from_left = MIDDLE, side is Side.LEFT
    while True:
        flips.append(position)
        card = down.pop(position)
        named = card if from_left else mirror(card)
        if named in down:
            position = named
        elif mirror(named) in down:
            position = mirror(named)
        elif hyper and mirror(position) in down:
            down[position] = card
            position, hyper = mirror(position), False
        else:
            return Run(row, side, tuple(flips), tuple(down.values()))
