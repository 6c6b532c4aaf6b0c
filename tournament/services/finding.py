"""Which of an event's matches a row of a results file is about."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from scoring.spreadsheets import Result
from scoring.spreadsheets.doubts import skeleton
from scoring.spreadsheets.record import composed
from scoring.wording import listed
from tournament.models import Match, Seat, Tournament
from tournament.services.writing import Refused


def names_in(match: Match) -> list[str]:
    """Spelt as the reader would give them."""
    return [composed(name) for name in match.names]


class Finder:
    """The players decide. A stage or a group that the event knows must agree; a round only chooses among several."""

    def __init__(self, event: Tournament, results: Sequence[Result] | None = None) -> None:
        """Given the `results` that it will be asked about, it loads only their matches."""
        self.event = event
        self.wanted = None if results is None else {frozenset(result.players) for result in results}
        self._spelling = {pk: composed(name) for pk, name in event.players.values_list("pk", "name")}
        self.names = set(self._spelling.values())
        self.stages: dict[str, set[int]] = defaultdict(set)
        self.groups: dict[str, set[int]] = defaultdict(set)
        self._by_key = {group.pk: group for stage in event.stages.all() for group in stage.groups.all()}
        for group in self._by_key.values():
            for label in (str(group.stage.number), str(group.stage)):
                self.stages[label].add(group.pk)
            for label in (group.name, str(group), str(group.stage)):
                self.groups[label].add(group.pk)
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
        return [match for match in free if str(match.round) == result.round] or free

    def take(self, match: Match, result: Result) -> None:
        self.taken[match.pk] = result

    def check_names(self, result: Result) -> None:
        for name in result.players:
            if name not in self.names:
                if alike := [known for known in self.names if skeleton(known) == skeleton(name)]:
                    message = _("No player is called “%(name)s”, but one is called “%(other)s”.")
                    raise Refused(message % {"name": name, "other": min(alike)})
                raise Refused(_("No player is called “%s”. Correct the name, or add the player first.") % name)

    def why_none(self, result: Result) -> str:
        if holder := self._holder(result):
            return _("Row %d is already about this match.") % holder.row
        names = listed(list(result.players))
        if elsewhere := self.matches.get(frozenset(result.players)):
            message = _("%(names)s meet in “%(where)s”, which is not the stage or group that this row gives.")
            return message % {"names": names, "where": elsewhere[0].where}
        return _("No match of %s is ready. Check the draw, and that the earlier results are all in.") % names

    def _placed(self, result: Result) -> list[Match]:
        matches = self.matches.get(frozenset(result.players), [])
        for groups in (self.stages.get(result.stage), self.groups.get(result.group)):
            matches = [match for match in matches if not groups or match.group_id in groups]
        return matches

    def _holder(self, result: Result, in_round: str = "") -> Result | None:
        """An earlier row about the same players. With `in_round`, one that is labelled just like this."""
        holders = [self.taken[match.pk] for match in self._placed(result) if match.pk in self.taken]
        if in_round:
            labels = (result.stage, result.group, in_round)
            holders = [each for each in holders if (each.stage, each.group, each.round) == labels]
        return holders[0] if holders else None
