"""The report, section by section. Nothing here is stored, so it follows every correction."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import Prefetch, Q, prefetch_related_objects
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tournament.display.panels import BRIEF, WITH_CROSS_TABLE, panels_of
from tournament.formats.fixtures import Part
from tournament.models import Group, Match, Player, Stage, Tournament
from tournament.placings import Placing, placings, winners
from tournament.report import spots
from tournament.report.display import prose, subjects
from tournament.report.display.commentary import Addition, additions_of
from tournament.report.display.final import Final, final_of, title_race
from tournament.report.display.records import records_of
from tournament.standings import Standing, standings_of

# Past these, the article would be a list. It links to the pages that have the rest, or folds it away.
_MOST_PLACINGS = 32
_MOST_GROUPS_UNFOLDED = 16
_LONGEST_ROAD = 12


@dataclass
class Section:
    spot: str
    title: str
    text: str = ""
    # The partial in templates/report/ that draws what the results give, and what it needs.
    partial: str = ""
    facts: dict[str, Any] = field(default_factory=dict)
    addition: Addition | None = None
    parts: list["Section"] = field(default_factory=list)
    folded_parts: list["Section"] = field(default_factory=list)
    # Of its heading.
    level: int = 3

    def commentary_html(self) -> SafeString | None:
        return self.addition.html(self.level + 1) if self.addition else None

    def is_empty(self) -> bool:
        return not (self.text or self.partial or self.addition or self.parts)


class Article:
    """While it is being edited, it also has the sections that have nothing to say yet."""

    def __init__(self, event: Tournament, is_editing: bool = False) -> None:
        prefetch_related_objects([event], Prefetch("stages__groups", Group.objects.order_by("number")))
        self.event, self.is_editing = event, is_editing
        self.stages = list(event.stages.all())
        self.is_over = event.is_over()
        self._finished = Match.objects.of(event).filter(status=Match.Status.FINISHED)
        self._low_wins = self.stages[-1].scheme.low_wins
        self._additions = additions_of(event)
        self._discussed = subjects.matches_at(event, self._additions)
        # Each section takes its own, so that those which are left have none.
        self._unplaced = dict(self._additions)

        played = self._finished.count()
        self.headline = prose.headline(winners(event), played > 0, self.is_over)
        self.opening = self._section(spots.OPENING, self._opening(played), level=2)
        sections = [self._placings(), *self._stages(), self._road(), self._records(), self._section(spots.CLOSING)]
        self.sections = [each for each in sections if is_editing or not each.is_empty()]
        self.adrift = [
            Section(spot, each.commentary.subject or _("Commentary"), addition=each, level=4)
            for spot, each in self._unplaced.items()
        ]

    def has_running_scores(self) -> bool:
        """A bracket shows them, and so does a match with commentary."""
        in_play = Match.objects.of(self.event).filter(status__in=(Match.Status.PLAYING, Match.Status.REPORTED))
        brackets = [stage for stage in self.stages if stage.shape.is_bracket]
        discussed = [match.pk for match in self._discussed.values()]
        return in_play.filter(Q(group__stage__in=brackets) | Q(pk__in=discussed)).exists()

    def _section(
        self, spot: str, sentences: Iterable[str] = (), title: str = "", partial: str = "", level: int = 3, **facts: Any
    ) -> Section:
        title, partial = title or str(subjects.TITLES[spot]), partial and f"report/_{partial}.html"
        addition = self._unplaced.pop(spot, None)
        return Section(spot, title, prose.paragraph(sentences), partial, facts, addition, level=level)

    @cached_property
    def _places(self) -> list[Placing]:
        return placings(self.event) if self.is_over else []

    @cached_property
    def _champions_matches(self) -> list[Match]:
        champion = self.event.champion
        return list(self._finished.filter(seats__player=champion).for_display()) if champion else []

    def _opening(self, played: int) -> Iterator[str]:
        players = self.event.players.exclude(status=Player.Status.REPLACED).count()
        yield from prose.the_field(self.event, players, played, self.is_over)
        if self.event.champion:
            yield from prose.the_champion(self.event.champion, self._champions_matches)
            yield from prose.the_podium(self._places)

    def _placings(self) -> Section:
        shown, rest = self._places[:_MOST_PLACINGS], self._places[_MOST_PLACINGS:]
        if rest:
            # Of those who share a place, all or none.
            shown = [each for each in shown if each.place != rest[0].place]
        partial = "placings" if self._places else ""
        return self._section(spots.PLACINGS, partial=partial, placings=shown, has_more=bool(rest))

    def _road(self) -> Section:
        matches = self._champions_matches
        partial = "road" if 1 < len(matches) <= _LONGEST_ROAD else ""
        return self._section(spots.ROAD, partial=partial, matches=matches)

    def _records(self) -> Section:
        records = records_of(self.event, self._low_wins)
        waiting = [_("In an event of this size, records are shown while no match is left to play.")]
        sentences = waiting if records.must_wait else []
        return self._section(spots.RECORDS, sentences, partial="records" if records else "", records=records)

    def _stages(self) -> Iterator[Section]:
        every = standings_of(group for stage in self.stages for group in stage.groups.all())
        by_stage = [[each for each in every if each.stage == stage] for stage in self.stages]
        final = self._finished.filter(pk=pk).for_display().first() if (pk := final_of(by_stage[-1])) else None
        last = self._final(final) if final else None
        for stage, standings in zip(self.stages, by_stage, strict=True):
            after = [each for each in every if each.stage == standings[0].next_stage]
            is_only_the_final = last and stage == self.stages[-1] and len(standings[0].matches) == 1
            if not is_only_the_final or spots.of_stage(stage.number) in self._additions:
                yield self._stage(stage, standings, after)
        if last:
            yield last

    def _stage(self, stage: Stage, standings: list[Standing], after: list[Standing]) -> Section:
        spot, is_one_group = spots.of_stage(stage.number), len(standings) == 1
        is_reached = any(each.is_settled or each.meetings for each in standings) and self._is_begun(stage)
        panels = self._panels(stage) if is_reached else [""] * len(standings)
        section = self._section(
            spot,
            self._about(stage, standings, after) if is_reached else (),
            str(stage),
            "stage" if is_reached else "",
            stage=stage,
            panel=panels[0] if is_one_group else "",
            chart=title_race(standings[0]) if self._is_title_race(standings, after) else None,
        )
        for standing, panel in [] if is_one_group else zip(standings, panels, strict=True):
            group = self._group(standing, panel)
            if group.addition or (panel and len(standings) <= _MOST_GROUPS_UNFOLDED):
                section.parts.append(group)
            elif panel:
                section.folded_parts.append(group)
        section.parts += [
            self._section(spot, prose.verdict(match), subjects.title_of(match), "match", level=4, match=match)
            for spot, match in self._discussed.items()
            if match.group.stage == stage and spot in self._unplaced
        ]
        return section

    def _is_begun(self, stage: Stage) -> bool:
        """A bye is a result from the moment of the draw."""
        return self.is_over or self._finished.filter(group__stage=stage).exists()

    def _is_title_race(self, standings: list[Standing], after: list[Standing]) -> bool:
        stage = standings[0].stage
        return self.is_over and len(standings) == 1 and not (after or stage.is_consolation or stage.shape.is_bracket)

    def _panels(self, stage: Stage) -> list[str]:
        return [
            *panels_of(stage.groups.all(), BRIEF if stage.group_count > _MOST_GROUPS_UNFOLDED else WITH_CROSS_TABLE)
        ]

    def _about(self, stage: Stage, standings: list[Standing], after: list[Standing]) -> Iterator[str]:
        yield from prose.a_stage(stage, standings)
        if len(standings) == 1:
            yield from prose.a_group(standings[0])
        if all(each.is_settled for each in standings):
            yield from prose.going_through([player for each in after for player in each.players.values()])
        if len(standings) == 1 and stage.shape.is_bracket and not after and not stage.is_consolation:
            before_final = 1 if stage.format == Stage.Kind.KNOCKOUT else 0
            last_rounds = Q(part__in=[Part.MAIN, Part.LOSERS], steps_left=before_final) | Q(part=Part.THIRD_PLACE)
            yield from prose.the_last_rounds(self._finished.filter(last_rounds, group__stage=stage).for_display())

    def _group(self, standing: Standing, panel: str) -> Section:
        spot = spots.of_group(standing.stage.number, standing.group.number)
        sentences = prose.a_group(standing) if panel else ()
        return self._section(spot, sentences, str(standing.group), "group" if panel else "", level=4, panel=panel)

    def _final(self, match: Match) -> Section:
        final = Final(match, self._low_wins)
        title = match.round_name if match.group.stage.shape.is_bracket else str(match.group.stage)
        return self._section(subjects.spot_of(match), final.sentences(), title, "final", final=final)
