"""Sensible stages for a number of players, as an event's starting point."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

Stages = list[dict[str, Any]]

# What an event is shaped for until it has players.
TYPICAL_FIELD = 8
_LARGEST_GROUP = 5


@dataclass(frozen=True)
class Outline:
    name: StrOrPromise
    shape: Callable[[int], Stages]

    def stages(self, players: int) -> Stages:
        return self.shape(players if players >= 2 else TYPICAL_FIELD)


def _groups_then_finals(players: int) -> Stages:
    """The finals have 2, 4, 8... players, so that nobody gets a bye by the letter of their group."""
    groups = 1 << (max(1, players // 3).bit_length() - 1)
    wildcards = 0
    if players > _LARGEST_GROUP * groups:
        # Twice as many groups would leave some with two players, so the best runners-up fill the bracket.
        places, groups = 2 * groups, ceil(players / 4)
        wildcards = places - groups
    league = {"format": "league", "group_count": groups, "advance": 1 if groups > 1 else 2, "wildcards": wildcards}
    return [league, {"format": "knockout"}]


def _swiss_then_top_cut(players: int) -> Stages:
    # Enough rounds to leave one player unbeaten.
    swiss = {"format": "swiss", "rounds": (players - 1).bit_length(), "tiebreaks": ["buchholz", "difference"]}
    return [swiss | {"advance": 8 if players > 24 else 4 if players > 8 else 2}, {"format": "knockout"}]


def _double_elimination(players: int) -> Stages:
    # Without a second final, the unbeaten finalist would be out after one loss.
    return [{"format": "double_elimination", "final_reset": True}]


def _tables_then_final_table(players: int, seats: int = 3) -> Stages:
    rounds = {"format": "tables", "seats": seats, "rounds": 4, "advance": seats}
    return [rounds, {"format": "tables", "seats": seats, "rounds": 1}] if players > seats else [rounds]


OUTLINES = {
    "groups": Outline(_("Groups of about four, then finals"), _groups_then_finals),
    "league": Outline(_("One league"), lambda players: [{"format": "league"}]),
    "knockout": Outline(_("Knockout"), lambda players: [{"format": "knockout"}]),
    "double_elimination": Outline(_("Double elimination"), _double_elimination),
    "swiss": Outline(_("Swiss, then a top cut"), _swiss_then_top_cut),
    "tables": Outline(_("Tables of three, then a final table"), _tables_then_final_table),
    "tables_4": Outline(_("Tables of four, then a final table"), partial(_tables_then_final_table, seats=4)),
    "tables_5": Outline(_("Tables of five, then a final table"), partial(_tables_then_final_table, seats=5)),
    "tables_6": Outline(_("Tables of six, then a final table"), partial(_tables_then_final_table, seats=6)),
}
# The usual one for each number of players in a match.
FOR_SEATS = {2: "groups", 3: "tables", 4: "tables_4", 5: "tables_5", 6: "tables_6"}
