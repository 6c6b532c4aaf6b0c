"""Where a group stands. Always derived from the sheets and the organiser's rulings, never stored."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from django.db.models import prefetch_related_objects

from scoring.league import Exact, Meeting, Row, Table, exact, rank
from tournament.formats.fixtures import Part
from tournament.group_records import GroupRecords
from tournament.group_records import Played as Played
from tournament.models import Adjustment, Group, Lot, Match, Occupant, Player, Slot, Stage, Vacancy

# Players who share a rank, by primary key.
Tier = tuple[int, ...]


def standings_of(groups: Iterable[Group], *, is_for_display: bool = False) -> list["Standing"]:
    """In the order given. However many groups there are, their standings share one handful of queries.

    Like a single `Standing`, they read on first use: to compare with a later state, take the values before writing.
    """
    groups = list(groups)
    prefetch_related_objects(groups, "stage__tournament")
    records = GroupRecords(groups, is_for_display=is_for_display)
    return [Standing(group, records) for group in groups]


class Standing:
    def __init__(self, group: Group, records: GroupRecords | None = None) -> None:
        self.group = group
        self.stage = group.stage
        self.records = records or GroupRecords([group])

    @property
    def next_stage(self) -> Stage | None:
        return self.records.stage_after(self.stage)

    @cached_property
    def slots(self) -> list[Slot]:
        return self.records.slots[self.group.pk]

    @cached_property
    def players(self) -> dict[int, Player]:
        return {slot.player.pk: slot.player for slot in self.slots if slot.player}

    @cached_property
    def _departures(self) -> dict[int, str]:
        return {slot.player_id: slot.departure for slot in self.slots if slot.player_id and slot.departure}

    @cached_property
    def departed(self) -> set[int]:
        return set(self._departures)

    @cached_property
    def annulled(self) -> set[int]:
        return {player for player, departure in self._departures.items() if departure == Slot.Departure.ANNULLED}

    @cached_property
    def matches(self) -> list[Played]:
        return self.records.matches[self.group.pk]

    @cached_property
    def meetings(self) -> list[Meeting[int]]:
        """Those that count."""
        return [match.meeting for match in self.matches if match.meeting and self.annulled.isdisjoint(match.players)]

    @cached_property
    def lots(self) -> dict[Lot, list[int]]:
        return lot_orders(self.records.lots[self.group.pk], self.players)

    @cached_property
    def adjustments(self) -> list[Adjustment]:
        return [each for each in self.records.adjustments[self.stage.pk] if each.player_id in self.players]

    @cached_property
    def _asked_to_sit_out(self) -> list[tuple[int, int]]:
        asked = self.records.sit_outs[self.stage.pk] if self.stage.allows_sitting_out else ()
        return [(player, number) for player, number in asked if player in self.players]

    @cached_property
    def sat_out(self) -> list[tuple[int, int]]:
        """Each player and round that earns the points for sitting out: it is published, and they are not in it."""
        if not self._asked_to_sit_out:
            return []
        held = [match for match in self.matches if match.status != Match.Status.CANCELLED]
        rounds, seated = {each.round for each in held}, {(pk, each.round) for each in held for pk in each.players}
        return [asked for asked in self._asked_to_sit_out if asked[1] in rounds and asked not in seated]

    def playing_in(self, number: int) -> set[int]:
        """Who is to be paired in this Swiss round. Nobody sits out if that would leave it without a match."""
        staying = self.players.keys() - self.departed
        playing = staying - {player for player, each in self._asked_to_sit_out if each == number}
        return playing if len(playing) > 1 else staying

    @cached_property
    def table(self) -> Table[int]:
        adjustments: dict[int, Exact] = defaultdict(int)
        for each in self.adjustments:
            adjustments[each.player_id] += exact(each.points)
        ranked = [player for player in self.players if player not in self.annulled]
        scheme = replace(self.stage.scheme, is_one_table=self.stage.shape.has_tables and len(self.matches) == 1)
        lots, sat_out = list(self.lots.values()), Counter(player for player, _round in self.sat_out)
        return rank(ranked, self.meetings, scheme, adjustments=adjustments, lots=lots, sat_out=sat_out)

    @cached_property
    def tiers(self) -> list[Tier]:
        """Best first. A leaver who would go through, or hold up those who do in a dead tie, makes way for the next."""
        tiers: list[Tier] = []
        ahead = 0
        for tier in self._earned_tiers:
            is_in_the_way = ahead < self.stage.advance or (len(tier) > 1 and ahead < self._places_at_stake)
            parts = self._without(tier, self.departed) if is_in_the_way and self.next_stage else [tier]
            tiers += parts
            ahead += sum(map(len, parts))
        return tiers

    @cached_property
    def placing_ranks(self) -> dict[int, int]:
        """By results alone, so that nobody moves up past one who went home. The disqualified have none."""
        ranks: dict[int, int] = {}
        for tier in self._tiers_on_merit:
            level, rank = tuple(pk for pk in tier if pk not in self._disqualified), len(ranks) + 1
            ranks |= dict.fromkeys(level, rank)
            # A lot can order those who stayed, and leave out one who was level with them.
            for tied in (tuple(pk for pk in level if pk not in self.departed), level):
                if len(parts := self._split_by_lot(tied)) > 1:
                    ranks |= {pk: rank + index for index, (pk,) in enumerate(parts)}
        return ranks if self.next_stage or not self.stage.shape.is_bracket else self._with_title_passed_on(ranks)

    def _with_title_passed_on(self, ranks: dict[int, int]) -> dict[int, int]:
        """One who left before a bye in the final comes next after whoever has the title instead."""
        if not self.tiers:
            return {}
        return {pk: 1 if pk in self.tiers[0] else max(rank, 2) for pk, rank in ranks.items()}

    @property
    def _disqualified(self) -> set[int]:
        return {pk for pk in self.departed if self.players[pk].is_disqualified}

    @cached_property
    def _tiers_on_merit(self) -> list[Tier]:
        return self._tiers_by_progress() if self.stage.shape.is_bracket else tiers_of(self.table)

    @cached_property
    def _earned_tiers(self) -> list[Tier]:
        """Without the disqualified, or, before the last stage, those who left with matches to play."""
        out = self._disqualified
        if self.departed and self.next_stage:
            out |= self.left_early()
        ranked = self._tiers_on_merit
        if self.stage.shape.is_bracket and ranked:
            out |= {pk for pk in ranked[0] if pk in self.departed and not self._won_last_match(pk)}
        return [part for tier in ranked for part in self._without(tier, out)]

    def left_early(self) -> set[int]:
        """A league or a bracket forfeits what a leaver had still to play. Other formats stop seating them."""
        early = {pk for pk in self.departed if (self.group.pk, pk) in self.records.forfeited_by_leaving}
        early.update(pk for match in self.matches if match.status in Match.OPEN for pk in match.players)
        if not (self.stage.shape.is_bracket or self.stage.shape.is_round_robin):
            last = self.matches[-1].round if self.matches and not self.has_rounds_to_pair else None
            stayed = {player for player, number in self.sat_out if number == last}
            early |= self.departed.difference(stayed, *(each.players for each in self.matches if each.round == last))
        return early & self.departed

    def _without(self, tier: Tier, out: set[int]) -> list[Tier]:
        return [part for part in self._split_by_lot(tuple(pk for pk in tier if pk not in out)) if part]

    @property
    def _places_at_stake(self) -> int:
        return (
            self.stage.advance + bool(self.stage.wildcards) if self.next_stage else int(not self.stage.is_consolation)
        )

    @property
    def ranked_rows(self) -> list[Row[int]]:
        """For lists that take every format. A bracket's are ranked by how far each player got, with leavers last."""
        if not self.stage.shape.is_bracket:
            return list(self.table.rows)
        rows = {row.player: row for row in self.table.rows}
        ranked: list[Row[int]] = []
        tiers = self._earned_tiers
        placed = {player for tier in tiers for player in tier}
        for tier in (*tiers, [player for player in rows if player not in placed]):
            ranked += [replace(rows[player], rank=len(ranked) + 1) for player in tier]
        return ranked

    @cached_property
    def is_complete(self) -> bool:
        """Nothing is left to play."""
        if self.records.has_open_match(self.group.pk) or any(slot.occupant is Vacancy.PENDING for slot in self.slots):
            return False
        # A lone player goes through, unless the event is still waiting for its players.
        if len(self.slots) < 2 and self.stage.tournament_id not in self.records.drawn_events:
            return False
        return not self.has_rounds_to_pair

    @property
    def has_rounds_to_pair(self) -> bool:
        if not self.stage.shape.is_paired_by_round or len(self.players) - len(self.departed) < 2:
            return False
        return not self.matches or self.matches[-1].round < self.stage.rounds

    @cached_property
    def is_uneven(self) -> bool:
        """Play is over, and some had more matches than others."""
        if self.stage.shape.is_bracket or not self.is_complete or self.tolerates_uneven:
            return False
        return len({row.played + row.sat_out for row in self.table.rows if row.player not in self.departed}) > 1

    @property
    def tolerates_uneven(self) -> bool:
        """A Swiss's late entrants simply start behind."""
        is_swiss = self.stage.shape.is_paired_by_round
        return is_swiss and all(match.status != Match.Status.CANCELLED for match in self.matches)

    @cached_property
    def blocking_ties(self) -> list[Tier]:
        """Dead ties that decide who goes through, whom they meet, or the title."""
        if not self.is_complete:
            return []
        ties = ties_within(self.tiers, self._places_at_stake)
        if ties and self.seeding_is_moot():
            through = set(self.finishers[: self.stage.advance])
            return [tie for tie in ties if not through.issuperset(tie)]
        return ties

    def seeding_is_moot(self) -> bool:
        """Everyone who goes through meets everyone else next, so their order needs no lot."""
        after = self.next_stage
        if after is None or after.group_count > 1:
            return False
        field = self.records.field_sizes[after.pk]
        return after.shape.is_round_robin or field <= (after.seats if after.shape.has_tables else 2)

    @property
    def awaits_acceptance(self) -> bool:
        return self.is_uneven and not self.group.uneven_accepted

    @cached_property
    def is_settled(self) -> bool:
        return self.is_complete and not self.awaits_acceptance and not self.blocking_ties

    @cached_property
    def finishers(self) -> list[int]:
        """In the order in which they qualify. Only meaningful once settled."""
        return [player for tier in self.tiers for player in tier]

    def finisher(self, rank: int) -> Occupant:
        if not self.is_settled:
            return Vacancy.PENDING
        return self.finishers[rank - 1] if rank <= len(self.finishers) else Vacancy.NOBODY

    def _tiers_by_progress(self) -> list[Tier]:
        """By the last round reached, then by the matches for places, the earliest first, then by winning in that round.

        Two who both stayed away come after one who played that round and lost.
        """
        reached = dict.fromkeys(self.players, (0, False, True))
        play_offs = dict.fromkeys(self.players, 0)
        for match in self.matches:
            for seat, player in enumerate(match.players):
                won = match.status == Match.Status.BYE or bool(match.meeting and match.meeting.places[seat] == 1)
                if match.part in (Part.THIRD_PLACE, Part.PLACING):
                    play_offs[player] += won << (self.matches[-1].round - match.round)
                else:
                    reached[player] = (match.round, won, not match.meeting or 1 in match.meeting.places)
        merit = {player: (last, play_offs[player], won, came) for player, (last, won, came) in reached.items()}
        return [tuple(tier) for _, tier in groupby(sorted(merit, key=merit.__getitem__, reverse=True), merit.get)]

    def has_won_by_a_bye(self, player: int) -> bool:
        """They are alone at the top of a bracket, and its final was a bye."""
        theirs = (
            [match.status for match in self.matches if player in match.players] if self.stage.shape.is_bracket else []
        )
        return theirs[-1:] == [Match.Status.BYE] and self._tiers_on_merit[0] == (player,)

    def _won_last_match(self, player: int) -> bool:
        """A bye is no way to the title for one who had gone home by then."""
        if self._departures.get(player) == Slot.Departure.AS_WINNER:
            return True
        last = [
            match for match in self.matches if player in match.players and (match.meeting or match.part != Part.RESET)
        ]
        return any(match.meeting and match.meeting.places[match.players.index(player)] == 1 for match in last[-1:])

    def _split_by_lot(self, tier: Tier) -> list[Tier]:
        for order in self.lots.values():
            if set(tier) <= set(order):
                return [(player,) for player in order if player in tier]
        return [tier]


def lot_orders(lots: Iterable[Lot], players: dict[int, Player]) -> dict[Lot, list[int]]:
    by_number = {player.number: pk for pk, player in players.items()}
    return {lot: [by_number[number] for number in lot.order if number in by_number] for lot in lots}


def tiers_of(table: Table[int]) -> list[Tier]:
    return [tuple(row.player for row in rows) for _, rows in groupby(table.rows, lambda row: row.rank)]


def ties_within(tiers: list[Tier], places: int) -> list[Tier]:
    ties, ahead = [], 0
    for tier in tiers:
        if ahead < places and len(tier) > 1:
            ties.append(tier)
        ahead += len(tier)
    return ties
