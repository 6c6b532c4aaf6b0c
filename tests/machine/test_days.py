import ast
from collections import Counter
from pathlib import Path

import pytest

from tests.machine.machine import ON_PLAYERS, ON_ROUNDS, ON_THE_HALL, run_day
from tests.machine.scenarios import PAIRS

pytestmark = pytest.mark.django_db

COMMON = {"entry saved", "clash", "confirming page", "refusal", "repeat", "champion"}
RARE = {
    *("entry saved from a queue", "same hand from two phones", "entry for players who were reseated"),
    *("clash settled by keep", "clash settled by replace", "clash settled by add"),
    *("result confirmed", "stale page", "question left open", "matches kept"),
    "written match reseated after being named",
    *(f"blank match {fate} after being named" for fate in ("reseated", "cancelled", "removed")),
    *ON_PLAYERS,
    *ON_ROUNDS,
    *ON_THE_HALL,
}


def run_until(wanted, *, steps, first, most):
    """A seed's steps change with Hypothesis's release, so this runs for as many days as it takes."""
    tally = Counter()
    for number in range(first, first + most):
        run_day(number, steps, tally)
        if wanted <= set(tally):
            break
    return tally


def test_a_short_day_of_each_game_and_format_agrees_with_the_model():
    wanted = COMMON | {f"{game} {name}" for game, name in PAIRS}
    assert wanted - set(run_until(wanted, steps=8, first=0, most=60)) == set()


@pytest.mark.slow
def test_longer_days_agree_with_the_model_and_take_every_step_that_matters():
    assert RARE - set(run_until(RARE, steps=40, first=100, most=400)) == set()


def test_the_model_imports_only_itself_and_the_standard_library():
    nodes = [
        node for path in Path(__file__).parent.glob("model/*.py") for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    outside = {module for module in modules if not module.startswith("tests.machine.model.")}
    assert outside == {"collections", "dataclasses", "fractions", "functools", "itertools"}
