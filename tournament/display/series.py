"""A series' table. Players are the same in two events if they are linked to one person, or else have one name."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from html import escape
from uuid import UUID

from django.core.cache import cache
from django.db.models import Exists, OuterRef
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from scoring.spreadsheets.names import name_key
from tournament.digests import fingerprint
from tournament.display.finishes import KEEP_SECONDS as KEEP_SECONDS
from tournament.display.finishes import Finish as Finish
from tournament.display.finishes import by_date, finishes_of
from tournament.display.links import numbered_link
from tournament.models import Tournament
from tournament.models.series import Series
from tournament.people.models import Identity, Person, Visibility

# Whose a row is: a person's, that of a hidden one whom only archives know, a name's, or that of one player in one
# event who can be matched with nobody.
Holder = Person | UUID | str | tuple[int, int]


@dataclass(frozen=True)
class Row:
    rank: int
    name: str
    points: int
    titles: int
    # For each event that counts, with None where they did not play.
    finishes: list[tuple[Tournament, Finish | None]]
    # The events that are not among their best.
    dropped: frozenset[Tournament] = frozenset()
    person: Person | None = None

    @property
    def html(self) -> SafeString:
        """Written here, since a template takes seconds over a hundred columns."""
        figures = f'<td class="points">{self.points}</td><td>{self.titles or ""}</td>'
        places = "".join(f"<td>{self._place(event, finish) if finish else ''}</td>" for event, finish in self.finishes)
        return mark_safe(
            f'<tr><td>{self.rank}</td><th scope="row" class="name">{self._name}</th>{figures}{places}</tr>'
        )

    @property
    def _name(self) -> str:
        if not (self.person and self.person.is_shown):
            return escape(self.name)
        note = f" <small>{escape(self.person.note)}</small>" if self.person.note else ""
        return f'<a href="{self.person.get_absolute_url()}">{escape(self.name)}{note}</a>'

    def _place(self, event: Tournament, finish: Finish) -> str:
        place = f"({finish.place})" if finish.place and event in self.dropped else finish.place or "–"
        return f'<a href="{numbered_link("public:player", event.slug)(finish.number)}">{place}</a>'


class SeriesDisplay:
    def __init__(self, series: Series) -> None:
        self.series = series
        self._public = series.events.filter(is_public=True).order_by("pk")

    @cached_property
    def stamps(self) -> list[tuple[object, object]]:
        """One for each public event. A change to its date or to its people gives it a new one too."""
        return list(self._public.values_list("uuid", "results_stamp"))

    @property
    def html(self) -> SafeString:
        """The champions and the table, rendered once for each change of the series or of a result in it."""
        key = f"series:{self.series.pk}:{get_language()}"
        version = fingerprint(self.series.points, self.series.best_of, self.stamps)
        kept, html = cache.get(key, (None, ""))
        if kept != version:
            html = render_to_string("publishing/_series.html", {"series": self.series, "shown": self})
            cache.set(key, (version, html), KEEP_SECONDS)
        return SafeString(html)

    @cached_property
    def events(self) -> list[Tournament]:
        """Oldest first."""
        linked = Identity.objects.filter(player__tournament=OuterRef("pk"))
        return by_date(self._public.annotate(has_people=Exists(linked)))

    @cached_property
    def counted(self) -> dict[Tournament, dict[str, Finish]]:
        """The events that are over, with each player's finish by name."""
        return {event: {each.name: each for each in theirs} for event, theirs in finishes_of(self.events).items()}

    @property
    def rows(self) -> list[Row]:
        held = self._finishes_by_holder()
        points = {
            holder: Counter({event: self.series.points_for(finish.place) for event, finish in finishes.items()})
            for holder, finishes in held.items()
        }
        best = {holder: dict(earned.most_common(self.series.best_of)) for holder, earned in points.items()}
        rows: list[Row] = []
        for position, holder in enumerate(sorted(held, key=lambda each: -sum(best[each].values())), 1):
            finishes, total = held[holder], sum(best[holder].values())
            person = holder if isinstance(holder, Person) else None
            row = Row(
                rank=rows[-1].rank if rows and rows[-1].points == total else position,
                name=person.public_name if person else next(reversed(finishes.values())).name,
                points=total,
                titles=sum(_is_title(event, finish) for event, finish in finishes.items()),
                finishes=[(event, finishes.get(event)) for event in self.counted],
                dropped=frozenset(finishes.keys() - best[holder].keys()),
                person=person,
            )
            rows.append(row)
        return rows

    def _finishes_by_holder(self) -> dict[Holder, dict[Tournament, Finish]]:
        """An unlinked player joins the one person in the series who has played under that name, if there is one."""
        people = self._people()
        bearers: dict[str, set[Person]] = defaultdict(set)
        held: dict[Holder, dict[Tournament, Finish]] = defaultdict(dict)
        finishes = [(event, finish) for event, theirs in self.counted.items() for finish in theirs.values()]
        for event, finish in finishes:
            if person := people.get((event.pk, finish.number)):
                held[person][event] = finish
                if isinstance(person, Person) and not person.is_hidden:
                    bearers[name_key(finish.name)].add(person)
        for event, finish in finishes:
            if (event.pk, finish.number) not in people:
                key = name_key(finish.name)
                choices: list[Holder] = [*bearers[key], key] if len(bearers[key]) == 1 else [key]
                holder = next((each for each in choices if event not in held.get(each, ())), (event.pk, finish.number))
                held[holder][event] = finish
        return held

    def _people(self) -> dict[tuple[int, int], Person | UUID]:
        """By the event's key and the player's number. An alias is no name: it is somebody else's in the next event."""
        events = [event for event in self.counted if event.has_people]  # type: ignore[attr-defined]
        linked = Identity.objects.filter(player__tournament__in=events).select_related("player", "person")
        known = (each for each in linked if each.person or each.visibility == Visibility.HIDDEN)
        return {(each.player.tournament_id, each.player.number): each.person or each.key for each in known}


def _is_title(event: Tournament, finish: Finish) -> bool:
    return event.champion is not None and event.champion.number == finish.number
