import ast
from collections import Counter
from pathlib import Path

import pytest

from tests.machine.choices import pick
from tests.machine.machine import ON_PLAYERS, ON_ROUNDS, ON_THE_HALL, run_day
from tests.machine.scenarios import PAIRS

pytestmark = pytest.mark.django_db

COMMON = {"entry saved", "clash", "confirming page", "refusal", "repeat", "champion"}
IN_A_SWISS = {"take_round_back", "swap_players"}
RARE = {
    *("entry saved from a queue", "same hand from two phones", "entry for players who were reseated"),
    *("clash settled by keep", "clash settled by replace", "clash settled by add"),
    *("result confirmed", "stale page", "question left open", "matches kept"),
    "written match reseated after being named",
    *(f"blank match {fate} after being named" for fate in ("reseated", "cancelled", "removed")),
    *{*ON_PLAYERS, *ON_ROUNDS, *ON_THE_HALL} - IN_A_SWISS,
}


def never_taken(wanted, days, steps):
    """A seed's steps change with Hypothesis's release, so this runs as many of the days as it needs."""
    tally = Counter()
    for number in days:
        run_day(number, steps, tally)
        if wanted <= set(tally):
            break
    return wanted - set(tally)


def test_a_short_day_of_each_game_and_format_agrees_with_the_model():
    assert never_taken(COMMON | {f"{game} {name}" for game, name in PAIRS}, range(60), steps=8) == set()


@pytest.mark.slow
@pytest.mark.exhaustive
def test_longer_days_agree_with_the_model_and_take_every_step_that_matters():
    assert never_taken(RARE, range(100, 500), steps=20) == set()


@pytest.mark.slow
@pytest.mark.exhaustive
def test_swiss_rounds_are_swapped_and_taken_back_as_the_model_allows():
    days = [number for number in range(2000) if pick(PAIRS, number)[1] == "swiss"]
    assert never_taken(IN_A_SWISS, days, steps=5) == set()


def test_the_model_imports_only_itself_and_the_standard_library():
    nodes = [
        node for path in Path(__file__).parent.glob("model/*.py") for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    outside = {module for module in modules if not module.startswith("tests.machine.model.")}
    assert outside == {"collections", "dataclasses", "fractions", "functools", "itertools"}
