"""A match that loses its table stops counting as under way, so the organiser is asked first."""

import pytest

from tests.forms import answer
from tests.tournament.timing.hall import HOURS, cup, seating, url


def save_tables(desk, event, tables):
    page = desk.get(url("planner", event))
    form = page.context["form"]
    typed = {each.name: each.value() for each in form if each.value() is not None}
    return desk.post(url("planner", event), typed | {"tables": tables})


@pytest.mark.parametrize(("tables", "named"), [(3, ["P6 – P7"]), ("", ["P1 – P4", "P2 – P3", "P5 – P8", "P6 – P7"])])
def test_the_matches_at_the_tables_that_go_are_named_first(owner, wall, desk, tables, named):
    event = cup(owner, tables=4, **HOURS)
    wall.set("13:05")
    preview = save_tables(desk, event, tables)
    assert (preview.status_code, len(seating(event))) == (409, 4)
    assert sorted(title.split(": ")[1] for title in preview.context["effects"].played) == named
    answer(desk, preview)
    assert len(seating(event)) == 4 - len(named)


@pytest.mark.parametrize(("hour", "before", "after"), [("12:00", 4, 2), ("13:05", 6, 4), ("13:05", 2, 4)])
def test_nothing_is_asked_when_no_match_in_play_loses_its_table(owner, wall, desk, hour, before, after):
    event = cup(owner, tables=before, **HOURS)
    wall.set(hour)
    assert (save_tables(desk, event, after).status_code, len(seating(event))) == (302, after)
