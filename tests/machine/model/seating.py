"""Who may sit where, given the results so far."""

from collections import Counter

from tests.machine.model.events import OPEN

LOSSES_THAT_END_IT = {"knockout": 1, "double_elimination": 2}


def check_nobody_sits_twice(group):
    seats = Counter(
        (match.round, player) for match in group.matches if match.status != "cancelled" for player in match.players
    )
    twice = [(number, player) for (number, player), times in seats.items() if player and times > 1]
    assert not twice, f"Seated twice in one round: {twice}"


def check_losers_are_out(group):
    losses = Counter()
    for match in sorted(group.matches, key=lambda match: match.round):
        for seat, player in enumerate(match.players):
            if player and match.part != "third_place" and match.status != "bye":
                assert losses[player] != LOSSES_THAT_END_IT.get(group.format), f"{player} is out, and sits in {match!r}"
                losses[player] += match.status == "finished" and match.sheet.result.places[seat] > 1


def check_qualifiers(table, later_players):
    through = set(table.group.players) & set(later_players)
    is_over = not any(match.status in OPEN for match in table.group.matches)
    earned = table.qualifiers() if is_over else set()
    assert through <= earned, f"{through - earned} went through from group {table.group.name}, in place of {earned}"
