"""A draw that has been fixed changes only after a preview, and a page about one stage never changes another."""

from datetime import date, time

import pytest

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event
from tests.tournament.setting_up.pages import HOME, form_on, match_keys, members, submit
from tests.tournament.spreadsheets.pages import ImportPage
from tournament.models import Match
from tournament.services import check_in, stages
from tournament.services.players import Entrant
from tournament.services.timing.schedule import set_hall

THROWN_AWAY = "The draw of “Group stage” is thrown away."


@pytest.fixture
def event(owner):
    event = make_event("ABCDEFGH", LEAGUE | {"group_count": 2}, KNOCKOUT, owner=owner, slug="cup")
    check_in.mark_everyone(event, ORGANISER)
    return event


def open_a_sheet(desk, event):
    address = f"/referee/cup/matches/{min(match_keys(event))}/"
    assert desk.get(address).status_code == 200
    return address


def agree(desk, preview, answer="guard"):
    return form_on(desk, preview.request["PATH_INFO"], preview)(downstream=answer)


@pytest.mark.parametrize(
    ("page", "changes"),
    [
        ("stages/1/", {"group_count": 4}),
        ("outline/", {"outline": "swiss"}),
        ("draw/", {"draw": "random"}),
        ("check-in/draw/", {"method": "random"}),
    ],
)
def test_a_fixed_draw_is_made_again_only_after_a_preview(desk, event, page, changes):
    open_a_sheet(desk, event)
    before = match_keys(event)
    preview = submit(desk, page, **changes)
    assert match_keys(event) == before
    assert THROWN_AWAY in preview.text
    assert agree(desk, preview).request["PATH_INFO"] == f"{HOME}stages/"
    assert match_keys(event) & before == set()


def test_the_draw_from_check_in_asks_nothing_and_is_no_longer_provisional(desk, event):
    assert "The draw is provisional" in desk.get(f"{HOME}stages/").text
    assert "The draw is fixed." in submit(desk, "check-in/draw/").text


def test_an_import_says_that_it_remakes_a_fixed_draw_and_the_old_sheet_says_what_happened(desk, event):
    assert "importing will make it again" not in ImportPage(desk, event, "players", "I\nJ").text
    sheet = open_a_sheet(desk, event)
    page = ImportPage(desk, event, "players", b"I\nJ")
    assert "importing will make it again" in page.text
    assert THROWN_AWAY in page.confirm().text
    assert event.players.count() == 8
    assert "2 players imported." in agree(desk, page.response).text
    assert "Imported" in desk.get(sheet).text


def test_an_import_of_notes_leaves_a_fixed_draw_alone_and_asks_nothing(desk, event):
    open_a_sheet(desk, event)
    page = ImportPage(desk, event, "players", "name,note\nA,眼鏡")
    assert "importing will make it again" not in page.text
    assert page.confirm().response.status_code == 302


def test_an_import_with_seeds_keeps_the_matches_at_their_tables_if_told_to(desk, event):
    stages.draw_groups(event.stages.first(), ORGANISER, "random")
    set_hall(event, ORGANISER, day=date(2001, 1, 1), starts=time(13), closes=time(17), tables=4)
    called = set(Match.objects.filter(sitting__table__isnull=False).values_list("pk", flat=True))
    page = ImportPage(desk, event, "players", "name,seed\nI,1\nJ,2").confirm()
    assert "2 players imported." in agree(desk, page.response, "keep").text
    assert len(called & match_keys(event)) == 4


def test_a_player_who_was_absent_at_the_draw_does_not_pass_their_number_on(event):
    check_in.mark(event, ORGANISER, "H", is_present=False)
    check_in.walk_in(event, ORGANISER, Entrant("Z"))
    check_in.draw(event, ORGANISER, "seeded")
    assert event.players.get(name="Z").number == 9


@pytest.mark.parametrize(
    ("page", "changes"),
    [
        ("stages/1/", {"name": "Changed"}),
        ("stages/1/names/", {"name_1": "Changed"}),
        ("stages/1/remove/", {}),
        ("draw/", {"draw": "random"}),
    ],
)
def test_a_page_about_a_removed_stage_does_not_change_the_one_that_took_its_number(desk, owner, page, changes):
    groups = LEAGUE | {"group_count": 2, "advance": 2}
    event = make_event(8, groups, groups, KNOCKOUT, owner=owner, slug="cup")
    send = form_on(desk, HOME + page)
    stages.remove_stage(event.stages.first(), ORGANISER)
    before = members(event), match_keys(event)
    assert "The stages have changed since that page was opened" in send(**changes).text
    assert (members(event), match_keys(event), event.stages.first().name) == (*before, "")
