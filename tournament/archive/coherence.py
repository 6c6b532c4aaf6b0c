"""Whether an archive's rows, each sound by itself, make an event that the site could have written."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zoneinfo import available_timezones

from django.utils.translation import gettext as _

from games.errors import RuleError
from games.registry import GAMES
from scoring.fold import fold
from scoring.league import TIEBREAKS
from scoring.models import Entry, Sheet
from scoring.writing import MOST_ENTRIES
from tournament.announcement.models import LONGEST_LABEL, MOST_CHOICES, Question
from tournament.archive import limits
from tournament.archive.contents import TABLES
from tournament.archive.errors import Damaged
from tournament.archive.reading import Rows
from tournament.formats.fixtures import Part
from tournament.models import Change, Group, Lot, Match, Player, Seat, Slot, Stage, Tournament
from tournament.models.events import MOST_PLAYERS
from tournament.models.timing import LONGEST_HAND, LONGEST_MATCH, MOST_TABLES, SHORTEST_HAND, Schedule
from tournament.outlines import OUTLINES


class Misfit(Exception):
    """Names the column that does not fit the rest."""


def check_coherence(rows: Rows) -> None:
    checks = Checks(rows)
    for table in TABLES:
        if check := getattr(checks, table.name, None):
            for position, row in enumerate(rows[table.name], 1):
                with _at(table.locate(position), checks.tournament):
                    check(row)


@contextmanager
def _at(where: str, event: Tournament) -> Iterator[None]:
    try:
        yield
    except Misfit as column:
        raise Damaged(f"{where}, {column}", _("It does not fit the rest of the event.")) from None
    except RuleError as error:
        raise Damaged(where, event.scorer.explain(error)) from None


def need(**holds: object) -> None:
    for column, condition in holds.items():
        if not condition:
            raise Misfit(column)


class Checks:
    """A method for each table that needs one, named after it. Each may lean on those before."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.tournament: Tournament = rows["event"][0]
        # Unsaved rows cannot be hashed, so these go by identity.
        self.children: dict[tuple[str, int], list[Any]] = defaultdict(list)
        for table, parent in {"groups": "stage", "slots": "group", "seats": "match", "entries": "sheet"}.items():
            for row in rows[table]:
                self.children[table, id(getattr(row, parent))].append(row)
        # Cards dealt on the site begin a sheet that has no entry yet.
        self.online_sheets = {id(match.sheet) for match in rows["matches"] if match.group.stage.online}

    def event(self, event: Tournament) -> None:
        stages = self.rows["stages"]
        need(slug=event.slug, game=event.game in GAMES, time_zone=event.time_zone in available_timezones())
        need(outline=event.outline in ("", *OUTLINES), stages=stages and _numbers(stages) == _from_one(len(stages)))
        need(game_name=not event.game_name or event.scorer.is_named_by_event)
        need(rules=isinstance(event.rules, dict), equipment=isinstance(event.equipment, dict))
        copies = sum(sheet.equipment is event.equipment for sheet in self.rows["sheets"])
        need(equipment=copies * len(json.dumps(event.equipment)) <= limits.MOST_EQUIPMENT)
        need(rules=event.rules == event.engine.read_rules(event.rules))
        event.engine.start(event.rules, event.engine.seats[0], False, event.equipment)
        need(sheets=len(self.rows["sheets"]) == len(self.rows["matches"]))

    def players(self, player: Player) -> None:
        need(name=player.name.strip())

    def stages(self, stage: Stage) -> None:
        known = (*TIEBREAKS, *self.tournament.engine.tallies)
        need(rules=isinstance(stage.rules, dict) and stage.house_rules is not None)
        need(tiebreaks=isinstance(stage.tiebreaks, list) and all(name in known for name in stage.tiebreaks))
        need(win_points=stage.win_points >= stage.draw_points >= stage.loss_points != stage.win_points)
        need(online=not stage.online or self.tournament.engine.live)
        if stage.is_consolation:
            stages = self.rows["stages"]
            need(is_consolation=1 < stage.number < len(stages) and not stages[stage.number].is_consolation)
        need(sit_out_points=(stage.sit_out_points or 0) >= 0)
        need(group_count=_numbers(self.children["groups", id(stage)]) == _from_one(stage.group_count))

    def groups(self, group: Group) -> None:
        players = [id(slot.player) for slot in self.children["slots", id(group)] if slot.player]
        need(slots=len(set(players)) == len(players))

    def slots(self, slot: Slot) -> None:
        stage = slot.group.stage
        before = None if stage.is_consolation else stage.neighbour_among(dict(enumerate(self.rows["stages"], 1)), -1)
        need(source_group=slot.source_group is None or slot.source_group.stage is before)
        need(source_rank=slot.source_rank or not (slot.source_group or (slot.player is None and not slot.is_empty)))

    def sheets(self, sheet: Sheet) -> None:
        game, entries = self.tournament.engine, self.children["entries", id(sheet)]
        need(game=sheet.game == game.key, seats=1 <= sheet.seats <= game.seats[-1])
        need(rules=isinstance(sheet.rules, dict), equipment=isinstance(sheet.equipment, dict))
        need(rules=sheet.rules == game.read_rules(sheet.rules))
        need(entries=len(entries) <= MOST_ENTRIES and _numbers(entries) == _from_one(len(entries)))
        need(entries=all(self._is_sound(entry) for entry in entries))
        reading = fold(sheet.start(), entries)
        result = reading.state.result
        need(
            is_begun=sheet.is_begun == bool(reading.lines) or (sheet.is_begun and id(sheet) in self.online_sheets),
            is_level=sheet.is_level == (bool(entries) and result is None and reading.state.match.is_level),
            scores=_same(sheet.scores, reading.state.scores if reading.lines else []),
            places=_same(sheet.places, result.places if result else []),
            tallies=_same(sheet.tallies, dict(result.tallies) if result else {}),
            ending=sheet.ending == (result.ending if result else ""),
        )

    def _is_sound(self, entry: Entry) -> bool:
        is_known = entry.kind in self.tournament.scorer.forms and isinstance(entry.data, dict)
        return is_known and (entry.replaces is None or 1 <= entry.replaces < entry.number)

    def matches(self, match: Match) -> None:
        seats = self.children["seats", id(match)]
        need(round=match.round, part=match.part in tuple(Part))
        need(for_place=bool(match.for_place) == (match.part == Part.PLACING))
        need(steps_left=not match.for_place or match.steps_left in range(MOST_PLAYERS.bit_length()))
        need(seats=[seat.index for seat in seats] == list(range(match.sheet.seats)))
        if match.status in Match.SCORABLE:
            need(seats=len({id(seat.player) for seat in seats if seat.player}) == len(seats) > 1)
        if match.status in (Match.Status.FINISHED, Match.Status.REPORTED):
            need(status=match.sheet.ending)

    def seats(self, seat: Seat) -> None:
        need(slot=seat.slot is None or seat.slot.group is seat.match.group)
        if source := seat.source_match:
            need(source_match=source.group is seat.match.group and source.round < seat.match.round)

    def lots(self, lot: Lot) -> None:
        need(order=isinstance(lot.order, list) and all(type(number) is int for number in lot.order))
        need(group=lot.group is None or lot.group.stage is lot.stage)

    def schedules(self, schedule: Schedule) -> None:
        pace = schedule.minutes_per_hand
        need(tables=schedule.tables is None or 1 <= schedule.tables <= MOST_TABLES)
        longest = LONGEST_HAND if self.tournament.scorer.has_hands else LONGEST_MATCH
        need(minutes_per_hand=pace is None or SHORTEST_HAND <= pace <= longest)

    def questions(self, question: Question) -> None:
        choices = question.choices
        need(label=question.label.strip(), choices=isinstance(choices, list) and len(choices) <= MOST_CHOICES)
        need(choices=all(type(each) is str and 0 < len(each) <= LONGEST_LABEL for each in choices))
        need(label=sum(each.label == question.label for each in self.rows["questions"]) == 1)

    def history(self, change: Change) -> None:
        need(details=isinstance(change.details, dict) and all(type(text) is str for text in change.details.values()))


def _numbers(rows: list[Any]) -> list[int]:
    return [row.number for row in rows]


def _from_one(count: int) -> list[int]:
    return list(range(1, count + 1))


def _same(stored: object, worked_out: object) -> bool:
    """As JSON, where a tuple is a list and true is not 1."""
    return json.dumps(stored, sort_keys=True) == json.dumps(worked_out, sort_keys=True)
