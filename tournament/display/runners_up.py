"""The comparison that chooses a stage's best runners-up."""

from dataclasses import dataclass

from scoring.league import Exact, ratio
from tournament.display import tiebreaks
from tournament.models import Group, Player, Stage
from tournament.runners_up import RunnersUp


@dataclass(frozen=True)
class Candidate:
    rank: int
    player: Player
    group: Group
    points: Exact
    difference: str
    is_through: bool


def comparison(stage: Stage) -> tuple[list[Candidate], list[str]]:
    """The candidates with their averages a match, and how their ties were broken."""
    runners_up = RunnersUp(stage)
    candidates = [
        Candidate(
            row.rank,
            runners_up.players[row.player],
            runners_up.origins[row.player].group,
            ratio(row.points, max(1, row.played)),
            tiebreaks.signed(ratio(row.difference, max(1, row.played))),
            row.player in (runners_up.chosen or ()),
        )
        for row in runners_up.table.rows
    ]
    return candidates, list(
        tiebreaks.explanations(runners_up.table, runners_up.players, runners_up.lots, stage.tournament)
    )
