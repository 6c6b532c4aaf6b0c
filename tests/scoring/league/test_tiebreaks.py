from fractions import Fraction
from itertools import permutations

import pytest

from scoring.league import Meeting, Scheme, Separation, rank, rank_across
from tests.scoring.league.notation import column, meetings, ranks, table_of

NARROW_WINS = "A-B 5-4, A-C 5-4, D-A 5-4, B-C 20-0, B-D 20-0, C-D 5-4"
CIRCLE = "A-B 10-5, B-C 8-6, C-A 7-6, A-D 5-0, B-D 5-0, C-D 5-0"
DEAD_TIE = "A-B 5-5, A-C 6-0, B-C 6-0"


def test_difference_and_head_to_head_can_disagree():
    assert table_of(NARROW_WINS).separations[0] == Separation(6, "difference", (("B", 39), ("A", 1)))
    assert table_of(NARROW_WINS, "head_to_head").separations[0] == Separation(
        6, "head_to_head_points", (("A", 3), ("B", 0))
    )


@pytest.mark.parametrize("tiebreak", ["difference", "head_to_head"])
def test_three_who_beat_each_other_rank_the_same_in_any_order_of_entry(tiebreak):
    scheme = Scheme(tiebreaks=(tiebreak,))
    assert {ranks(rank("DBCA", order, scheme)) for order in permutations(meetings(CIRCLE))} == {"1A 2C 3B 4D"}


def test_the_2002_black_group_says_why_its_winner_won():
    table = table_of("緋山-河上小鉄 3-43, 及川-もきー 9-1, 緋山-及川 4-8, 河上小鉄-もきー 22-2")
    assert ranks(table) == "1河上小鉄 2及川 3もきー 4緋山"
    assert table.separations == (
        Separation(6, "difference", (("河上小鉄", 60), ("及川", 12))),
        Separation(0, "difference", (("もきー", -28), ("緋山", -44))),
    )


def test_players_whom_nothing_separates_share_a_rank():
    table = table_of(DEAD_TIE, "difference", "scored", "head_to_head")
    assert (ranks(table), table.ties, table.separations) == ("1A 1B 3C", (("A", "B"),), ())


def test_tied_rows_keep_the_order_of_the_players():
    assert ranks(rank("CBA", meetings(DEAD_TIE), Scheme())) == "1B 1A 3C"


def test_the_first_lot_that_names_all_the_tied_players_decides():
    table = table_of(DEAD_TIE, lots=["AC", "CBA", "AB"])
    assert (ranks(table), table.ties) == ("1B 2A 3C", ())
    assert table.separations == (Separation(4, "lot", (("B", 1), ("A", 2))),)


def test_a_lot_between_two_does_not_break_a_tie_of_three():
    assert table_of("A-B 1-0, B-C 1-0, C-A 1-0", lots=["BA"]).ties == (("A", "B", "C"),)


def test_a_lot_never_overrules_the_chain():
    assert ranks(table_of(CIRCLE, lots=["DBCA"])) == "1A 2C 3B 4D"


def test_head_to_head_is_skipped_unless_all_have_met():
    table = table_of("A-B 1-0, B-D 5-0, C-D 3-0", "head_to_head", "difference")
    assert ranks(table) == "1B 2C 3A 4D"
    assert [step.by for step in table.separations] == ["difference"]


def test_head_to_head_starts_afresh_for_those_who_stay_tied():
    # Among the three, A and B are level on points, difference and goals. B won their own match.
    table = table_of("B-A 3-2, A-C 2-1, C-B 2-1", "head_to_head")
    assert ranks(table) == "1B 2A 3C"
    assert table.separations == (
        Separation(3, "head_to_head_scored", (("A", 4), ("B", 4), ("C", 3))),
        Separation(3, "head_to_head_points", (("B", 3), ("A", 0))),
    )


def test_head_to_head_uses_all_three_of_its_measures_before_starting_afresh():
    # B beat C, but both are on -1 among the three, where C scored more.
    assert ranks(table_of("A-B 3-0, B-C 2-0, C-A 5-4", "head_to_head")) == "1A 2C 3B"


def test_a_later_step_sees_only_those_still_tied():
    table = table_of("A-B 1-0, B-C 5-0, C-A 3-0, A-D 1-0, B-D 1-0, C-D 1-0", "difference", "head_to_head")
    assert ranks(table) == "1B 2C 3A 4D"
    assert table.separations[1] == Separation(6, "head_to_head_points", (("C", 3), ("A", 0)))


def test_wins_prefers_one_win_to_three_draws():
    assert ranks(table_of("B-C 1-0, A-D 0-0, A-E 0-0, A-F 0-0", "wins")).startswith("1B 2A")


def test_opponents_points_give_buchholz_and_sonneborn_berger():
    table = table_of("A-B 1-0, C-D 1-0, A-C 1-1, B-D 1-0", "buchholz", "buchholz_cut1", "sonneborn_berger")
    assert column(table, "buchholz") == {"A": 7, "B": 4, "C": 4, "D": 7}
    assert column(table, "buchholz_cut1") == {"A": 4, "B": 4, "C": 4, "D": 4}
    assert column(table, "sonneborn_berger") == {"A": 5, "B": 0, "C": 2, "D": 0}


@pytest.mark.parametrize("tiebreak", ["buchholz", "sonneborn_berger"])
def test_a_bye_counts_as_an_opponent_with_ones_own_points(tiebreak):
    played = [Meeting(("A",), (0,), (1,)), *meetings("A-B 1-0, B-C 1-0")]
    assert column(rank("ABC", played, Scheme(tiebreaks=(tiebreak,))), tiebreak)["A"] == 6 + 3


def test_rows_from_groups_of_different_sizes_are_compared_a_match():
    scheme = Scheme(tiebreaks=("head_to_head", "difference"))
    of_four = table_of("A-B 3-0, A-C 3-0, A-D 4-0").rows[0]
    of_three = table_of("X-Y 4-0, X-Z 4-0").rows[0]
    table = rank_across([of_four, of_three], scheme)
    assert [(row.rank, row.player, row.points) for row in table.rows] == [(1, "X", 6), (2, "A", 9)]
    assert table.separations == (Separation(3, "difference", (("X", 4), ("A", Fraction(10, 3)))),)


def test_rows_level_across_groups_wait_for_a_lot():
    rows = [rank(player, [], Scheme()).rows[0] for player in "AX"]
    assert rank_across(rows, Scheme()).ties == (("A", "X"),)
    assert ranks(rank_across(rows, Scheme(), lots=["XA"])) == "1X 2A"
