from fractions import Fraction

import pytest

from games.errors import Malformed
from scoring.league import Meeting, Scheme, plain_number, rank
from tests.scoring.league.notation import column, ranks, table_of


def test_a_row_adds_up_its_players_matches():
    row = table_of("A-B 5-4, A-C 2-2, D-A 9-0").rows[0]
    assert (row.player, row.played, row.won, row.drawn, row.lost) == ("A", 3, 1, 1, 1)
    assert (row.scored, row.conceded, row.difference, row.points) == (7, 15, -8, 4)


def test_a_played_nil_all_gives_a_point_each_and_an_unplayed_match_nothing():
    table = rank("ABCD", [Meeting(("A", "B"), (0, 0), (1, 1))], Scheme())
    assert column(table, "points") == {"A": 1, "B": 1, "C": 0, "D": 0}
    assert column(table, "played") == {"A": 1, "B": 1, "C": 0, "D": 0}


def test_the_place_decides_the_winner_and_the_score_does_not():
    assert column(rank("AB", [Meeting(("A", "B"), (7, 0), (2, 1))], Scheme()), "points") == {"A": 0, "B": 3}


def test_when_neither_turns_up_both_lose_without_the_points_for_a_loss():
    played = [Meeting(("A", "B"), (0, 0), (2, 2)), Meeting(("C", "D"), (1, 0), (1, 2))]
    table = rank("ABCD", played, Scheme(loss=Fraction(1)))
    assert column(table, "points") == {"A": 0, "B": 0, "C": 3, "D": 1}
    assert column(table, "lost") == {"A": 1, "B": 1, "C": 0, "D": 1}


def test_a_bye_is_a_win():
    row = rank("A", [Meeting(("A",), (0,), (1,))], Scheme()).rows[0]
    assert (row.played, row.won, row.points, row.difference) == (1, 1, 3, 0)


def test_a_larger_table_concedes_the_opponents_exact_mean():
    assert column(table_of("A-B-C-D 9-4-4-2"), "conceded")["A"] == Fraction(10, 3)


def test_those_who_share_first_place_draw_and_the_rest_lose():
    assert column(table_of("A-B-C 9-9-4"), "points") == {"A": 1, "B": 1, "C": 0}


@pytest.mark.parametrize("tiebreak", ["difference", "scored", "head_to_head"])
def test_when_low_wins_the_lower_score_ranks_higher(tiebreak):
    played = [Meeting(("C", "B", "A"), (30, 20, 10), (2, 2, 1))]
    table = rank("CBA", played, Scheme(tiebreaks=(tiebreak,), low_wins=True))
    assert ranks(table) == "1A 2B 3C"
    assert column(table, "difference") == {"A": 15, "B": 0, "C": -15}


def test_a_tally_is_summed_and_can_break_a_tie():
    played = [
        Meeting(("A", "B"), (0, 0), (1, 2), {"princesses": (1, -1)}),
        Meeting(("A", "B"), (0, 0), (2, 1), {"princesses": (-2, 2)}),
        Meeting(("A", "B"), (0, 0), (1, 1)),
    ]
    table = rank("AB", played, Scheme(tiebreaks=("princesses",), tallies=("princesses",)))
    assert ranks(table) == "1B 2A"
    assert column(table, "princesses") == {"A": -1, "B": 1}


def test_a_penalty_comes_off_the_points():
    table = table_of("A-B 1-0", adjustments={"A": Fraction(-4)})
    assert [(row.player, row.points, row.adjustment) for row in table.rows] == [("B", 0, 0), ("A", -1, -4)]


def test_someone_who_left_counts_as_an_opponent_and_gets_no_row():
    table = rank("A", [Meeting(("A", "D"), (0, 10), (2, 1))], Scheme(tiebreaks=("buchholz",)))
    assert column(table, "buchholz") == {"A": 3}


def test_an_empty_group_has_an_empty_table():
    assert rank([], [], Scheme()).rows == ()


@pytest.mark.parametrize(
    ("seats", "code"),
    [
        (((), (), ()), "seat_count"),
        ((tuple("ABCDEFG"), (0,) * 7, (1,) * 7), "seat_count"),
        ((("A", "A"), (1, 0), (1, 2)), "seated_twice"),
        ((("A", "B"), (1,), (1, 2)), "one_value_a_seat"),
    ],
)
def test_a_meeting_that_cannot_be_is_refused(seats, code):
    with pytest.raises(Malformed, match=code):
        Meeting(*seats)


def test_an_unknown_tiebreak_is_refused():
    with pytest.raises(Malformed, match="unknown_tiebreak"):
        Scheme(tiebreaks=("princesses",))


@pytest.mark.parametrize(("value", "shown"), [(6, "6"), (Fraction(9, 2), "4.5"), (Fraction(-10, 3), "-3.33")])
def test_numbers_are_shown_plainly(value, shown):
    assert str(plain_number(value)) == shown
