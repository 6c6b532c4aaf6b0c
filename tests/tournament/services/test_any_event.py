"""Whole events of every format, with the mishaps of a real day mixed in at random."""

import os
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from scoring.league import Meeting, rank
from tests.events import KEEP, KNOCKOUT, LEAGUE, ORGANISER, REPLAY, champion, make_event, write
from tournament.models import Group, Match, Seat, Slot
from tournament.placings import placings
from tournament.runners_up import RunnersUp
from tournament.services import departures, players, rulings, swiss
from tournament.services.players import Entrant
from tournament.services.writing import Refused
from tournament.standings import Standing

# More seeds, for a longer search: EVENT_SEEDS=20 scripts/test -k any_event
SEEDS = range(int(os.environ.get("EVENT_SEEDS", 1)))


def groups(size):
    count = max(1, size // 3)
    return LEAGUE | {"group_count": count, "advance": 2 if count == 1 else 1, "wildcards": count // 3}


# Each format's stages for a number of players, and the sizes that are played every day.
FORMATS = {
    "league": (lambda size: [LEAGUE | {"legs": 1 + (size < 4)}], [2, 3, 6]),
    "knockout": (lambda size: [KNOCKOUT | {"third_place": True}], [2, 5, 33]),
    "double": (lambda size: [{"format": "double_elimination", "final_reset": True}], [2, 3, 11]),
    "swiss": (lambda size: [{"format": "swiss", "rounds": 3, "advance": 4}, KNOCKOUT], [2, 7, 12]),
    "groups": (lambda size: [groups(size), KNOCKOUT], [2, 10, 19]),
    "groups twice": (lambda size: [groups(size), LEAGUE | {"advance": 2}, KNOCKOUT], [4, 9]),
    "tables": (
        lambda size: [{"format": "tables", "rounds": 3, "advance": 3}, {"format": "tables", "rounds": 1}],
        [2, 7, 13],
    ),
}
CASES = [(name, size, 0) for name, (_, sizes) in FORMATS.items() for size in sizes] + [
    (name, Random(f"{name}{seed}").randint(2, 9 if name == "league" else 33), seed)
    for name in FORMATS
    for seed in SEEDS[1:]
]


class Day:
    def __init__(self, event, random):
        self.event, self.random = event, random
        self.matches = Match.objects.of(event).current()

    def pick(self, rows):
        rows = list(rows)
        return self.random.choice(rows) if rows else None

    def coin(self):
        return self.random.random() < 0.5

    def score(self, match, by):
        seats = match.sheet.seats
        if seats == 2 and self.random.random() < 0.1:
            return write(match, "forfeit", by, absent=self.random.choice([[0], [1], [0, 1]]))
        may_draw = self.event.game == "moemoe" and not match.sheet.needs_winner
        scores = self.random.choices(range(4), k=seats) if may_draw else self.random.sample(range(8), seats)
        return write(match, "totals", by, scores=scores)

    def correct(self):
        if match := self.pick(self.matches.filter(status="finished")):
            self.score(match, self.random.choice([KEEP, REPLAY]))

    def undo(self):
        if match := self.pick(self.matches.filter(status="finished")):
            write(match, "undo", self.random.choice([KEEP, REPLAY]))

    def withdraw(self):
        active = self.event.players.filter(status="active")
        if active.count() > 2:
            disqualify = self.random.random() < 0.3
            departures.withdraw(self.pick(active), REPLAY, disqualify=disqualify, keep_round=self.coin())

    def reinstate(self):
        if player := self.pick(self.event.players.filter(status="withdrawn")):
            departures.reinstate(player, REPLAY, keep_round=self.coin())

    def enter_late(self):
        players.add_players(self.event, REPLAY, [Entrant(f"Late {self.event.players.count()}")])

    def substitute(self):
        newcomer = Entrant(f"Sub {self.event.players.count()}")
        departures.substitute(self.pick(self.event.players.filter(status="active")), ORGANISER, newcomer)

    def cancel(self):
        stage = self.pick(self.event.stages.all())
        if self.random.random() < 0.6:
            rulings.cancel_rounds(stage, REPLAY, self.random.randint(2, 3))
        else:
            rulings.restore_matches(stage, REPLAY)

    def mishap(self):
        kinds = [self.correct, self.correct, self.undo, self.withdraw, self.reinstate, self.enter_late, self.substitute]
        with suppress(Refused):
            self.random.choice([*kinds, self.cancel])()

    def step(self):
        """Do the next thing that the desk would ask for."""
        if match := self.pick(self.matches.to_play()[:4]):
            return self.score(match, REPLAY)
        for stage in self.event.stages.all():
            if not swiss.obstacle(stage):
                return swiss.pair_round(stage, REPLAY)
            for group in stage.groups.filter(is_settled=False):
                if Standing(group).awaits_acceptance:
                    return rulings.accept_uneven(group, REPLAY)
                if Standing(group).blocking_ties:
                    return self.draw_lots(group, Standing(group))
            if stage.wildcards and RunnersUp(stage).blocking_ties:
                return self.draw_lots(stage, RunnersUp(stage))
        return pytest.fail("The event is stuck.")

    def draw_lots(self, where, ranking):
        tie = ranking.blocking_ties[0]
        rulings.record_lot(where, REPLAY, [ranking.players[pk] for pk in self.random.sample(tie, len(tie))], "lot")

    def check(self):
        seats = Seat.objects.filter(match__in=self.matches.exclude(status="cancelled"), player__isnull=False)
        assert set(Counter(seats.values_list("match__group__stage", "match__round", "player")).values()) <= {1}
        slots = Slot.objects.filter(group__stage__tournament=self.event, player__isnull=False)
        assert set(Counter(slots.values_list("group__stage", "player")).values()) <= {1}
        for group in Group.objects.filter(stage__tournament=self.event):
            standing = Standing(group)
            assert group.is_settled == standing.is_settled
            if not group.stage.shape.is_bracket:
                assert standing.table.rows == fresh_rows(standing)


def fresh_rows(standing):
    """From the entries themselves, not from what the sheets keep."""
    meetings = []
    for match in standing.group.matches.current().for_display().prefetch_related("sheet__entries"):
        seated, result = tuple(seat.player_id for seat in match.seats.all()), match.sheet.read().state.result
        assert result == match.sheet.result
        if result and standing.annulled.isdisjoint(seated):
            meetings.append(Meeting(seated, result.scores, result.places, result.tallies))
        elif len(seated) == 1 and seated[0] and match.status != "cancelled":
            meetings.append(Meeting(seated, (0,), (1,)))
    ranked = [player for player in standing.players if player not in standing.annulled]
    is_one_table = standing.stage.format == "tables" and standing.group.matches.current().count() == 1
    return rank(
        ranked, meetings, replace(standing.stage.scheme, is_one_table=is_one_table), lots=list(standing.lots.values())
    ).rows


@pytest.mark.django_db
@pytest.mark.slow
@pytest.mark.parametrize(("name", "size", "seed"), CASES)
def test_whatever_happens_an_event_ends_with_one_champion(client, name, size, seed):
    random = Random(f"{name} {size} {seed}")
    game = "ikki" if name == "tables" else "moemoe"
    policy = random.choice(["annul", "forfeit"])
    day = Day(make_event(size, *FORMATS[name][0](size), game=game, on_withdrawal=policy), random)
    mishaps = 7
    while not champion(day.event):
        day.step()
        while mishaps and random.random() < (0.6 if champion(day.event) else min(0.5, 3 / size)):
            mishaps -= 1
            day.mishap()
            day.check()
    day.check()
    assert [each.player for each in placings(day.event) if each.place == 1] == [day.event.champion]
    for page in ("", "results/", "matches/"):
        assert client.get(day.event.get_absolute_url() + page).status_code == 200
