"""A player's matches as that player saw them, and their totals."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Generic

from scoring.league.meeting import Appearance, K, Meeting, Outcome
from scoring.league.scheme import Scheme


class Record(Generic[K]):
    def __init__(self, appearances: Sequence[Appearance[K]], scheme: Scheme) -> None:
        outcomes = [appearance.outcome for appearance in appearances]
        self.appearances = appearances
        self.scheme = scheme
        self.played = len(outcomes)
        self.won = outcomes.count(Outcome.WIN)
        self.drawn = outcomes.count(Outcome.DRAW)
        self.lost = self.played - self.won - self.drawn
        self.points = self.won * scheme.win + self.drawn * scheme.draw + outcomes.count(Outcome.LOSS) * scheme.loss
        self.scored = sum(each.scored for each in appearances)
        self.conceded = sum(each.conceded for each in appearances)
        self.difference = self.conceded - self.scored if scheme.low_wins else self.scored - self.conceded

    def tally(self, name: str) -> int:
        return sum(each.meeting.tallies[name][each.seat] for each in self.appearances if name in each.meeting.tallies)

    def against(self, rivals: Collection[K]) -> "Record[K]":
        narrowed = (appearance.against(rivals) for appearance in self.appearances)
        return Record([appearance for appearance in narrowed if appearance.opposing_seats], self.scheme)

    def opponents(self) -> set[K]:
        return {opponent for appearance in self.appearances for opponent in appearance.opponents}


def records_of(players: Iterable[K], meetings: Iterable[Meeting[K]], scheme: Scheme) -> dict[K, Record[K]]:
    """A record for each player, and for anyone else whom they met."""
    appearances: dict[K, list[Appearance[K]]] = defaultdict(list, {player: [] for player in players})
    for meeting in meetings:
        for player, appearance in zip(meeting.players, meeting.appearances, strict=True):
            appearances[player].append(appearance)
    return {player: Record(theirs, scheme) for player, theirs in appearances.items()}
