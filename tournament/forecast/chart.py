"""The chance of being finished by each time of day, laid out for an SVG."""

from dataclasses import dataclass
from datetime import tzinfo
from math import ceil

from tournament.forecast.outlook import Outlook
from tournament.forecast.pace import MINUTE
from tournament.planning.simulation import SAFE

# The plot's edges, inside the template's viewBox.
LEFT, RIGHT, TOP, BOTTOM = 40, 384, 22, 152
POINTS = 60
MOST_TICKS = 6
TICK_STEPS = (5, 10, 15, 30, 60, 120, 240, 720, 1440)


@dataclass(frozen=True)
class Chart:
    curve: str
    # Each is a position and a label.
    times: list[tuple[int, str]]
    chances: list[tuple[int, str]]
    # Where the hall's closing time meets the curve.
    closing: tuple[int, int] | None

    @property
    def too_late(self) -> int:
        """The width of the part after closing."""
        return RIGHT - self.closing[0] if self.closing else 0


def chart(view: Outlook, zone: tzinfo) -> Chart:
    result = view.estimate
    edges = [result.at(0.002), result.at(0.998), *([] if view.minutes is None else [view.minutes])]
    margin = max(5, (max(edges) - min(edges)) / 12)
    first, last = min(edges) - margin, max(edges) + margin

    def x(minutes: float) -> int:
        return round(LEFT + (RIGHT - LEFT) * (minutes - first) / (last - first))

    def y(chance: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * chance)

    along = [first + (last - first) * step / POINTS for step in range(POINTS + 1)]
    along = sorted([*along, *edges])
    return Chart(
        " ".join(f"{x(minutes)},{y(result.chance(minutes))}" for minutes in along),
        [(x(minutes), label) for minutes, label in _ticks(view, zone, first, last)],
        [(y(chance), f"{chance:.0%}") for chance in (0, 0.5, SAFE)],
        None if view.minutes is None else (x(view.minutes), y(result.chance(view.minutes))),
    )


def _ticks(view: Outlook, zone: tzinfo, first: float, last: float) -> list[tuple[float, str]]:
    """Round times of day, or round lengths if the start is unknown."""
    needed = (last - first) / MOST_TICKS
    step = next((each for each in TICK_STEPS if each >= needed), ceil(needed / 1440) * 1440)
    origin = view.origin.astimezone(zone)
    is_timed = view.has_hours or view.is_live
    offset = (origin - origin.replace(hour=0, minute=0, second=0)) / MINUTE if is_timed else 0
    ticks = range(ceil((first + offset) / step) * step, int(last + offset) + 1, step)
    return [(each - offset, f"{each // 60 % 24 if is_timed else each // 60}:{each % 60:02}") for each in ticks]
