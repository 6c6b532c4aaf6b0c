from decimal import Decimal
from itertools import permutations

import pytest

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, champion, make_event, match_of, play, ranks, standing, write
from tournament.models import Match
from tournament.services import rulings, stages
from tournament.services.writing import Refused

pytestmark = pytest.mark.django_db


def finalists(event):
    return [seat.player and seat.player.name for seat in Match.objects.of(event).current().last().seats.all()]


def page(client, event):
    return client.get(event.get_absolute_url()).text


def test_the_order_of_tie_breaks_decides_who_is_first():
    event = make_event("ABCD")
    for scores in ({"A": 5, "B": 4}, {"A": 5, "C": 4}, {"D": 5, "A": 4}, {"B": 20, "C": 0}, {"B": 20, "D": 0}):
        play(event, **scores)
    play(event, C=5, D=4)
    assert champion(event) == "B"
    stages.update_stage(event.stages.get(), ORGANISER, tiebreaks=["head_to_head"])
    assert champion(event) == "A"


@pytest.mark.parametrize("circle", list(permutations([{"A": 10, "B": 5}, {"B": 8, "C": 6}, {"C": 7, "A": 6}])))
def test_a_three_way_tie_comes_out_the_same_in_any_order_of_entry(circle):
    event = make_event("DCBA")
    for scores in (*circle, *({name: 5, "D": 0} for name in "ABC")):
        play(event, **scores)
    assert ranks(event) == [(1, "A"), (2, "C"), (3, "B"), (4, "D")]


def test_the_page_says_why_one_player_is_ahead_of_another(client, groups_2002):
    assert "Level on 6 points, 河上小鉄 leads 及川 on difference, +60 to +12." in page(client, groups_2002)


def test_a_dead_tie_shares_its_rank_and_the_next_stage_waits_for_a_lot(client):
    event = make_event("ABCDEF", LEAGUE | {"group_count": 2}, KNOCKOUT)
    for scores in ({"A": 5, "D": 5}, {"A": 6, "E": 0}, {"D": 6, "E": 0}, {"B": 1, "C": 0}, {"B": 1, "F": 0}):
        play(event, **scores)
    play(event, C=1, F=0)
    assert ranks(event) == [(1, "A"), (1, "D"), (3, "E")]
    assert finalists(event) == [None, "B"]
    assert "Nothing separates A, D." in page(client, event)

    order = [event.players.get(name=name) for name in "DA"]
    rulings.record_lot(standing(event).group, ORGANISER, order, "play_off", "3-1")
    assert finalists(event) == ["D", "B"]
    assert "A play-off (3-1) settled the order: D, A." in page(client, event)


def test_a_lot_cannot_reorder_players_who_are_not_tied(groups_2002):
    order = [groups_2002.players.get(name=name) for name in ("及川", "河上小鉄")]
    with pytest.raises(Refused, match="not tied"):
        rulings.record_lot(standing(groups_2002).group, ORGANISER, order, "lot")


def test_a_cancelled_match_gives_nothing_and_unequal_numbers_of_matches_wait_for_the_organiser(client):
    event = make_event("ABCD", LEAGUE | {"advance": 2}, KNOCKOUT)
    play(event, A=0, B=0)
    play(event, C=5, D=0)
    play(event, A=9, C=0)
    rulings.cancel_rounds(event.stages.first(), ORGANISER, first_round=2)

    rows = standing(event).table.rows
    assert [(row.played, row.points) for row in rows] == [(2, 4), (2, 3), (1, 1), (1, 0)]
    assert finalists(event) == [None, None]
    assert "unequal numbers of matches. Who goes through waits" in page(client, event)
    rulings.accept_uneven(standing(event).group, ORGANISER)
    assert finalists(event) == ["A", "C"]


def test_cancelled_matches_can_be_restored(groups_2002):
    rulings.restore_matches(groups_2002.stages.first(), ORGANISER)
    assert Match.objects.filter(status="ready").count() == 4
    assert finalists(groups_2002) == [None, None]


def test_a_league_of_five_has_five_rounds_and_no_points_for_resting():
    event = make_event(5)
    matches = Match.objects.of(event)
    assert [match.round for match in matches] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    for match in matches:
        write(match, "totals", scores=[1, 1])
    assert {(row.played, row.points) for row in standing(event).table.rows} == {(4, 4)}


def test_fourteen_players_in_four_groups():
    event = make_event(14, LEAGUE | {"group_count": 4}, KNOCKOUT)
    first = event.stages.first()
    assert sorted(group.slots.count() for group in first.groups.all()) == [3, 3, 4, 4]
    assert Match.objects.filter(group__stage=first).count() == 18


def test_group_mates_start_the_finals_in_opposite_halves():
    event = make_event(16, LEAGUE | {"group_count": 4, "advance": 2}, KNOCKOUT)
    quarters = Match.objects.of(event).filter(group__stage__number=2, round=1)
    origins = [seat.slot.source_group.name for match in quarters for seat in match.seats.all()]
    assert sorted(origins[:4]) == sorted(origins[4:]) == list("ABCD")


def test_the_best_runner_up_is_chosen_by_averages_where_groups_differ_in_size(client):
    event = make_event("ABCDEFG", LEAGUE | {"group_count": 2, "wildcards": 1}, KNOCKOUT)
    # D is second of three with 3 points from two matches; C is second of four with 4 from three.
    for scores in ({"A": 1, "D": 0}, {"A": 1, "E": 0}, {"D": 1, "E": 0}, {"C": 9, "F": 0}, {"C": 0, "G": 0}):
        play(event, **scores)
    for scores in ({"B": 1, "C": 0}, {"B": 1, "F": 0}, {"B": 1, "G": 0}, {"F": 0, "G": 0}):
        play(event, **scores)
    assert sorted(player.name for player in standing(event, 2).players.values()) == ["A", "B", "D"]
    assert match_of(event, "B", "D").status == "ready"
    assert "Best runners-up" in page(client, event)


def test_a_penalty_changes_the_table_and_shows_its_reason(client, groups_2002):
    player = groups_2002.players.get(name="河上小鉄")
    rulings.adjust_points(player, ORGANISER, standing(groups_2002).group, Decimal(-1), "late")
    assert finalists(groups_2002) == ["及川", "すけぞー"]
    assert "河上小鉄 has -1 points: late" in page(client, groups_2002)
    rulings.remove_adjustment(player.adjustments.get(), ORGANISER)
    assert finalists(groups_2002) == ["河上小鉄", "すけぞー"]


def test_new_rules_apply_from_the_next_whole_round():
    event = make_event(4, rules={"dealer_turns": 3})
    play(event, P1=1, P2=0)
    stages.update_stage(event.stages.get(), ORGANISER, rules={"dealer_turns": 1})
    assert [match.sheet.rules["dealer_turns"] for match in Match.objects.of(event)] == [3, 3, 1, 1, 1, 1]


@pytest.mark.parametrize(("advance", "needs_a_lot"), [(2, False), (3, True)])
def test_a_tie_between_two_qualifiers_needs_a_lot_only_if_it_decides_whom_they_meet(advance, needs_a_lot):
    event = make_event("ABC", LEAGUE | {"advance": advance}, KNOCKOUT)
    for scores in ({"A": 5, "B": 5}, {"A": 6, "C": 0}, {"B": 6, "C": 0}):
        play(event, **scores)
    assert bool(standing(event).blocking_ties) == needs_a_lot
    assert finalists(event) == ([None, None] if needs_a_lot else ["A", "B"])
