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
    def origins(self) -> dict[int, Standing]:
        """Each candidate's group."""
        if not self.is_complete:
            return {}
        kept = defaultdict(list)
        for slot in Slot.objects.filter(source_group__stage=self.stage, is_kept=True):
            if slot.source_group_id != self.reseating:
                kept[slot.source_group_id].append(slot.player_id)
        origins: dict[int, Standing] = {}
        for standing in standings_of(self.stage.groups.all()):
            through = kept[standing.group.pk] or standing.finishers[: self.stage.advance]
            origins |= dict.fromkeys([player for player in standing.finishers if player not in through][:1], standing)
        return origins

    @cached_property
    def players(self) -> dict[int, Player]:
        return {pk: standing.players[pk] for pk, standing in self.origins.items()}

    @cached_property
    def lots(self) -> dict[Lot, list[int]]:
        return lot_orders(self.stage.lots.filter(group=None), self.players)

    @cached_property
    def table(self) -> Table[int]:
        rows = [row for pk, standing in self.origins.items() for row in standing.table.rows if row.player == pk]
        return rank_across(rows, self.stage.scheme, lots=list(self.lots.values()))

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
