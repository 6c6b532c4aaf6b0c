"""Seeds from a file, sign-up closing, and the draw from check-in."""

from datetime import date, time

import pytest

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event, play
from tests.tournament.setting_up.pages import HOME, form_on, members, new_event, submit
from tests.tournament.spreadsheets.pages import ImportPage, download
from tournament.models import Match
from tournament.roll import Roll
from tournament.services import check_in, signup, stages
from tournament.services.players import Entrant
from tournament.services.timing.schedule import set_hall

CHECK_IN, DRAW = f"{HOME}check-in/", f"{HOME}check-in/draw/"
SEEDS = "name,seed\n" + "\n".join(f"P{number},{number}" for number in range(1, 17))


def arrive(event, names):
    for name in names:
        check_in.walk_in(event, ORGANISER, Entrant(name))
    check_in.mark_everyone(event, ORGANISER)


@pytest.mark.parametrize("already_in", [0, 16])
def test_a_random_draw_follows_a_files_seeds(desk, already_in):
    event = new_event(desk, already_in)
    page = ImportPage(desk, event, "players", SEEDS)
    preview = page.text
    page.confirm()
    assert [sorted(int(name[1:]) for name in group) for group in members(event).values()] == [
        [1, 8, 9, 16],
        [2, 7, 10, 15],
        [3, 6, 11, 14],
        [4, 5, 12, 13],
    ]
    assert "The draw will follow these seeds" in preview
    assert ImportPage(desk, event, "players", SEEDS).verdicts == {"same": 16}


def test_a_bracket_follows_the_seeds_of_a_file_that_also_names_its_one_group(desk):
    event = new_event(desk, 0, outline="knockout")
    ImportPage(desk, event, "players", "name,seed,group\n" + "\n".join(f"P{n},{n},A" for n in range(1, 9))).confirm()
    assert [str(match) for match in Match.objects.filter(round=1)] == ["P1 – P8", "P4 – P5", "P2 – P7", "P3 – P6"]


def test_the_events_own_list_leaves_a_random_draw_alone(desk):
    event = new_event(desk, 8)
    assert ImportPage(desk, event, "players", download(desk, event, "players", "csv").content).verdicts == {"same": 8}


def test_the_preview_says_that_seeds_do_not_move_groups_made_by_hand(desk, owner):
    event = make_event(4, LEAGUE | {"group_count": 2}, owner=owner)
    stages.draw_groups(event.stages.get(), ORGANISER, "by_hand")
    assert "these seeds move nobody" in ImportPage(desk, event, "players", "name,seed\nP2,1\nP1,2").text


def test_the_default_draw_suits_the_number_who_came_and_says_what_it_makes(desk):
    event = new_event(desk, 4)
    arrive(event, "ABCDEFGHIJKL")
    page = desk.get(DRAW)
    form_on(desk, DRAW, page)()
    assert Match.objects.count() == 27
    assert "Group stage (4 groups) → Finals" in page.text
    assert f"27 matches, about {page.context['minutes'] // 60} h" in page.text
    event.refresh_from_db()
    assert event.is_draw_fixed


def test_stages_shaped_by_hand_are_kept_and_the_page_warns_of_their_length(desk, owner):
    event = make_event(4, LEAGUE | {"advance": 2}, KNOCKOUT, owner=owner, slug="cup")
    set_hall(event, ORGANISER, day=date(2999, 1, 1), starts=time(13), closes=time(17))
    arrive(event, "ABCDEFGHIJKL")
    assert "121 matches, about" in desk.get(DRAW).text
    assert "It may not be over when the hall closes at 17:00." in desk.get(DRAW).text
    assert "15 matches, about" in desk.get(DRAW, {"outline": "knockout"}).text
    assert "played by at most 2 at a table" in desk.get(DRAW, {"outline": "tables"}).text


def test_the_draw_page_says_beforehand_that_there_are_too_few_for_the_groups(desk, owner):
    event = make_event(0, LEAGUE | {"group_count": 2}, owner=owner, slug="cup")
    arrive(event, "ABC")
    assert "This format does not suit 3 players." in desk.get(DRAW).text


def test_sign_up_says_that_it_has_closed_and_why(desk, owner):
    event = make_event("AB", owner=owner, slug="cup")
    assert "because its closing time has passed" in submit(desk, "sign-up/", is_open="on", closes_at="2001-01-01").text
    assert "has closed" not in submit(desk, "sign-up/", closes_at="").text
    assert "Sign-up is switched off." in submit(desk, "sign-up/", is_open=None).text
    submit(desk, "sign-up/", is_open="on")
    arrive(event, "")
    check_in.draw(event, ORGANISER, "seeded")
    assert "because the draw has been made" in desk.get(f"{HOME}sign-up/").text
    play(event, A=1, B=0)
    assert "because play has begun" in submit(desk, "sign-up/", is_open="on").text


def test_a_stale_check_in_page_does_not_mark_a_newcomer_of_the_same_name(desk, owner):
    event = make_event(0, owner=owner, slug="cup")
    arrive(event, "A")
    tap = form_on(desk, CHECK_IN, absent="A")
    signup.cancel(event.registrations.get())
    arrive(event, "A")
    assert "“A” has changed since this page was opened" in tap().text
    assert Roll(event).named("A").is_present


def test_a_tap_still_counts_after_somebody_else_has_tapped_the_same_name(desk, owner):
    event = make_event("AB", owner=owner, slug="cup")
    tap = form_on(desk, CHECK_IN, present="A")
    for is_present in (True, False):
        check_in.mark(event, ORGANISER, "A", is_present=is_present)
    assert "1 of 2 here" in tap().text


def test_a_stale_page_neither_checks_in_nor_draws_people_whom_it_did_not_show(desk, owner):
    event = make_event("ABC", owner=owner, slug="cup")
    arrive(event, "")
    everyone, draw = form_on(desk, CHECK_IN, everyone="yes"), form_on(desk, DRAW)
    arrive(event, "D")
    check_in.mark(event, ORGANISER, "A", is_present=False)
    assert "the list has changed" in everyone().text
    assert "things have changed" in draw().text
    assert ([person.name for person in Roll(event).present], members(event)) == (list("BCD"), {"A": list("ABC")})


def test_removing_a_sign_up_from_a_stale_page_says_what_became_of_it(desk, owner):
    event = make_event(0, owner=owner, slug="cup")
    arrive(event, "ABC")
    drawn, _other, gone = (f"{HOME}sign-up/{each.pk}/remove/" for each in event.registrations.all())
    signup.cancel(event.registrations.last())
    arrive(event, "D")
    assert "had already been cancelled or removed" in desk.post(gone, follow=True).text
    check_in.draw(event, ORGANISER, "seeded")
    assert "A is in the draw now. Remove them on the Players page." in desk.post(drawn, follow=True).text
    assert members(event) == {"A": list("ABD")}


def test_a_stale_draw_by_hand_does_not_undo_a_colleagues(desk, owner):
    event = make_event("ABCD", LEAGUE | {"group_count": 2}, owner=owner, slug="cup")
    send = form_on(desk, f"{HOME}draw/", draw="by_hand")
    chosen = {player.pk: 1 + (player.name > "B") for player in event.players.all()}
    stages.draw_groups(event.stages.get(), ORGANISER, "by_hand", by_hand=chosen)
    assert "things have changed" in send().text
    assert members(event) == {"A": list("AB"), "B": list("CD")}
