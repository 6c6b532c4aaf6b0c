from collections import Counter

import pytest

from tournament.formats import league


@pytest.mark.parametrize(
    ("size", "played", "last", "most_moved"), [(199, 5, 199, 0), (198, 5, 203, 198), (60, 0, 62, 60)]
)
def test_a_large_league_makes_room_by_moving_a_match_at_most_for_each_new_one(size, played, last, most_moved):
    rounds = list(enumerate(league.round_robin(size), 1))
    busy = {number: {position for pair in pairs for position in pair} for number, pairs in rounds[:played]}
    planned = [(pair, number) for number, pairs in rounds[played:] for pair in pairs]
    added = [(position, size + 1) for position in range(1, size + 1)]
    fitted = league.add_to_rounds(planned, added, busy)
    pairs = [pair for pair, _number in planned] + added
    seats = Counter((number, position) for pair, number in zip(pairs, fitted, strict=True) for position in pair)
    seats.update((number, position) for number, positions in busy.items() for position in positions)
    assert set(seats.values()) == {1}
    assert max(fitted) == last
    assert sum(number != was for number, (_pair, was) in zip(fitted, planned, strict=False)) <= most_moved
