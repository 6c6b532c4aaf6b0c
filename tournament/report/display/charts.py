"""Where the lines and bars of a chart go, in the units of its SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor
from typing import NamedTuple

WIDTH, HEIGHT = 360, 220
LEFT, RIGHT, TOP, BOTTOM = 34, 326, 12, 196
_MOST_GRID_LINES = 5
_MOST_LABELS = 13
_LABEL_HEIGHT = 13
_BAR_ROOM = 44


class Tick(NamedTuple):
    at: int
    label: str


class Series(NamedTuple):
    name: str
    values: Sequence[float]


class Line(NamedTuple):
    name: str
    points: list[tuple[int, int]]
    # Its last value, beside its end.
    end: Tick

    @property
    def path(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)


@dataclass(frozen=True)
class LineChart:
    title: str
    lines: list[Line]
    across: list[Tick]
    up: list[Tick]

    template = "report/_line_chart.html"
    frame = {"width": WIDTH, "height": HEIGHT, "left": LEFT, "right": RIGHT, "bottom": BOTTOM}


class Bar(NamedTuple):
    name: str
    value: int
    x: int
    y: int
    width: int


@dataclass(frozen=True)
class BarChart:
    title: str
    bars: list[Bar]
    height: int

    template = "report/_bar_chart.html"
    width = WIDTH


def line_chart(title: str, labels: Sequence[str], series: Sequence[Series]) -> LineChart:
    """Each series has a value for each label, of which there are two or more."""
    grid = _grid([value for each in series for value in each.values])
    xs = [LEFT + round((RIGHT - LEFT) * index / (len(labels) - 1)) for index in range(len(labels))]

    def height(value: float) -> int:
        return BOTTOM - round((BOTTOM - TOP) * (value - grid[0]) / (grid[-1] - grid[0]))

    ends = _spread([height(each.values[-1]) for each in series])
    lines = [
        Line(name, list(zip(xs, map(height, values), strict=True)), Tick(end, f"{values[-1]:g}"))
        for (name, values), end in zip(series, ends, strict=True)
    ]
    across = list(map(Tick, xs, labels))[:: -ceil(len(labels) / _MOST_LABELS)][::-1]
    return LineChart(title, lines, across, [Tick(height(value), str(value)) for value in grid])


def bar_chart(title: str, scores: Sequence[tuple[str, int]]) -> BarChart:
    least, most = min(0, *(score for _name, score in scores)), max(1, *(score for _name, score in scores))
    scale = WIDTH / (most - least)
    bars = [
        Bar(name, score, round((min(score, 0) - least) * scale), index * _BAR_ROOM, max(1, round(abs(score) * scale)))
        for index, (name, score) in enumerate(scores)
    ]
    return BarChart(title, bars, len(bars) * _BAR_ROOM)


def _grid(values: Sequence[float]) -> range:
    """Round numbers that take in all the values, and zero."""
    least, most = min(0, *values), max(1, *values)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (most - least) / step <= _MOST_GRID_LINES)
    return range(floor(least / step) * step, ceil(most / step) * step + 1, step)


def _spread(heights: Sequence[int]) -> list[int]:
    """Moves labels down until none covers another."""
    spread, free_from = list(heights), 0
    for index in sorted(range(len(heights)), key=heights.__getitem__):
        spread[index] = max(heights[index], free_from)
        free_from = spread[index] + _LABEL_HEIGHT
    return spread
