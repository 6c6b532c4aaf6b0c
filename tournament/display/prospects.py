"""Who is through, who is out, and what the others need."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property

from django.utils.translation import gettext as _

from games.errors import RuleError
from games.registry import GAMES
from scoring.league.outlook import LARGEST_ROUND, Outcome, Outlook, Verdict
from tournament.models import Match, Slot, Vacancy
from tournament.standings import Standing


class Prospects:
    def __init__(self, standing: Standing) -> None:
        self.standing = standing
        self.stage = standing.stage

    def verdict(self, player: int) -> Verdict:
        if player in self._seated:
            return Verdict.THROUGH
        if self._is_handed_on:
            present = [each for each in self.standing.finishers if each not in self.standing.departed]
            may_yet = self._awaits_wildcards and player in present[: self.stage.advance + 1]
            return Verdict.OPEN if may_yet else Verdict.OUT
        return self._outlook.verdict(player) if self._outlook else Verdict.OPEN

    def needs(self) -> Iterator[str]:
        """In the last round, a sentence for each player whose own match can settle something."""
        return iter(self.needs_by_player().values())

    def needs_by_player(self) -> dict[int, str]:
        return dict(self._needs())

    def _needs(self) -> Iterator[tuple[int, str]]:
        outlook, players = self._outlook, self.standing.players
        opponents = {a: b for pair in self._remaining for a, b in (pair, pair[::-1])}
        if outlook is None or len(opponents) < 2 * len(self._remaining):
            return
        for row in self.standing.table.rows:
            if row.player in opponents and outlook.verdict(row.player) is Verdict.OPEN:
                after = {outcome: outlook.after(row.player, outcome) for outcome in outlook.outcomes}
                if sentence := _need(after):
                    names = {"name": players[row.player], "opponent": players[opponents[row.player]]}
                    yield row.player, sentence % names

    @cached_property
    def _next_slots(self) -> list[Slot]:
        return self.standing.records.onward_slots(self.standing.group.pk)

    @cached_property
    def _seated(self) -> set[int | None]:
        return {slot.player_id for slot in self._next_slots}

    @cached_property
    def _is_handed_on(self) -> bool:
        return any(slot.source_group_id == self.standing.group.pk and slot.player_id for slot in self._next_slots)

    @cached_property
    def _awaits_wildcards(self) -> bool:
        return any(not slot.source_group_id and slot.occupant is Vacancy.PENDING for slot in self._next_slots)

    @cached_property
    def _remaining(self) -> list[tuple[int, int]]:
        unfinished = [match.players for match in self.standing.matches if match.status in Match.OPEN]
        return [(players[0], players[1]) for players in unfinished if len(players) == 2]

    @cached_property
    def _outlook(self) -> Outlook[int] | None:
        standing, stage = self.standing, self.stage
        if not standing.next_stage or self._is_handed_on or not standing.meetings or not self._knows_what_remains():
            return None
        if any(slot.occupant is Vacancy.PENDING for slot in standing.slots) or self._will_be_uneven():
            return None
        return Outlook(
            standing.table.rows,
            standing.meetings,
            self._remaining,
            stage.scheme,
            places=stage.advance,
            last_hope=stage.advance + bool(stage.wildcards),
            score_decides=_allows_draws(stage.tournament.game),
            gone=standing.departed,
        )

    def _knows_what_remains(self) -> bool:
        """A league always does, and a Swiss once its last round is paired."""
        standing, shape = self.standing, self.stage.shape
        if shape.is_paired_by_round:
            return len(standing.players) <= LARGEST_ROUND and not standing.has_rounds_to_pair
        return shape.is_round_robin

    def _will_be_uneven(self) -> bool:
        """Then qualification is the organiser's to rule on."""
        if self.standing.tolerates_uneven:
            return False
        left = Counter(player for pair in self._remaining for player in pair)
        rows = [row for row in self.standing.table.rows if row.player not in self.standing.departed]
        return len({row.played + left[row.player] for row in rows}) > 1


@cache
def _allows_draws(key: str) -> bool:
    game = GAMES[key]
    try:
        result = game.start(game.read_rules({}), 2, False, {}).with_totals((0, 0), None).result
    except RuleError:
        return False
    return result is not None and result.is_draw


def _need(after: dict[Outcome, Verdict]) -> str:
    win, loss = after[Outcome.WIN], after[Outcome.LOSS]
    draw = after.get(Outcome.DRAW, loss)
    if win is Verdict.THROUGH:
        if draw is Verdict.THROUGH:
            return _("A draw against %(opponent)s sends %(name)s through.")
        if draw is Verdict.OUT and loss is Verdict.OUT:
            return _("%(name)s must beat %(opponent)s, and that is enough.")
        return _("A win over %(opponent)s sends %(name)s through.")
    if draw is Verdict.OUT and loss is Verdict.OUT:
        return _("%(name)s must beat %(opponent)s, and then it depends on the margin or on other results.")
    return _("%(name)s is out with a loss to %(opponent)s.") if loss is Verdict.OUT else ""
