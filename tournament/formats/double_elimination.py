"""Double elimination: a first loss drops a player into the losers' bracket, and a second puts them out."""

from tournament.formats.fixtures import Fixture, Loser, Options, Part, Source, Winner
from tournament.formats.knockout import add_bracket, add_placing_matches, add_round


def fixtures(size: int, options: Options) -> list[Fixture]:
    plan: list[Fixture] = []
    first, *later = winners = add_bracket(plan, size)
    crossings = _crossings(len(later)) if options.version > 1 else _alternate_ends(len(later))
    number = 1
    survivors: list[Source] = [Loser(index) for index in first]
    last_chances: list[list[int]] = []
    for feeders, crossing in zip(later, crossings, strict=True):
        paired = add_round(plan, number + 1, survivors[::2], survivors[1::2], Part.LOSERS)
        dropping = [Loser(feeders[line ^ crossing]) for line in range(len(feeders))]
        joined = add_round(plan, number + 2, dropping, [Winner(index) for index in paired], Part.LOSERS)
        number, survivors = number + 2, [Winner(index) for index in joined]
        last_chances += [paired, joined]
    [final] = add_round(plan, number + 1, [Winner(winners[-1][0])], survivors, Part.GRAND_FINAL)
    if options.final_reset:
        add_round(plan, number + 2, [Winner(final)], [Loser(final)], Part.RESET)
    place = 3
    for matches in reversed(last_chances):
        add_placing_matches(plan, matches, place, options.places)
        place += len(matches)
    return plan


def _crossings(drops: int) -> list[int]:
    """For each round of losers that drops in: the loser of match `line ^ crossing` joins that line.

    Players who have met come from one part of the winners' bracket. So two rounds' losers cannot meet again until the
    lines have merged past the highest bit in which their crossings differ. The first round's losers do not cross.
    """
    chosen: list[int] = []
    for depth in range(drops):
        earlier = [0, *(crossing >> (depth - was) for was, crossing in enumerate(chosen))]
        chosen.append(max(range(1 << (drops - 1 - depth)), key=lambda each: _distance(each, earlier)))
    return chosen


def _distance(crossing: int, earlier: list[int]) -> tuple[list[int], list[int], int]:
    """From the nearest first. Failing that, from the latest, whose losers are the likeliest to be still there."""
    rounds = [(crossing ^ each).bit_length() for each in earlier]
    return sorted(rounds), rounds[::-1], crossing


def _alternate_ends(drops: int) -> list[int]:
    return [0 if depth % 2 else (1 << (drops - 1 - depth)) - 1 for depth in range(drops)]
