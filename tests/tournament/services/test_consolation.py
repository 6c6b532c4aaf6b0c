import pytest

from tests.events import KEEP, KNOCKOUT, LEAGUE, ORGANISER, champion, make_event, match_of, play, write
from tests.forms import send
from tests.tournament.services.test_fair_pairing import fixtures
from tests.tournament.test_leaving_late import leave, places, play_by_name
from tournament.forecast.remaining import jobs, stage_plans
from tournament.models import Slot
from tournament.planning.sketch import field_sizes, sketch
from tournament.services import players, stages
from tournament.services.players import Entrant
from tournament.services.writing import Refused

pytestmark = pytest.mark.django_db
GROUPS = LEAGUE | {"group_count": 2}
CONSOLATION = KNOCKOUT | {"is_consolation": True}


def members(event, stage):
    slots = Slot.objects.filter(group__stage__tournament=event, group__stage__number=stage)
    return "".join(sorted(slot.player.name for slot in slots if slot.player))


@pytest.fixture
def event():
    """A wins ADE and B wins BCF."""
    event = make_event("ABCDEF", GROUPS, CONSOLATION, KNOCKOUT, slug="cup")
    play_by_name(event)
    return event


def test_those_who_did_not_go_through_play_on_for_the_places_below_those_who_did(client, event):
    assert (fixtures(event, 2)[:2], members(event, 3)) == ([["D", "F"], ["C", "E"]], "AB")
    play(event, B=1, A=0)
    assert (champion(event), event.is_over()) == (None, False)
    for winner, loser in ["FD", "EC", "FE"]:
        last = play(event, **{winner: 1, loser: 0})
    assert (champion(event), last.where) == ("B", "Consolation · Final")
    assert places(event) == {"B": 1, "A": 2, "F": 3, "E": 4, "C": 5, "D": 5}
    assert "for those who did not go through" in client.get("/t/cup/rules/").text


@pytest.mark.slow
def test_a_best_runner_up_goes_through_and_the_others_are_consoled():
    event = make_event("ABCDEF", GROUPS | {"wildcards": 1}, CONSOLATION, KNOCKOUT)
    play(event, D=9, E=0)
    play_by_name(event)
    assert (members(event, 2), members(event, 3)) == ("CEF", "ABD")


@pytest.mark.slow
def test_a_correction_exchanges_the_two_players_and_moves_nobody_else(event):
    play(event, D=1, A=0)
    assert (fixtures(event, 2)[:2], members(event, 3)) == ([["A", "F"], ["C", "E"]], "BD")


@pytest.mark.slow
def test_keeping_a_final_that_has_begun_keeps_the_consolation_too(event):
    write(match_of(event, "A", "B"), "dealer", seat=0)
    play(event, KEEP, stage=1, D=1, A=0)
    assert (members(event, 2), members(event, 3)) == ("CDEF", "AB")


@pytest.mark.slow
def test_one_who_goes_home_is_left_out_and_keeps_a_place(event):
    leave(event, "F")
    assert members(event, 2) == "CDE"
    play_by_name(event, 2)
    play_by_name(event, 3)
    assert (champion(event), places(event)["F"]) == ("A", 6)


@pytest.mark.slow
def test_it_grows_with_a_late_entrant():
    event = make_event("ABCDEF", GROUPS, CONSOLATION, KNOCKOUT)
    play(event, A=1, D=0)
    players.add_players(event, ORGANISER, [Entrant("G")])
    play_by_name(event)
    assert members(event, 2) == "CDEFG"


@pytest.mark.slow
def test_the_final_can_be_changed_once_the_consolation_has_begun_and_the_other_way_round(event):
    stages.update_stage(event.stages.get(number=2), ORGANISER, format="league")
    play(event, stage=2, C=1, D=0)
    stages.update_stage(event.stages.get(number=3), ORGANISER, format="league", legs=2)
    assert (len(fixtures(event, 2)), fixtures(event, 3)) == (6, [["A", "B"], ["B", "A"]])


@pytest.mark.slow
def test_an_organiser_adds_one_during_the_final_and_can_remove_it_again(desk, owner):
    event = make_event("ABCDEF", GROUPS, KNOCKOUT, owner=owner, slug="cup")
    play_by_name(event)
    write(match_of(event, "A", "B"), "dealer", seat=0)
    assert "/stages/1/consolation/" in desk.get("/organise/t/cup/stages/").text
    page = send(desk, desk.get("/organise/t/cup/stages/1/consolation/"), format="knockout", group_count=1, follow=True)
    assert (members(event, 2), members(event, 3), "/consolation/" in page.text) == ("CDEF", "AB", False)
    play(event, A=1, B=0)
    stages.remove_stage(event.stages.get(number=2), ORGANISER)
    assert (champion(event), members(event, 2)) == ("A", "AB")


@pytest.mark.parametrize(("number", "left"), [(1, "knockout"), (3, "league")])
@pytest.mark.slow
def test_it_goes_when_either_stage_beside_it_does(number, left):
    event = make_event(6, GROUPS, CONSOLATION, KNOCKOUT)
    stages.remove_stage(event.stages.get(number=number), ORGANISER)
    assert list(event.stages.values_list("number", "format", "is_consolation")) == [(1, left, False)]


def test_it_cannot_come_last():
    with pytest.raises(Refused, match="goes between"):
        make_event(6, GROUPS, KNOCKOUT, CONSOLATION)


def test_the_planner_counts_its_matches_and_those_for_the_lower_places():
    event = make_event(12, GROUPS | {"advance": 2}, CONSOLATION | {"places": 8}, KNOCKOUT)
    plans = stage_plans(event)
    assert list(field_sizes(12, plans)) == [12, 8, 4]
    assert len(sketch(12, plans)) == len(jobs(event, plans, {})) == 30 + 12 + 3
