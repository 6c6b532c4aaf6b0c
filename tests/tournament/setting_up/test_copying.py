"""A copy has the plan as it was announced, fitted to its own players."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event, write
from tests.tournament.setting_up.pages import members, new_event
from tournament.forecast.outlook import outlook
from tournament.models import Match, Tournament
from tournament.planning.fixes import Fix, Kind
from tournament.services import events
from tournament.services.copying import copy_event
from tournament.services.players import Entrant
from tournament.services.timing.schedule import apply_fix, set_hall


def copy_for(count, event, owner):
    event.refresh_from_db()
    return copy_event(event, ORGANISER, owner, "Next", [Entrant(f"N{number}") for number in range(count)])


def lengths(event):
    return [(stage.house_rules["dealer_turns"], stage.house_rules["time_limit"]) for stage in event.stages.all()]


def sizes(event):
    return [len(group) for group in members(event).values()]


def cut(event, days_ahead, *fixes):
    set_hall(event, ORGANISER, day=timezone.localdate(timezone=event.zone) + timedelta(days_ahead), tables=2)
    for fix in fixes:
        apply_fix(event, ORGANISER, fix, outlook(event.schedule).programme)


def test_the_days_cuts_and_last_years_description_are_left_behind(desk, owner):
    event = new_event(desk, 14, preset="glasses-2002")
    events.update_event(event, ORGANISER, description="See you in 2026!")
    cut(event, 0, Fix(Kind.SHORTER, 1), Fix(Kind.LIMIT, 10), Fix(Kind.GROUPS, 7), Fix(Kind.TABLES, 5))
    assert lengths(event) == [(1, 10), (2, 10)]
    copy = copy_for(6, event, owner)
    assert (lengths(copy), sizes(copy), copy.description) == ([(2, 0), (3, 0)], [3, 3], "")
    assert (copy.outline, copy.schedule.tables, "announced" in copy.remembered) == ("groups", 2, False)


def test_a_fix_that_was_applied_weeks_ahead_is_part_of_the_plan(desk, owner):
    event = new_event(desk, 4, preset="glasses-2002")
    cut(event, 20, Fix(Kind.LIMIT, 10))
    assert lengths(copy_for(4, event, owner)) == [(2, 10), (3, 10)]


def test_a_match_shortened_by_hand_during_play_is_a_cut_but_another_rule_is_not(owner):
    event = make_event(4, owner=owner, rules={"dealer_turns": 4})
    write(Match.objects.first(), "totals", scores=[1, 0])
    events.set_rules(event, ORGANISER, event.rules | {"dealer_turns": 1, "glasses_rule": "named"})
    rules = copy_for(4, event, owner).rules
    assert (rules["dealer_turns"], rules["glasses_rule"]) == (4, "named")


@pytest.mark.parametrize(("count", "expected"), [(3, [3]), (6, [3, 3]), (12, [4, 4, 4]), (16, [4, 4, 4, 4])])
def test_groups_that_were_shaped_by_hand_keep_about_their_size(owner, count, expected):
    event = make_event(12, LEAGUE | {"group_count": 3}, KNOCKOUT, owner=owner)
    assert sizes(copy_for(count, event, owner)) == expected


def test_an_impossible_plan_from_an_archive_is_ignored(owner):
    event = make_event(2, owner=owner)
    plan = {"outline": "", "lengths": {"dealer_turns": -1}, "stages": [], "tables": None, "is_rolling": False}
    Tournament.objects.update(remembered={"announced": plan})
    assert lengths(copy_for(2, event, owner)) == [(6, 0)]
