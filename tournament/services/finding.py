"""Which of an event's matches a row of a results file is about."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from scoring.spreadsheets import Result, Unreadable
from scoring.spreadsheets.columns import plain_heading
from scoring.spreadsheets.doubts import skeleton
from scoring.spreadsheets.record import composed
from scoring.spreadsheets.wording import describe
from scoring.wording import listed
from tournament.models import Match, Seat, Tournament
from tournament.services.phases import is_phase, may_be_in
from tournament.services.writing import Refused


def names_in(match: Match) -> list[str]:
    """Spelt as the reader would give them."""
    return [composed(name) for name in match.names]


def _is_in_round(match: Match, label: str) -> bool:
    number = re.fullmatch("(?:round|r|第)?([0-9]+)(?:回戦|節)?", plain_heading(label))
    return number[1] == str(match.round) if number else plain_heading(label) == plain_heading(match.round_name)


class Finder:
    """The players decide.

    A stage or a group that the event knows must agree, and so must a word such as 決勝. A round's number only
    chooses among several.
    """

    def __init__(self, event: Tournament, results: Sequence[Result] | None = None) -> None:
        """Given the `results` that it will be asked about, it loads only their matches."""
        self.event = event
        self.wanted = None if results is None else {frozenset(result.players) for result in results}
        self._spelling = {pk: composed(name) for pk, name in event.players.values_list("pk", "name")}
        self.names = set(self._spelling.values())
        self.stages: dict[str, set[int]] = defaultdict(set)
        self.groups: dict[str, set[int]] = defaultdict(set)
        self._in_order = list(event.stages.all())
        self._by_key = {group.pk: group for stage in self._in_order for group in stage.groups.all()}
        for group in self._by_key.values():
            for label in (str(group.stage.number), str(group.stage)):
                self.stages[label].add(group.pk)
            for label in (group.name, str(group), str(group.stage)):
                self.groups[label].add(group.pk)
        self._is_phase = cache(is_phase)
        # The row that each match has been given to.
        self.taken: dict[int, Result] = {}
        self.reload()

    def reload(self) -> None:
        """Call when a result may have changed who plays later matches."""
        scorable = Match.objects.of(self.event).filter(status__in=Match.SCORABLE)
        # By the match's key, the name in each seat.
        self.seated: dict[int, list[str]] = defaultdict(list)
        seats = Seat.objects.filter(match__in=scorable)
        for match_id, player in seats.values_list("match", Coalesce("played_by", "player")):
            self.seated[match_id].append(self._spelling[player])
        keys = [pk for pk, names in self.seated.items() if self.wanted is None or frozenset(names) in self.wanted]
        loaded = scorable if len(keys) == len(self.seated) else scorable.filter(pk__in=keys)
        self.matches: dict[frozenset[str], list[Match]] = defaultdict(list)
        for match in loaded.select_related("sheet"):
            match.group = self._by_key[match.group_id]
            self.matches[frozenset(self.seated[match.pk])].append(match)
        # The matches with anything on their sheets, even if it was undone.
        self.written_on = set(scorable.filter(sheet__entries__number=1).order_by().values_list("pk", flat=True))

    def candidates(self, result: Result) -> list[Match]:
        """In order of play."""
        if result.round and self._holder(result, in_round=result.round):
            return []
        free = [match for match in self._placed(result) if match.pk not in self.taken]
        if len(free) < 2:
            return free
        return [match for match in free if _is_in_round(match, result.round)] or free

    def take(self, match: Match, result: Result) -> None:
        self.taken[match.pk] = result

    def check_names(self, result: Result) -> None:
        for name in result.players:
            if name not in self.names:
                if other := self._by_skeleton.get(skeleton(name)):
                    message = _("No player is called “%(name)s”, but one is called “%(other)s”.")
                    raise Refused(message % {"name": name, "other": other})
                raise Refused(_("No player is called “%s”. Correct the name, or add the player first.") % name)
            if result.players.count(name) > 1:
                raise Refused(describe(Unreadable("plays_themselves", text=name)))

    @cached_property
    def _by_skeleton(self) -> dict[str, str]:
        return {skeleton(name): name for name in sorted(self.names, reverse=True)}

    def why_none(self, result: Result) -> str:
        if holder := self._holder(result):
            return _("Row %d is already about this match.") % holder.row
        names = listed(list(result.players))
        if elsewhere := self.matches.get(frozenset(result.players)):
            if label := self._misfit(elsewhere[0], result):
                message = _(
                    "This row is for “%(label)s”, but so far %(names)s meet only in “%(where)s”. "
                    "Enter the earlier results first, or add them to the file. If it is that match, correct the row."
                )
                return message % {"label": label, "names": names, "where": elsewhere[0].where}
            message = _("%(names)s meet in “%(where)s”, which is not the stage or group that this row gives.")
            return message % {"names": names, "where": elsewhere[0].where}
        return _("No match of %s is ready. Check the draw, and that the earlier results are all in.") % names

    def _placed(self, result: Result) -> list[Match]:
        matches = self.matches.get(frozenset(result.players), [])
        for groups in (self.stages.get(result.stage), self.groups.get(result.group)):
            matches = [match for match in matches if not groups or match.group_id in groups]
        return [match for match in matches if not self._misfit(match, result)]

    def _misfit(self, match: Match, result: Result) -> str:
        """The row's label that rules this match out, if any. The event's own names mean what they do there."""
        stage, group, round_ = result.stage, result.group, result.round
        if round_ in self.stages and not round_.isdigit():
            return "" if match.group_id in self.stages[round_] else round_
        labels = ((stage, stage in self.stages, False), (group, group in self.groups, False), (round_, False, True))
        for label, is_own, is_round in labels:
            if not is_own and self._is_phase(label) and not may_be_in(label, match, self._in_order, is_round=is_round):
                return label
        return ""

    def _holder(self, result: Result, in_round: str = "") -> Result | None:
        """An earlier row about the same players. With `in_round`, one that is labelled just like this."""
        holders = [self.taken[match.pk] for match in self._placed(result) if match.pk in self.taken]
        if in_round:
            labels = (result.stage, result.group, in_round)
            holders = [each for each in holders if (each.stage, each.group, each.round) == labels]
        return holders[0] if holders else None
