from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.league import TIEBREAKS, Meeting, Scheme, rank
from tests.scoring.league.notation import column

PLAYERS = "ABCDEF"
seeded = settings(derandomize=True, deadline=None)


@st.composite
def meeting(draw):
    players = tuple(draw(st.permutations(PLAYERS))[: draw(st.sampled_from([2, 2, 2, 1, 3, 6]))])
    # Few possible values, so that ties are common.
    return Meeting(
        players, tuple(draw(st.integers(0, 2)) for _ in players), tuple(draw(st.integers(1, 2)) for _ in players)
    )


seasons = st.lists(meeting(), max_size=15)
chains = st.lists(st.sampled_from(TIEBREAKS), unique=True).map(tuple)
schemes = st.builds(Scheme, tiebreaks=chains, low_wins=st.booleans())


@seeded
@given(seasons, schemes, st.permutations(PLAYERS), st.data())
def test_the_order_of_players_matches_and_seats_never_matters(played, scheme, players, data):
    shuffled = data.draw(st.permutations(played))
    turned = [Meeting(each.players[::-1], each.scores[::-1], each.places[::-1]) for each in shuffled]
    first, second = rank(PLAYERS, played, scheme), rank(players, turned, scheme)
    assert {row.player: row for row in first.rows} == {row.player: row for row in second.rows}


@seeded
@given(seasons, schemes)
def test_a_rank_is_one_more_than_the_number_of_players_ahead(played, scheme):
    rows = rank(PLAYERS, played, scheme).rows
    assert [row.rank for row in rows] == [1 + sum(other.rank < row.rank for other in rows) for row in rows]


@seeded
@given(seasons, schemes)
def test_neighbours_differ_on_points_or_are_tied_or_have_a_stated_reason(played, scheme):
    table = rank(PLAYERS, played, scheme)
    for above, below in pairwise(table.rows):
        pair = {above.player, below.player}
        standings = [dict(step.standing) for step in table.separations]
        reasons = [each for each in standings if pair <= each.keys() and each[above.player] != each[below.player]]
        tied = any(pair <= set(tie) for tie in table.ties)
        assert (above.points > below.points) + tied + len(reasons) == 1
        assert tied == (above.rank == below.rank)


@seeded
@given(seasons, schemes, st.permutations(PLAYERS))
def test_a_lot_among_everyone_leaves_no_tie(played, scheme, lot):
    assert [row.rank for row in rank(PLAYERS, played, scheme, lots=[lot]).rows] == [1, 2, 3, 4, 5, 6]


@seeded
@given(seasons, schemes)
def test_without_byes_the_differences_cancel_out(played, scheme):
    contested = [each for each in played if len(each.players) > 1]
    assert sum(column(rank(PLAYERS, contested, scheme), "difference").values()) == 0
