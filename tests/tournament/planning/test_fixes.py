from dataclasses import replace

import pytest

from tests.tournament.planning.programmes import like_2002, programme, stage
from tournament.planning.fixes import Fix, Kind, ladders, offer, offers
from tournament.planning.simulation import estimate


def kinds(plan):
    return {steps[0].kind for steps in ladders(plan)}


def test_an_event_that_fits_is_offered_nothing():
    assert offers(like_2002(), 240) == []


def test_every_kind_offers_its_smallest_step_that_is_enough():
    plan = like_2002(12, 2, tables=4)
    enough = [each for each in offers(plan, 275) if each.is_enough]
    assert {each.fix.kind for each in enough} == set(Kind) - {Kind.ROLLING}
    for each in enough:
        steps = next(steps for steps in ladders(plan) if each.fix in steps)
        assert not any(offer(milder, plan, 275).is_enough for milder in steps[: steps.index(each.fix)][-1:])


def test_when_nothing_is_enough_the_steps_that_help_are_still_offered():
    found = offers(like_2002(), 20)
    assert Fix(Kind.SHORTER, 1) in [each.fix for each in found]
    assert [each.estimate.p90 for each in found] == sorted(each.estimate.p90 for each in found)
    (limit,) = [each for each in found if each.fix.kind is Kind.LIMIT]
    assert limit.estimate.p90 <= estimate(like_2002()).p90 * 2 / 3 + 20 / 3
    assert not any(each.is_enough for each in found)


def test_what_has_begun_is_not_redrawn_or_dropped():
    plan = like_2002(12, 2)
    begun = replace(plan, stages=(replace(plan.stages[0], round_begun=4), plan.stages[1]))
    assert Kind.GROUPS in kinds(plan) - kinds(begun)
    assert [Fix(Kind.ROUNDS, 5, 1)] in ladders(begun)


def test_groups_drawn_by_hand_are_left_alone():
    plan = like_2002(12, 2)
    assert Kind.GROUPS not in kinds(
        replace(plan, stages=(replace(plan.stages[0], is_drawn_by_hand=True), plan.stages[1]))
    )


def test_a_knockout_has_no_round_to_spare():
    assert Kind.ROUNDS not in kinds(programme(8, stage(1, "knockout")))


@pytest.mark.parametrize(("limit", "change"), [(0, {"time_limit": 20}), (30, {"time_limit": 20}), (15, {})])
def test_a_time_limit_never_lengthens_a_shorter_one(limit, change):
    assert Fix(Kind.LIMIT, 20).new_rules("moemoe", stage(1, "league", limit=limit).rules) == change


def test_a_break_outlives_a_dropped_round():
    plan = programme(4, stage(1, "league", advance=2), stage(2, "knockout"), breaks={(1, 3): 45})
    assert estimate(Fix(Kind.ROUNDS, 3, 1).applied_to(plan)).median == 20 + 45 + 10
