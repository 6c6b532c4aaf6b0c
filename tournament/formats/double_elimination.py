"""Double elimination: a first loss drops a player into the losers' bracket, and a second puts them out."""

from tournament.formats.fixtures import Fixture, Loser, Options, Part, Source, Winner
from tournament.formats.knockout import add_bracket, add_round


def fixtures(size: int, options: Options) -> list[Fixture]:
    plan: list[Fixture] = []
    first, *later = winners = add_bracket(plan, size)
    number = 1
    survivors: list[Source] = [Loser(index) for index in first]
    for depth, feeders in enumerate(later):
        paired = add_round(plan, number + 1, survivors[::2], survivors[1::2], Part.LOSERS)
        # Dropping in from alternate ends puts off rematches.
        dropping = [Loser(index) for index in feeders[:: 1 if depth % 2 else -1]]
        joined = add_round(plan, number + 2, dropping, [Winner(index) for index in paired], Part.LOSERS)
        number, survivors = number + 2, [Winner(index) for index in joined]
    [final] = add_round(plan, number + 1, [Winner(winners[-1][0])], survivors, Part.GRAND_FINAL)
    if options.final_reset:
        add_round(plan, number + 2, [Winner(final)], [Loser(final)], Part.RESET)
    return plan
