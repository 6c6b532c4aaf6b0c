"""Programmes whose finish can be worked out on paper: unless `run` is asked for, a dealer turn is two hands."""

from games.registry import GAMES
from tournament.formats.fixtures import Options
from tournament.planning.programme import Hall, Programme, StagePlan
from tournament.planning.sketch import sketch


def stage(number, format, turns=1, dealer_turn="hand", limit=0, groups=1, advance=1, **options):
    rules = GAMES["moemoe"].read_rules({"dealer_turns": turns, "dealer_turn": dealer_turn, "time_limit": limit})
    return StagePlan(number, format, rules, groups, advance, options=Options(**options))


def programme(players, *stages, minutes_per_hand=5, changeover=0, wait=0, away=None, **hall):
    hall = Hall(minutes_per_hand, changeover, **hall)
    return Programme("moemoe", players, stages, sketch(players, stages), hall, wait, away or {})


def like_2002(players=8, groups=2, **hall):
    stages = stage(1, "league", 2, "run", groups=groups), stage(2, "knockout", 3, "run")
    return programme(players, *stages, minutes_per_hand=3, changeover=3, **hall)
