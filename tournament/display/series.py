"""A series' table. A player is the same person in two events if the name is the same."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import NamedTuple

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from tournament.digests import fingerprint
from tournament.display.links import numbered_link
from tournament.models import Group, Tournament
from tournament.models.series import Series
from tournament.placings import placings_of

KEEP_SECONDS = 24 * 3600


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

    @property
    def html(self) -> SafeString:
        """Written here, since a template takes seconds over a hundred columns."""
        figures = f'<td class="points">{self.points}</td><td>{self.titles or ""}</td>'
        places = "".join(f"<td>{_link(event, finish) if finish else ''}</td>" for event, finish in self.finishes)
        name = f'<th scope="row" class="name">{escape(self.name)}</th>'
        return mark_safe(f"<tr><td>{self.rank}</td>{name}{figures}{places}</tr>")


class SeriesDisplay:
    def __init__(self, series: Series) -> None:
        self.series = series
        self._public = series.events.filter(is_public=True).order_by("created_at")

    @cached_property
    def stamps(self) -> list[tuple[object, object]]:
        """One for each public event."""
        return list(self._public.values_list("uuid", "results_stamp"))

    @property
    def html(self) -> SafeString:
        """The champions and the table, rendered once for each change of the series or of a result in it."""
        key, version = f"series:{self.series.pk}:{get_language()}", fingerprint(self.series.points, self.stamps)
        kept, html = cache.get(key, (None, ""))
        if kept != version:
            html = render_to_string("publishing/_series.html", {"series": self.series, "shown": self})
            cache.set(key, (version, html), KEEP_SECONDS)
        return SafeString(html)

    @cached_property
    def events(self) -> list[Tournament]:
        return list(self._public.select_related("champion"))

    @cached_property
    def counted(self) -> dict[Tournament, dict[str, Finish]]:
        """The events that are over, with each player's finish by name."""
        keys = {event: f"finishes:{event.uuid}:{event.results_stamp}" for event in self.events}
        known = cache.get_many(keys.values())
        found = _finishes([event for event, key in keys.items() if key not in known])
        cache.set_many(fresh := {keys[event]: finishes for event, finishes in found.items()}, KEEP_SECONDS)
        known |= fresh
        return {event: known[key] for event, key in keys.items() if known[key]}

    @property
    def rows(self) -> list[Row]:
        points: dict[str, int] = defaultdict(int)
        for finishes in self.counted.values():
            for name, finish in finishes.items():
                points[name] += self.series.points_for(finish.place)
        titles = Counter(event.champion.name for event in self.counted if event.champion)
        rows: list[Row] = []
        for position, name in enumerate(sorted(points, key=points.__getitem__, reverse=True), 1):
            rank = rows[-1].rank if rows and rows[-1].points == points[name] else position
            theirs = [(event, finishes.get(name)) for event, finishes in self.counted.items()]
            rows.append(Row(rank, name, points[name], titles[name], theirs))
        return rows


def _finishes(events: list[Tournament]) -> dict[Tournament, dict[str, Finish]]:
    """By name, and empty until an event's last stage is settled."""
    groups = Group.objects.filter(stage__tournament__in=events).order_by("stage__number", "-is_settled")
    # The row that wins is the last stage's, and an unsettled one if it has any.
    is_over = dict(groups.values_list("stage__tournament", "is_settled"))
    placed = placings_of([event for event in events if is_over.get(event.pk)])
    return {
        event: {each.player.name: Finish(each.place, each.player.number) for each in placed.get(event.pk, ())}
        for event in events
    }


def _link(event: Tournament, finish: Finish) -> str:
    return f'<a href="{numbered_link("public:player", event.slug)(finish.number)}">{finish.place or "–"}</a>'
