from decimal import Decimal

import pytest

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, champion, make_event, match_of, play, ranks, standing, write
from tournament.display.groups import GroupDisplay
from tournament.models import Match
from tournament.placings import placings
from tournament.services import departures, events, players, rulings
from tournament.services.players import Entrant
from tournament.services.writing import Refused

pytestmark = pytest.mark.django_db


def table(event):
    found = standing(event)
    return {found.players[row.player].name: (row.played, row.points, row.difference) for row in found.table.rows}


def withdraw(event, name, **options):
    departures.withdraw(event.players.get(name=name), ORGANISER, **options)


def test_annulled_matches_are_visible_and_not_counted(client):
    event = make_event("ABCD", on_withdrawal="annul")
    play(event, D=10, A=0)
    withdraw(event, "D")
    assert table(event) == dict.fromkeys("ABC", (0, 0, 0))
    assert "(10-0)" in client.get(event.get_absolute_url()).text


def test_under_forfeit_played_matches_stand_and_the_others_win_by_the_stated_score():
    event = make_event("ABCD", forfeit_score=5)
    play(event, D=10, A=0)
    withdraw(event, "D")
    assert table(event) == {"A": (1, 0, -10), "B": (1, 3, 5), "C": (1, 3, 5), "D": (3, 3, 0)}


@pytest.mark.parametrize("policy", ["annul", "forfeit"])
def test_a_player_who_comes_back_has_their_matches_again(policy):
    event = make_event("ABCD", on_withdrawal=policy)
    play(event, D=10, A=0)
    before = table(event)
    withdraw(event, "D")
    departures.reinstate(event.players.get(name="D"), ORGANISER)
    assert table(event) == before
    assert match_of(event, "D", "B").status == "ready"


def test_when_a_qualifier_goes_home_before_the_final_the_runner_up_takes_the_seat(groups_2002):
    withdraw(groups_2002, "河上小鉄")
    assert match_of(groups_2002, "及川", "すけぞー").status == "ready"


def test_a_disqualified_champion_loses_the_title_and_gets_no_place():
    event = make_event("AB", KNOCKOUT)
    play(event, A=1, B=0)
    withdraw(event, "A", disqualify=True, reason="marked cards")
    assert [(each.place, each.player.name) for each in placings(event)] == [(1, "B"), (None, "A")]
    assert champion(event) == "B"


def test_when_neither_player_turns_up_neither_gets_points():
    event = make_event("ABC", LEAGUE | {"loss_points": 1, "draw_points": 2})
    write(match_of(event, "A", "B"), "forfeit", absent=[0, 1])
    assert table(event) == {"A": (1, 0, 0), "B": (1, 0, 0), "C": (0, 0, 0)}


def test_when_neither_semi_finalist_turns_up_the_other_finalist_gets_a_walkover():
    event = make_event("ABCD", KNOCKOUT)
    write(match_of(event, "A", "D"), "forfeit", absent=[0, 1])
    play(event, B=0, C=1)
    assert champion(event) == "C"


def test_a_fourth_player_joins_a_group_of_three_after_one_match():
    event = make_event("ABC")
    played = play(event, A=4, B=1)
    players.add_players(event, ORGANISER, [Entrant("D")])
    matches = Match.objects.of(event)
    assert sorted("".join(sorted(match.names)) for match in matches) == ["AB", "AC", "AD", "BC", "BD", "CD"]
    assert [match.round for match in matches] == [1, 1, 2, 2, 3, 3]
    assert matches.get(pk=played.pk).sheet.scores == [4, 1]


def test_a_late_entrant_takes_a_bye_in_a_bracket_while_one_is_left():
    event = make_event("ABC", KNOCKOUT)
    play(event, B=1, C=0)
    players.add_players(event, ORGANISER, [Entrant("D")])
    assert match_of(event, "A", "D").status == "ready"
    with pytest.raises(Refused, match="no bye left for E"):
        players.add_players(event, ORGANISER, [Entrant("E")])
    assert event.players.count() == 4


def test_a_substitute_takes_over_the_results_and_the_sheet_keeps_who_played():
    event = make_event("ABC")
    played = play(event, A=4, B=1)
    departures.substitute(event.players.get(name="A"), ORGANISER, Entrant("Z"))
    assert ranks(event)[0] == (1, "Z")
    assert Match.objects.get(pk=played.pk).names == ["A", "B"]
    assert match_of(event, "Z", "C").names == ["C", "Z"]


def test_an_inherited_penalty_names_whoever_earned_it():
    event = make_event("ABC")
    play(event, A=4, B=1)
    rulings.adjust_points(event.players.get(name="A"), ORGANISER, standing(event).group, Decimal(-1), "Late")
    departures.substitute(event.players.get(name="A"), ORGANISER, Entrant("Z"))
    assert "Z has -1 points: (A) Late" in GroupDisplay(standing(event).group).notes
    assert table(event)["Z"] == (1, 2, 3)


def test_a_second_player_with_the_same_name_is_asked_for_something_more():
    with pytest.raises(Refused, match="Add something that tells the two apart"):
        players.add_players(make_event("AB"), ORGANISER, [Entrant("A")])


def test_an_event_made_without_players_takes_its_shape_when_they_arrive():
    event = make_event(0, LEAGUE | {"group_count": 2}, KNOCKOUT, outline="groups")
    assert champion(event) is None
    players.add_players(event, ORGANISER, [Entrant(f"P{number}") for number in range(12)])
    assert [stage.group_count for stage in event.stages.all()] == [4, 1]
    events.restructure(event, ORGANISER, "knockout")
    assert Match.objects.of(event).filter(round=1, status="ready").count() == 4


def test_two_who_stay_away_from_a_semi_final_come_after_one_who_played_it():
    event = make_event("ABCD", KNOCKOUT)
    play(event, A=5, D=1)
    write(match_of(event, "B", "C"), "forfeit", absent=[0, 1])
    assert [(each.place, each.player.name) for each in placings(event)] == [(1, "A"), (2, "D"), (3, "B"), (3, "C")]


def test_a_second_final_score_replaces_the_first():
    event = make_event("AB")
    play(event, A=12, B=3)
    assert [line.entry.data["scores"] for line in play(event, A=3, B=12).sheet.read().lines] == [[3, 12]]


def test_players_who_stay_level_are_not_put_in_an_order():
    event = make_event(6, {"format": "swiss", "rounds": 3})
    for winner, loser, margin in [("P1", "P4", 9), ("P2", "P5", 5), ("P3", "P6", 5)]:
        play(event, **{winner: margin, loser: 0})
    assert "P1 +9, P2 = P3 +5." in GroupDisplay(standing(event).group).notes[0]
