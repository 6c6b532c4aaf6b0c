"""A group's matches round by round, as far as one page can hold them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from tournament.formats.fixtures import Part
from tournament.models import Match
from tournament.standings import Standing

LARGEST_ROUND = 48
MOST_ROUNDS = 40
# Of a league, a Swiss or table rounds. A bracket is drawn to its final.
MOST_MATCHES = 480
# In the list of all matches.
MATCHES_ON_A_PAGE = 100

_UNCONTESTED = (Part.PLACING, Match.Status.BYE, ())


@dataclass(frozen=True)
class Round:
    name: str
    matches: list[Match]
    # In a bracket: its matches feed the next round's in pairs.
    merges: bool = False


def rounds_of(standings: Sequence[Standing]) -> list[list[Round]]:
    """For each group, from the same two queries. What is left out here is in the list of all matches."""
    shown = Match.objects.filter(pk__in=[pk for standing in standings for pk in _worth_showing(standing)])
    matches = defaultdict(list)
    for match in shown.for_display().order_by("part", "for_place", "round", "number"):
        matches[match.group_id].append(match)
    return [_rounds(matches[standing.group.pk]) for standing in standings]


def card_contents(match: Match) -> tuple[object, ...]:
    """Differs whenever the match's card does. The match must be loaded `for_display`."""
    table = match.sitting.table if hasattr(match, "sitting") else None
    seats = [(seat.player_id, str(seat)) for seat in match.seats.all()]
    return match.pk, match.status, match.round, match.number, match.steps_left, match.sheet.version, table, seats


def _worth_showing(standing: Standing) -> list[int]:
    """Without rounds too large to take in. Of too many rounds, those around the one that is being played."""
    matches = [match for match in standing.matches if (match.part, match.status) != (Part.RESET, Match.Status.BYE)]
    # Where a bracket had byes, some of its lower places have nobody to play for them.
    matches = [match for match in matches if (match.part, match.status, match.players) != _UNCONTESTED]
    sizes = Counter(match.round for match in matches if match.part != Part.PLACING)
    for number, size in Counter(match.round for match in matches if match.part == Part.PLACING).items():
        sizes[number] = max(size, sizes[number])
    rounds = [number for number, size in sizes.items() if size <= LARGEST_ROUND]
    if rounds and not standing.stage.shape.is_bracket:
        count = min(MOST_ROUNDS, MOST_MATCHES // max(sizes[number] for number in rounds))
        current = next((match.round for match in matches if match.status in Match.OPEN), rounds[-1])
        first = max(0, min(sum(number < current for number in rounds) - count // 2, len(rounds) - count))
        rounds = rounds[first : first + count]
    return [match.pk for match in matches if match.round in rounds]


def _rounds(matches: list[Match]) -> list[Round]:
    rounds = [list(each) for _key, each in groupby(matches, lambda match: (match.part, match.for_place, match.round))]
    return [
        Round(
            each[0].round_name,
            each,
            merges=len(after) < len(each) and not (each[0].for_place and not each[0].steps_left),
        )
        for each, after in zip(rounds, [*rounds[1:], []], strict=False)
    ]
