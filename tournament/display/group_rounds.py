"""A group's matches round by round, as far as one page can hold them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from tournament.formats.fixtures import Part
from tournament.models import Match
from tournament.standings import Standing

LARGEST_ROUND = 48
# Byes included. A bracket is a group's only picture, so more of it is drawn.
LARGEST_BRACKET_ROUND = 128
MOST_ROUNDS = 40
# More rounds than this do not fit side by side.
ROUNDS_IN_A_TREE = 6
# Of a league, a Swiss or table rounds. A bracket is drawn to its final.
MOST_MATCHES = 480
# In the list of all matches.
MATCHES_ON_A_PAGE = 100


@dataclass(frozen=True)
class Round:
    name: str
    matches: list[Match]
    # In a bracket: its matches feed the next round's in pairs.
    merges: bool = False


def rounds_of(standings: Sequence[Standing], *, whole: bool = False) -> list[list[Round]]:
    """For each group, from the same two queries. Unless `whole`, some may be left to pages of their own."""
    shown = Match.objects.filter(pk__in=[pk for standing in standings for pk in _worth_showing(standing, whole)])
    matches = defaultdict(list)
    for match in shown.for_display().order_by("part", "for_place", "round", "number"):
        if not _is_uncontested(match):
            matches[match.group_id].append(match)
    return [_rounds(matches[standing.group.pk]) for standing in standings]


def rounds_left_out(standing: Standing) -> list[int]:
    drawn = _rounds_to_draw(standing)
    return sorted({match.round for match in standing.matches}.difference(drawn))


def trees_of(brackets: list[list[Round]]) -> list[tuple[list[Round], bool]]:
    """Each run of rounds, and whether it is drawn as a tree. The first rounds of a deep bracket are listed."""
    runs = (((rounds[:-ROUNDS_IN_A_TREE], False), (rounds[-ROUNDS_IN_A_TREE:], True)) for rounds in brackets)
    return [run for pair in runs for run in pair if run[0]]


def card_contents(match: Match) -> tuple[object, ...]:
    """Differs whenever the match's card does. The match must be loaded `for_display`."""
    table = match.sitting.table if hasattr(match, "sitting") else None
    seats = [(seat.player_id, str(seat)) for seat in match.seats.all()]
    return match.pk, match.status, match.round, match.number, match.steps_left, match.sheet.version, table, seats


def _worth_showing(standing: Standing, whole: bool) -> list[int]:
    rounds = _rounds_to_draw(standing)
    matches = [match for match in standing.matches if (match.part, match.status) != (Part.RESET, Match.Status.BYE)]
    return [match.pk for match in matches if whole or match.round in rounds]


def _is_uncontested(match: Match) -> bool:
    """Where a bracket had byes, some of its lower places have nobody to play for them."""
    return match.part == Part.PLACING and all(seat.is_empty for seat in match.seats.all())


def _rounds_to_draw(standing: Standing) -> list[int]:
    """Without rounds too large to take in. Of too many rounds, those around the one that is being played."""
    matches, is_bracket = standing.matches, standing.stage.shape.is_bracket
    sizes = Counter(match.round for match in matches if match.part != Part.PLACING)
    sizes |= Counter(match.round for match in matches if match.part == Part.PLACING)
    largest = LARGEST_BRACKET_ROUND if is_bracket else LARGEST_ROUND
    rounds = [number for number, size in sizes.items() if size <= largest]
    if rounds and not is_bracket:
        count = min(MOST_ROUNDS, MOST_MATCHES // max(sizes[number] for number in rounds))
        current = next((match.round for match in matches if match.status in Match.OPEN), rounds[-1])
        first = max(0, min(sum(number < current for number in rounds) - count // 2, len(rounds) - count))
        rounds = rounds[first : first + count]
    return rounds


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
