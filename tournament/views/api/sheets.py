"""Matches and their sheets as the API shows them."""

from collections import defaultdict
from operator import attrgetter
from typing import Any, Literal
from uuid import UUID

from django.db.models.functions import Coalesce
from pydantic import BaseModel, Field

from tournament.display.sheets import SheetDisplay
from tournament.models import Match, Seat, Slot, Tournament
from tournament.models.matches import MatchQuerySet

COLUMNS = {
    "id": "pk",
    "stage": "group__stage__number",
    "group": "group__name",
    "round": "round",
    "number": "number",
    "part": "part",
    "status": "status",
    "scores": "sheet__scores",
    "places": "sheet__places",
    "ending": "sheet__ending",
    "version": "sheet__version",
}


class ListedMatch(BaseModel):
    id: int
    stage: int
    group: str
    round: int
    number: int = Field(description="As on its paper sheet and on the pages. Addresses take the `id`.")
    part: str = Field(description="`main`, or the part of a bracket, such as `third_place`.")
    players: list[str | None] = Field(description="By seat. Null while not known, or for a bye.")
    status: Literal["waiting", "ready", "playing", "finished", "bye", "cancelled"]
    scores: list[int] | None = Field(description="Null until something is written.")
    places: list[int] | None
    ending: Literal["played", "time", "forfeit", "decision"] | None
    annulled: bool = Field(description="Finished, but it no longer counts, because one of its players left.")
    version: UUID = Field(description="Send this back with the next write.")


class SheetEntry(BaseModel):
    number: int = Field(description="What `replaces` refers to.")
    kind: str
    data: dict[str, Any]
    text: str
    scores: list[int] = Field(description="The totals after it.")
    problem: str | None = Field(description="Why it does not count, after a correction further up.")


class ScoreSheet(ListedMatch):
    rules: dict[str, Any]
    awaits_confirmation: bool
    entries: list[SheetEntry] = Field(description="Those that stand, in order.")


def matches_of(event: Tournament) -> MatchQuerySet:
    return Match.objects.of(event).current()


def listed(matches: MatchQuerySet) -> list[ListedMatch]:
    """In two queries and without model instances, because a large event has thousands."""
    # The versions are read first. If a write slips in between, the caller's next one is stale, which is safe.
    rows = [dict(zip(COLUMNS, values, strict=True)) for values in matches.values_list(*COLUMNS.values())]
    players, annulled = defaultdict(list), set()
    seats = Seat.objects.filter(match__in=matches)
    for match, name, left in seats.values_list("match", Coalesce("played_by__name", "player__name"), "slot__departure"):
        players[match].append(name)
        if left == Slot.Departure.ANNULLED:
            annulled.add(match)
    annulled &= {row["id"] for row in rows if row["status"] == Match.Status.FINISHED}
    return [_listed(row, players[row["id"]], row["id"] in annulled) for row in rows]


def _listed(row: dict[str, Any], players: list[str | None], annulled: bool) -> ListedMatch:
    if row["status"] == Match.Status.REPORTED:
        row["status"] = Match.Status.PLAYING.value
    columns = {key: value or None for key, value in row.items()}
    return ListedMatch.model_validate(columns | {"players": players, "annulled": annulled})


def score_sheet(match_id: int) -> ScoreSheet:
    return sheet_of(SheetDisplay(Match.objects.for_display(with_sources=False).get(pk=match_id)))


def sheet_of(shown: SheetDisplay) -> ScoreSheet:
    match = shown.match
    entries = [
        SheetEntry(
            number=row.line.entry.number,
            kind=row.line.entry.kind,
            data=dict(row.line.entry.data),
            text=row.text,
            scores=list(row.line.after.scores),
            problem=row.problem or None,
        )
        for row in shown.rows
    ]
    players = [player.name if (player := seat.played_by or seat.player) else None for seat in match.seats.all()]
    columns = {key: attrgetter(path.replace("__", "."))(match) for key, path in COLUMNS.items()}
    summary = _listed(columns, players, match.counts_for_nothing)
    is_reported = match.status == Match.Status.REPORTED
    return ScoreSheet(**summary.model_dump(), rules=shown.sheet.rules, awaits_confirmation=is_reported, entries=entries)
