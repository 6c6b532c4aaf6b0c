"""The changes that would shorten a programme, and the smallest of each kind that is enough."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from math import ceil

from games.contract import Data
from games.pace import pace_for
from tournament.formats import FORMATS
from tournament.planning.programme import Programme, StagePlan, time_limit
from tournament.planning.simulation import EFFORT, SAFE, Estimate, estimate
from tournament.planning.sketch import sketch

# Time limits are offered in these steps, in minutes.
LIMIT_STEP = 5
GROUP_SIZES = (8, 6, 5, 4, 3)
# Rough runs find where to look. Whatever is offered has had a full one.
ROUGH = EFFORT // 10
# What a change that is not enough must add to the chance, beside others that are.
WORTH_A_LOOK = 0.2


class Kind(StrEnum):
    """Each says what a fix's `amount` is."""

    SHORTER = "shorter"  # taken off the game's length rule, in every stage
    LIMIT = "limit"  # minutes
    GROUPS = "groups"  # in the first stage
    ROUNDS = "rounds"  # the first round to drop
    TABLES = "tables"  # in all
    ROLLING = "rolling"  # nothing


@dataclass(frozen=True)
class Fix:
    kind: Kind
    amount: int = 0
    stage: int = 0

    def new_rules(self, game: str, rules: Data) -> dict[str, int]:
        """The house rules that it changes, for a stage that has these."""
        pace = pace_for(game)
        if self.kind is Kind.SHORTER:
            return {pace.length_rule: max(1, rules[pace.length_rule] - self.amount)}
        if self.kind is Kind.LIMIT and pace.limit_rule and self.amount < time_limit(game, rules):
            return {pace.limit_rule: self.amount}
        return {}

    def applied_to(self, programme: Programme) -> Programme:
        match self.kind:
            case Kind.TABLES:
                return programme.with_hall(tables=self.amount)
            case Kind.ROLLING:
                return programme.with_hall(is_rolling=True)
            case Kind.ROUNDS:
                kept = [job for job in programme.jobs if job.round[0] != self.stage or job.round[1] < self.amount]
                return replace(programme, jobs=tuple(kept))
            case Kind.GROUPS:
                stages = (replace(programme.stages[0], groups=self.amount), *programme.stages[1:])
                return replace(programme, stages=stages, jobs=sketch(programme.players, stages))
        changed = [
            replace(stage, rules={**stage.rules, **self.new_rules(programme.game, stage.rules)})
            for stage in programme.stages
        ]
        return replace(programme, stages=tuple(changed))


@dataclass(frozen=True)
class Offer:
    fix: Fix
    estimate: Estimate
    chance: float

    @property
    def is_enough(self) -> bool:
        return self.chance >= SAFE


def offers(programme: Programme, minutes: float) -> list[Offer]:
    """The smallest of each kind that is enough. Then a step of any other kind, if it is worth a look."""
    before = estimate(programme)
    if before.chance(minutes) >= SAFE:
        return []
    found = [(steps, _smallest(steps, programme, minutes)) for steps in ladders(programme)]
    enough = [each for _steps, each in found if each]
    if not enough:
        return _first_of_several([steps for steps, _each in found], programme, minutes, before)
    worth = before.chance(minutes) + WORTH_A_LOOK
    mildest = [steps[0] for steps, each in found if not each]
    helpful = [fix for fix in mildest if offer(fix, programme, minutes, ROUGH).chance >= worth]
    return enough + [offer(fix, programme, minutes) for fix in helpful]


def _first_of_several(kinds: list[list[Fix]], programme: Programme, minutes: float, before: Estimate) -> list[Offer]:
    """Of each kind, the mildest step that saves a third of what is needed, or else the strongest. The best first."""
    goal = before.p90 - (before.p90 - minutes) / 3

    def saves_a_share(fix: Fix) -> bool:
        return estimate(fix.applied_to(programme), ROUGH).p90 <= goal

    def chosen(steps: list[Fix]) -> Fix:
        return steps[bisect_left(steps, True, key=saves_a_share)] if saves_a_share(steps[-1]) else steps[-1]

    found = [offer(chosen(steps), programme, minutes) for steps in kinds]
    helpful = [each for each in found if each.estimate.p90 <= before.p90 - LIMIT_STEP]
    return sorted(helpful, key=lambda each: each.estimate.p90)


