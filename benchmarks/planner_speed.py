"""How long the planner takes to give an estimate and every offer, for events that do not fit.

python -m benchmarks.planner_speed
"""

import time

from games.registry import GAMES
from tournament.planning import simulation
from tournament.planning.fixes import offers
from tournament.planning.programme import Hall, Programme, StagePlan
from tournament.planning.simulation import estimate
from tournament.planning.sketch import sketch

# Players, groups and tables.
EVENTS = [(8, 2, 3), (32, 8, 10), (64, 16, 20), (256, 64, 100), (1024, 256, 300), (64, 1, 32)]


def seconds(players: int, groups: int, tables: int, is_rolling: bool, share: float = 0.8) -> float:
    simulation._lengths.cache_clear()
    started, rules = time.process_time(), GAMES["moemoe"].read_rules({})
    stages = (StagePlan(1, "league", rules, groups), StagePlan(2, "knockout", rules))[: 1 + (groups > 1)]
    programme = Programme("moemoe", players, stages, sketch(players, stages), Hall(3, 3, tables, is_rolling))
    offers(programme, share * estimate(programme).median)
    return time.process_time() - started


if __name__ == "__main__":
    print("| players | groups | tables | round by round | rolling | hopeless |\n|---|---|---|---|---|---|")
    for event in EVENTS:
        times = seconds(*event, False), seconds(*event, True), seconds(*event, False, share=0.1)
        print("| {} | {} | {} | {:.2f} s | {:.2f} s | {:.2f} s |".format(*event, *times))
