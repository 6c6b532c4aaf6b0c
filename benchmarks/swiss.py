"""The slowest round's pairing, and the rematches, in whole Swiss stages with random results. Needs no database.

python -m benchmarks.swiss
"""

import time
from random import Random

from tournament.formats import swiss

# Players, rounds and clubs. Looking ahead works hardest where everybody must meet everybody.
EVENTS = [(1024, 10, 0), (1024, 10, 40), (1024, 10, 2), (99, 50, 0), (50, 49, 0)]
CLUB_ROUNDS = 2


def measure(players: int, rounds: int, club_count: int) -> tuple[float, int]:
    random, points = Random(0), dict.fromkeys(range(1, players + 1), 0)
    clubs = {position: (position - 1) * club_count // players for position in points if club_count}
    earlier: list[tuple[int, ...]] = []
    slowest = 0.0
    for number in range(1, rounds + 1):
        ranked = [swiss.Ranked(each, points[each]) for each in sorted(points, key=points.__getitem__, reverse=True)]
        started = time.process_time()
        later = [list(points)] * (rounds - number)
        tables = swiss.next_round(ranked, earlier, later, clubs if number <= CLUB_ROUNDS else {})
        slowest = max(slowest, time.process_time() - started)
        for table in tables:
            points[random.choice(table)] += 3
        earlier += tables
    return slowest, len(earlier) - len(set(map(frozenset, earlier)))


if __name__ == "__main__":
    print("| players | rounds | clubs | slowest round | rematches |\n|---|---|---|---|---|")
    for event in EVENTS:
        print("| {} | {} | {} | {:.2f} s | {} |".format(*event, *measure(*event)))
