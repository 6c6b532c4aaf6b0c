from collections import defaultdict
from functools import cached_property

from scoring.league import Table, rank_across
from tournament.models import Lot, Player, Slot, Stage
from tournament.standings import Standing, Tier, lot_orders, standings_of, tiers_of, ties_within


class RunnersUp:
    """The best of those who just missed out in each group, compared by their averages a match."""

    def __init__(self, stage: Stage, reseating: int | None = None) -> None:
        """`reseating` is a group whose qualifiers are about to follow its table, even if others were kept so far."""
        self.stage = stage
        self.reseating = reseating

    @cached_property
    def is_complete(self) -> bool:
        return not self.stage.groups.filter(is_settled=False).exists()

    @cached_property
    def standings(self) -> dict[int, Standing]:
        return {each.group.pk: each for each in standings_of(self.stage.groups.all())}

    @cached_property
    def origins(self) -> dict[int, Standing]:
        """Each candidate's group.

        One who has left stays a candidate, so that their leaving upsets nothing, unless they would take a place. Then
        the next in their group stands instead or, if that is a dead tie, all in it until a lot has ordered them.
        """
        queues = self._queues()
        passed_over: set[int] = set()
        while True:
            origins = {pk: standing for standing, queue in queues for pk in _first_tier(queue, passed_over)}
            if not (unwanted := self._unwanted(origins)):
                return origins
            passed_over |= unwanted

    def _queues(self) -> list[tuple[Standing, list[Tier]]]:
        """Those in each group who have not gone through, best first."""
        if not self.is_complete:
            return []
        kept = defaultdict(list)
        for slot in Slot.objects.filter(source_group__stage=self.stage, is_kept=True):
            if slot.source_group_id != self.reseating:
                kept[slot.source_group_id].append(slot.player_id)
        queues = []
        for standing in self.standings.values():
            through = kept[standing.group.pk] or standing.finishers[: self.stage.advance]
            queues.append((standing, [tuple(pk for pk in tier if pk not in through) for tier in standing.tiers]))
        return queues

    def _unwanted(self, origins: dict[int, Standing]) -> set[int]:
        """Leavers who would take a place, and anybody who is ranked behind another from their group."""
        if not any(standing.departed for standing in origins.values()):
            return set()
        unwanted, best = set(), dict[Standing, int]()
        for row in self._compare(origins).rows:
            standing = origins[row.player]
            has_left = row.player in standing.departed
            if (has_left and row.rank <= self.stage.wildcards) or row.rank > best.setdefault(standing, row.rank):
                unwanted.add(row.player)
        return unwanted

    def _compare(self, origins: dict[int, Standing]) -> Table[int]:
        rows = [row for pk, standing in origins.items() for row in standing.table.rows if row.player == pk]
        lots = lot_orders(self._recorded_lots, {pk: standing.players[pk] for pk, standing in origins.items()})
        return rank_across(rows, self.stage.scheme, lots=list(lots.values()))

    @cached_property
    def _recorded_lots(self) -> list[Lot]:
        return list(self.stage.lots.filter(group=None))

    @cached_property
    def players(self) -> dict[int, Player]:
        return {pk: standing.players[pk] for pk, standing in self.origins.items()}

    @cached_property
    def lots(self) -> dict[Lot, list[int]]:
        return lot_orders(self._recorded_lots, self.players)

    @cached_property
    def table(self) -> Table[int]:
        return self._compare(self.origins)

    @cached_property
    def tiers(self) -> list[Tier]:
        return tiers_of(self.table)

    @cached_property
    def blocking_ties(self) -> list[Tier]:
        return ties_within(self.tiers, self.stage.wildcards)

    @cached_property
    def chosen(self) -> list[int] | None:
        """Best first, or None while that is not known."""
        if not self.is_complete or self.blocking_ties:
            return None
        return [row.player for row in self.table.rows[: self.stage.wildcards]]


def _first_tier(queue: list[Tier], passed_over: set[int]) -> Tier:
    return next((left for tier in queue if (left := tuple(pk for pk in tier if pk not in passed_over))), ())
