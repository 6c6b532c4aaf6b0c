"""A player's matches as that player saw them, and their totals."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Generic

from scoring.league.meeting import Appearance, K, Meeting, Outcome
from scoring.league.numbers import Exact, ratio
from scoring.league.scheme import Scheme


class Record(Generic[K]):
    def __init__(self, appearances: Sequence[Appearance[K]], scheme: Scheme, sat_out: int = 0) -> None:
        outcomes = [appearance.outcome for appearance in appearances]
        self.appearances = appearances
        self.scheme = scheme
        self.played = len(outcomes)
        self.won = outcomes.count(Outcome.WIN)
        self.drawn = outcomes.count(Outcome.DRAW)
        self.lost = self.played - self.won - self.drawn
        self.points = self.won * scheme.win + self.drawn * scheme.draw + outcomes.count(Outcome.LOSS) * scheme.loss
        self.sat_out = sat_out
        self.points += sat_out * scheme.sit_out
        self.scored: Exact = sum(each.scored for each in appearances)
        self.conceded = sum(each.conceded for each in appearances)
        if scheme.bye_margin != 0:
            self._score_byes(sum(not each.opponents and each.outcome is Outcome.WIN for each in appearances))
        self.difference = self.conceded - self.scored if scheme.low_wins else self.scored - self.conceded

    def _score_byes(self, byes: int) -> None:
        margin, matches = self.scheme.bye_margin, self.played - byes
        if margin is None:
            self.scored += ratio(self.scored * byes, matches or 1)
            self.conceded += ratio(self.conceded * byes, matches or 1)
        elif self.scheme.low_wins:
            self.conceded += margin * byes
        else:
            self.scored += margin * byes

    @property
    def most_points(self) -> Exact:
        return (self.played + self.sat_out) * self.scheme.win

    def tally(self, name: str) -> int:
        return sum(each.meeting.tallies[name][each.seat] for each in self.appearances if name in each.meeting.tallies)

    def against(self, rivals: Collection[K]) -> "Record[K]":
        narrowed = (appearance.against(rivals) for appearance in self.appearances)
        return Record([appearance for appearance in narrowed if appearance.opposing_seats], self.scheme)

    def opponents(self) -> set[K]:
        return {opponent for appearance in self.appearances for opponent in appearance.opponents}


def records_of(
    players: Iterable[K], meetings: Iterable[Meeting[K]], scheme: Scheme, sat_out: Mapping[K, int] = {}
) -> dict[K, Record[K]]:
    """A record for each player, and for anyone else whom they met."""
    appearances: dict[K, list[Appearance[K]]] = defaultdict(list, {player: [] for player in players})
    for meeting in meetings:
        for player, appearance in zip(meeting.players, meeting.appearances, strict=True):
            appearances[player].append(appearance)
    return {player: Record(theirs, scheme, sat_out.get(player, 0)) for player, theirs in appearances.items()}
