"""Sensible stages for a number of players, as a new event's starting point."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

Stages = list[dict[str, Any]]


@dataclass(frozen=True)
class Outline:
    name: StrOrPromise
    stages: Callable[[int], Stages]


def _groups_then_finals(players: int) -> Stages:
    if players <= 2:
        return [{"format": "knockout"}]
    groups = (players + 2) // 4
    return [{"format": "league", "group_count": groups, "advance": 1 if groups > 1 else 2}, {"format": "knockout"}]


OUTLINES = {
    "groups": Outline(_("Groups of about four, then finals"), _groups_then_finals),
    "league": Outline(_("One league"), lambda players: [{"format": "league"}]),
    "knockout": Outline(_("Knockout"), lambda players: [{"format": "knockout"}]),
}
