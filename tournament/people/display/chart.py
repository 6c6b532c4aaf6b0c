"""A rating after each event, as the coordinates of an SVG. They are whole numbers, which no language writes apart."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 344, 10, 150


class Reading(NamedTuple):
    event: str
    day: date
    rating: float
    uncertainty: float


class Chart:
    """Events are evenly spaced. The band is one uncertainty either side of the line."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self.readings = readings
        self._low = int(min(each.rating - each.uncertainty for each in readings) // 100 * 100)
        self._high = int(max(each.rating + each.uncertainty for each in readings) // 100 * 100 + 100)

    @property
    def dots(self) -> list[tuple[int, int, Reading]]:
        return [(x, self._y(each.rating), each) for x, each in self._columns()]

    @property
    def line(self) -> str:
        return " ".join(f"{x},{y}" for x, y, _reading in self.dots)

    @property
    def band(self) -> str:
        columns = self._columns() if len(self.readings) > 1 else [(x, self.readings[0]) for x in (_LEFT, _RIGHT)]
        upper = [f"{x},{self._y(each.rating + each.uncertainty)}" for x, each in columns]
        lower = [f"{x},{self._y(each.rating - each.uncertainty)}" for x, each in reversed(columns)]
        return " ".join(upper + lower)

    @property
    def levels(self) -> list[tuple[int, int]]:
        """Up to five round ratings, each with its height."""
        step = 100 * ((self._high - self._low) // 500 + 1)
        return [(level, self._y(level)) for level in range(self._low, self._high + 1, 100) if level % step == 0]

    def _columns(self) -> list[tuple[int, Reading]]:
        gaps = len(self.readings) - 1
        if not gaps:
            return [((_LEFT + _RIGHT) // 2, self.readings[0])]
        return [(_LEFT + (_RIGHT - _LEFT) * n // gaps, each) for n, each in enumerate(self.readings)]

    def _y(self, rating: float) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (rating - self._low) / (self._high - self._low))