def offer(fix: Fix, programme: Programme, minutes: float, effort: int = EFFORT) -> Offer:
    result = estimate(fix.applied_to(programme), effort)
    return Offer(fix, result, result.chance(minutes))


def _smallest(steps: list[Fix], programme: Programme, minutes: float) -> Offer | None:
    def seems_enough(fix: Fix) -> bool:
        return offer(fix, programme, minutes, ROUGH).chance >= SAFE - 0.1

    # More groups mean more finals, so those cannot be searched by halving.
    if steps[0].kind is Kind.GROUPS:
        likely = list(filter(seems_enough, steps))
    else:
        likely = steps[bisect_left(steps, True, key=seems_enough) :] if seems_enough(steps[-1]) else []
    tried = (offer(fix, programme, minutes) for fix in likely)
    return next((each for each in tried if each.is_enough), None)


def ladders(programme: Programme) -> list[list[Fix]]:
    """The possible fixes of each kind, mildest first."""
    stages = open_stages(programme)
    found = [
        _shorter(programme, stages),
        _limits(programme, stages),
        _more_groups(programme),
        *_fewer_rounds(programme),
        _more_tables(programme),
        [] if programme.hall.is_rolling else [Fix(Kind.ROLLING)],
    ]
    return [steps for steps in found if steps]


def open_stages(programme: Programme) -> list[StagePlan]:
    """Those with a round that has not begun."""
    last = dict(programme.rounds)
    return [stage for stage in programme.stages if last.get(stage.number, 0) > stage.round_begun]


def _shorter(programme: Programme, stages: list[StagePlan]) -> list[Fix]:
    rule = pace_for(programme.game).length_rule
    longest = max((stage.rules[rule] for stage in stages if rule), default=0)
    return [Fix(Kind.SHORTER, amount) for amount in range(1, longest)]


def _limits(programme: Programme, stages: list[StagePlan]) -> list[Fix]:
    """From one that would stop one match in ten, down to about three hands."""
    if not stages or not pace_for(programme.game).limit_rule:
        return []
    longest = max(min(programme.length(each).at(SAFE), time_limit(programme.game, each.rules) - 1) for each in stages)
    shortest = ceil(3 * programme.hall.minutes_per_hand / LIMIT_STEP)
    steps = range(min(int(longest), pace_for(programme.game).longest_limit) // LIMIT_STEP, shortest - 1, -1)
    return [Fix(Kind.LIMIT, step * LIMIT_STEP) for step in steps]


def _more_groups(programme: Programme) -> list[Fix]:
    first, players = programme.stages[0], programme.players
    if programme.has_started or first.round_begun or first.is_drawn_by_hand or len(programme.stages) == 1:
        return []
    if not FORMATS[first.format].is_round_robin:
        return []
    counts = sorted({ceil(players / size) for size in GROUP_SIZES} | {first.groups + 1})
    return [Fix(Kind.GROUPS, count) for count in counts if count > first.groups and players // count > first.advance]


def _fewer_rounds(programme: Programme) -> Iterator[list[Fix]]:
    rounds = programme.rounds
    for stage in programme.stages:
        if not FORMATS[stage.format].is_bracket and not programme.is_expected:
            later = [number for each, number in rounds if each == stage.number and number > max(1, stage.round_begun)]
            yield [Fix(Kind.ROUNDS, number, stage.number) for number in reversed(later)]


def _more_tables(programme: Programme) -> list[Fix]:
    useful = max(Counter(job.round for job in programme.jobs).values(), default=0)
    return [Fix(Kind.TABLES, count) for count in range((programme.hall.tables or useful) + 1, useful + 1)]
