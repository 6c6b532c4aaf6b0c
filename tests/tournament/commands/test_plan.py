import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

LIKE_2002 = "--players 8 --groups 2 --dealer-turns 2 --final-dealer-turns 3 --minutes 150"


def plan(more=""):
    out = StringIO()
    call_command("plan", *f"{LIKE_2002} {more}".split(), stdout=out)
    return out.getvalue()


def figures(more=""):
    return json.loads(plan(f"--format json {more}"))


def test_it_gives_the_median_the_90th_percentile_and_the_chance_without_a_database():
    answer = figures()
    assert 3 * (3 * 8 + 12) < answer["median_minutes"] < 150 < answer["p90_minutes"]
    assert 0.5 < answer["chance_to_finish"] < 0.9
    assert all(fix["chance_to_finish"] > answer["chance_to_finish"] for fix in answer["fixes"])


def test_the_text_names_its_assumption_and_the_changes_that_fit():
    assert "assumes 3 minutes a hand" in plan()
    assert "Drop round 3" in plan()


def test_a_tight_time_limit_makes_the_length_certain():
    answer = figures("--time-limit 8 --minutes-per-hand 2 --changeover 1.5 --briefing 5 --tables 2")
    assert answer["median_minutes"] == answer["p90_minutes"] == 5 + 7 * 8 + 6 * 1.5


def test_one_group_has_no_final():
    assert figures("--players 4 --groups 1 --time-limit 9 --changeover 0")["p90_minutes"] == 27


def test_it_plans_other_games():
    assert figures("--game ikki --changeover 0 --minutes-per-hand 1")["p90_minutes"] == 3 * 2 + 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--groups 5", "5 groups need 10 players"),
        ("--players 2000 --groups 1", "Use more groups"),
        ("--dealer-turns 51", "50"),
        ("--tables 0", "from 1 to 1024"),
        ("--minutes nan", "not 'nan'"),
        ("--players 8.5", "whole number"),
    ],
)
def test_unusable_arguments_name_the_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        plan(arguments)
