from fractions import Fraction

import pytest

from scoring.league import Meeting, Scheme, plain_number, rank, rank_across

OMW = Scheme(tiebreaks=("opponents_match_win",))


def beat(winner, loser, scores=(1, 0)):
    return Meeting((winner, loser), scores, (1, 2))


def bye(player):
    return Meeting((player,), (0,), (1,))


def rates(table):
    return {row.player: row.values["opponents_match_win"] for row in table.rows}


def test_an_opponents_bye_counts_for_them_ones_own_is_left_out_and_nobody_is_below_a_third():
    played = [beat("A", "B"), bye("C"), beat("A", "C"), bye("B"), beat("B", "C"), bye("A"), beat("A", "D")]
    found = rates(rank("ABCD", played, OMW))
    # A has 12 of 12, B 6 of 9, C 3 of 9, and D 0 of 3.
    assert found == {"A": Fraction(400, 9), "B": Fraction(200, 3), "C": Fraction(250, 3), "D": 100}
    assert plain_number(found["A"]) == 44.44


def test_one_who_has_had_only_a_bye_has_no_opponents_to_rate():
    assert rates(rank("A", [bye("A")], OMW)) == {"A": 0}


def test_it_breaks_a_tie_and_is_not_averaged_again_across_groups():
    one = rank("ABC", [beat("A", "B"), beat("B", "C"), beat("A", "C")], OMW)
    other = rank("XY", [beat("X", "Y")], OMW)
    assert [row.player for row in rank_across([other.rows[0], one.rows[0]], OMW).rows] == ["A", "X"]


@pytest.mark.parametrize(("margin", "order", "difference"), [(0, "BA", 20), (None, "AB", 40), (12, "AB", 32)])
def test_a_byes_worth_can_decide_the_title(margin, order, difference):
    played = [beat("A", "X", (25, 5)), bye("A"), beat("B", "Y", (1, 0)), beat("B", "X", (30, 0))]
    rows = {row.player: row for row in rank("AB", played, Scheme(bye_margin=margin)).rows}
    assert ("".join(rows), rows["A"].difference) == (order, difference)


def test_where_low_wins_a_byes_margin_is_conceded():
    [row] = rank("A", [bye("A")], Scheme(low_wins=True, bye_margin=4)).rows
    assert (row.scored, row.conceded, row.difference) == (0, 4, 4)


def test_a_round_sat_out_earns_its_points_and_is_no_match():
    scheme = Scheme(tiebreaks=("buchholz", "opponents_match_win"), sit_out=1)
    first, second = rank("AB", [beat("A", "B")], scheme, sat_out={"A": 1}).rows
    assert (first.points, first.played, first.adjustment, first.values["buchholz"]) == (4, 1, 0, 4)
    assert second.values["opponents_match_win"] == Fraction(200, 3)
