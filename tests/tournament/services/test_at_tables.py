"""What goes wrong at tables of three or more."""

import pytest

from tests.events import ORGANISER, champion, make_event, match_of, ranks, standing, write
from tests.forms import answer
from tournament.display.desk import tasks
from tournament.display.groups import GroupDisplay
from tournament.models import Match
from tournament.services import departures, rulings
from tournament.services.players import Entrant
from tournament.services.writing import Author

pytestmark = pytest.mark.django_db
FINAL = {"format": "tables", "seats": 4, "rounds": 1}


def game(match, *scores, by=ORGANISER):
    write(match, "scores", by, plays=[None if score is None else {"score": score} for score in scores])


def seating(event, number):
    return {(match.pk, *match.names) for match in Match.objects.of(event).filter(round=number).for_display()}


@pytest.fixture
def in_round_two(owner):
    event = make_event(12, FINAL | {"rounds": 3}, game="ikki", owner=owner, slug="cup")
    for match in Match.objects.of(event).filter(round=1):
        game(match, 1, 2, 3, 4)
    return event


def test_leaving_and_coming_back_move_nobody_in_the_current_round(desk, in_round_two):
    before, page = seating(in_round_two, 2), "/organise/t/cup/players/1/"
    assert desk.get(f"{page}withdraw/").context["form"]["keep_round"].value()
    answer(desk, desk.post(f"{page}withdraw/", {"disqualify": 0, "keep_round": "on"}))
    assert seating(in_round_two, 2) == before
    assert not any("P1" in table for table in seating(in_round_two, 3))
    theirs = match_of(in_round_two, "P1")
    assert theirs.sheet.read().state.match.absent == {theirs.names.index("P1")}

    assert desk.get(page).context["reseating"]["keep_round"].value()
    answer(desk, desk.post(f"{page}reinstate/", {"keep_round": "on"}))
    assert seating(in_round_two, 2) == before
    assert not theirs.sheet.read().state.match.absent
    assert any("P1" in table for table in seating(in_round_two, 3))


def test_between_rounds_a_leavers_chair_is_taken_away(desk, in_round_two):
    answer(desk, desk.post("/organise/t/cup/players/1/withdraw/", {"disqualify": 0}))
    assert sorted(len(table) - 1 for table in seating(in_round_two, 2)) == [3, 4, 4]


def test_one_player_can_come_back_after_another_table_lost_one(in_round_two):
    first, second = (sorted(seating(in_round_two, 2))[table] for table in (0, 1))
    for table in (first, second):
        departures.withdraw(in_round_two.players.get(name=table[1]), ORGANISER, keep_round=True)
    departures.reinstate(in_round_two.players.get(name=first[1]), ORGANISER, keep_round=True)
    assert [Match.objects.get(pk=table[0]).sheet.read().state.match.absent for table in (first, second)] == [set(), {0}]


def test_restoring_nothing_leaves_an_accepted_table_standing(in_round_two):
    group = standing(in_round_two).group
    rulings.accept_uneven(group, ORGANISER)
    rulings.restore_matches(group.stage, ORGANISER)
    assert standing(in_round_two).group.uneven_accepted


def test_those_who_give_a_walkover_score_the_worst():
    event = make_event("ABC", FINAL, game="ikki", rules={"games": 2})
    write(match := match_of(event), "forfeit", absent=[0, 2])
    assert (match.sheet.scores, match.sheet.places) == ([80, 0, 80], [2, 1, 2])


def test_a_final_table_is_ranked_by_its_own_places():
    event = make_event("ABCD", FINAL, game="ikki", rules={"games": 3})
    match = match_of(event)
    for scores in ((0, 10, 5, 30), (0, 10, 5, 30), (30, 0, 1, 30)):
        game(match, *scores)
    assert ranks(event) == list(enumerate(match.names, 1))
    assert "ranked on place at the table" in GroupDisplay(standing(event).group).notes[0]


def test_a_withdrawal_does_not_confirm_what_a_player_entered():
    event = make_event("ABCD", FINAL, game="ikki", players_may_score=True)
    game(match := match_of(event), 0, 0, 30, 40, by=Author("A", is_player=True))
    departures.withdraw(event.players.get(name=match.names[1]), ORGANISER)
    assert (match_of(event).status, champion(event)) == ("reported", None)


def test_a_correction_that_only_reorders_the_finalists_leaves_the_final_alone():
    event = make_event(8, FINAL | {"advance": 4}, FINAL | {"rules": {"games": 3}}, game="ikki")
    first, second, final = Match.objects.of(event)
    game(first, 0, 4, 8, 12)
    game(second, 2, 6, 10, 15)
    game(final, 1, 2, 3, 4)
    finalists, order = final.names, standing(event).finishers[:4]
    write(second, "scores", replaces=1, plays=[{"score": score} for score in (0, 6, 10, 15)])
    write(first, "scores", replaces=1, plays=[{"score": score} for score in (0, 4, 20, 30)])
    assert standing(event).finishers[:4] != order
    assert (match_of(event).names, match_of(event).sheet.scores) == (finalists, [1, 2, 3, 4])


def test_a_substitute_plays_on_under_their_own_name():
    event = make_event("ABC", FINAL, game="ikki", rules={"games": 3})
    game(match_of(event), 1, 2, 3)
    departures.substitute(event.players.get(name="A"), ORGANISER, Entrant("Z"))
    assert sorted(match_of(event).names) == ["B", "C", "Z"]


@pytest.mark.parametrize(("advance", "warnings"), [(4, 0), (8, 1)])
def test_the_desk_warns_of_a_final_table_that_is_two(advance, warnings):
    event = make_event(16, FINAL | {"advance": advance}, FINAL, game="ikki")
    assert sum("one round at 2 tables" in task.text for task in tasks(event)) == warnings
