import re

import pytest
from django.urls import reverse

from tests.events import make_event

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("page", "parts", "field", "first", "second"),
    [
        ("organiser:rules", [], "time_limit", 30, 40),
        ("organiser:player", [1], "name", "First", "Second"),
        ("organiser:group_names", [1], "name_1", "First", "Second"),
        ("timing:planner", [], "tables", 3, 4),
        ("signup:settings", [], "cap", 16, 32),
    ],
)
def test_the_second_of_two_tabs_is_told_and_can_then_save(desk, owner, page, parts, field, first, second):
    address = reverse(page, args=[make_event(4, owner=owner).slug, *parts])

    def opened(response):
        form = response.context["form"]
        assert f'name="seen" value="{form.seen}"' in response.text
        return {each.name: each.value() for each in form if each.value() is not None} | {"seen": form.seen}

    tab = opened(desk.get(address))
    assert desk.post(address, tab | {field: first}).status_code == 302
    refused = desk.post(address, tab | {field: second})
    assert "things have changed" in refused.text
    assert re.findall(r"has been changed to: ([^<]+)", refused.text) == [str(first)]
    assert opened(desk.get(address))[field] == first
    assert desk.post(address, opened(refused)).status_code == 302
    assert opened(desk.get(address))[field] == second


@pytest.mark.parametrize(
    ("page", "parts", "words"),
    [
        ("organiser:settings", [], {"Played matches stand, and the rest are forfeited", "Yes", "No", "(empty)"}),
        ("organiser:organisers", [], {"owner"}),
        ("organiser:rules", [], {"Off", "6"}),
        ("organiser:stage", [1], {"League"}),
        ("organiser:group_names", [1], {"A"}),
        ("organiser:player", [1], {"P1"}),
        ("timing:planner", [], {"No"}),
        ("signup:settings", [], {"(empty)"}),
    ],
)
def test_every_kind_of_field_can_say_what_it_now_holds(desk, owner, page, parts, words):
    refused = desk.post(reverse(page, args=[make_event(4, owner=owner).slug, *parts]), {"seen": "long ago"})
    assert words <= set(re.findall(r"has been changed to: ([^<]+)", refused.text))
