"""A series' table. A player is the same person in two events if the name is the same."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.core.cache import cache

from tournament.models import Tournament
from tournament.models.series import Series
from tournament.placings import placings


class Finish(NamedTuple):
    place: int | None
    # The player's number in that event.
    number: int


@dataclass(frozen=True)
class Row:
    rank: int
    name: str
    points: int
    titles: int
    # For each event that counts, with None where they did not play.
    finishes: list[tuple[Tournament, Finish | None]]


class SeriesDisplay:
    def __init__(self, series: Series) -> None:
        self.series = series
        self.events = list(series.events.filter(is_public=True).select_related("champion").order_by("created_at"))
        self.counted = {event: finishes for event in self.events if (finishes := _finishes(event))}

    @property
    def rows(self) -> list[Row]:
        points: dict[str, int] = defaultdict(int)
        for finishes in self.counted.values():
            for name, finish in finishes.items():
                points[name] += self.series.points_for(finish.place)
        rows: list[Row] = []
        for position, name in enumerate(sorted(points, key=points.__getitem__, reverse=True), 1):
            rank = rows[-1].rank if rows and rows[-1].points == points[name] else position
            titles = sum(str(event.champion) == name for event in self.counted if event.champion)
            theirs = [(event, finishes.get(name)) for event, finishes in self.counted.items()]
            rows.append(Row(rank, name, points[name], titles, theirs))
        return rows


def _finishes(event: Tournament) -> dict[str, Finish]:
    """By name, and empty until the event is over."""

    def work_out() -> dict[str, Finish]:
        last = event.stages.last()
        if last is None or last.groups.filter(is_settled=False).exists():
            return {}
        return {each.player.name: Finish(each.place, each.player.number) for each in placings(event)}

    return cache.get_or_set(f"finishes:{event.uuid}:{event.stamp}", work_out, timeout=None) or {}
