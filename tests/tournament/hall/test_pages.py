import re

import pytest

from tests.events import KNOCKOUT, ORGANISER, make_event, write
from tournament.display.groups import GroupDisplay
from tournament.display.slides import bracket_slides
from tournament.models import Group, Tournament
from tournament.models.timing import Schedule
from tournament.services import referees

HALL = "/organise/t/cup/hall/"


def test_every_print_out_is_reached_from_the_hall_page_and_by_organisers_alone(desk, client, drawn_2002):
    links = set(re.findall(rf'href="({HALL}[^"]+)"', desk.get(HALL).text))
    assert len(links) == 5 + 2 * 4 + 2
    assert {desk.get(link).status_code for link in links} == {200}
    assert {client.get(link).status_code for link in links} == {302}


def test_a_rounds_sheets_have_its_unfinished_matches_with_the_dealer_turns_and_the_yaku(desk, drawn_2002):
    page = desk.get(f"{HALL}sheets/1-1/")
    matches = [paper.match for paper, _rules in page.context["papers"]]
    assert [match.round for match in matches] == [1] * 4
    assert page.text.count('class="box"') == 4 * 2 * 2
    assert page.text.count("<b>Five moe</b>") == 4
    write(matches[0], "totals", scores=[1, 0])
    assert len(desk.get(f"{HALL}sheets/1-1/").context["papers"]) == 3


def test_cards_leave_out_revoked_links(desk, drawn_2002):
    live, revoked = (referees.issue_link(drawn_2002, ORGANISER) for _ in range(2))
    referees.revoke_link(revoked, ORGANISER)
    page = desk.get(f"{HALL}cards/").text
    assert live.token in page
    assert revoked.token not in page


def test_printed_standings_go_past_the_first_page_of_a_large_group(desk, owner):
    make_event(66, {"format": "swiss", "rounds": 3}, owner=owner, slug="cup")
    assert len(set(re.findall(r">P\d+</a>", desk.get(f"{HALL}standings/").text))) == 66


@pytest.mark.parametrize("path", ["/t/cup/projector/", "/t/cup/projector/slides/"])
def test_a_drafts_projector_is_for_its_organisers(desk, client, drawn_2002, path):
    assert client.get(path).status_code == 200
    Tournament.objects.update(is_public=False)
    assert (client.get(path).status_code, desk.get(path).status_code) == (404, 200)


def test_the_projectors_standings_name_the_players_in_order(client, groups_2002):
    names = re.findall(r'<td class="name">.*?<b[^>]*>(.*?)</b>', client.get("/t/cup/projector/slides/").text)
    assert names[:1] == ["河上小鉄"]
    assert sorted(names) == sorted(groups_2002.players.values_list("name", flat=True))


def test_the_projector_calls_players_to_their_tables(client, db):
    event = make_event(4, slug="cup")
    Schedule.objects.create(tournament=event, tables=2)
    write(event.stages.get().groups.get().matches.first(), "dealer", seat=0)
    slides = client.get("/t/cup/projector/slides/").text
    assert re.findall(r"Table</small>(\d)", slides) == ["1", "2"]
    assert slides.count("Come now") == 1


def test_a_large_bracket_is_cut_into_branches_that_keep_their_lines(db):
    make_event(32, KNOCKOUT)
    slides = [branch.brackets[0] for branch in bracket_slides(GroupDisplay(Group.objects.get()))]
    assert [[len(each.matches) for each in slide] for slide in slides] == [[4, 2, 1]] * 4
    for first, second, _third in slides:
        assert [seat.source_match for match in second.matches for seat in match.seats.all()] == first.matches
