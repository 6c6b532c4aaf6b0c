"""The matches that stages would have, before anybody is drawn into them."""

from collections.abc import Hashable, Iterator, Sequence

from tournament.formats import FORMATS
from tournament.formats.fixtures import Loser, Position, Source
from tournament.formats.seeding import snake
from tournament.planning.programme import Job, StagePlan, Tags, without_byes


def sketch(players: int, stages: Sequence[StagePlan]) -> tuple[Job, ...]:
    jobs: list[Job] = []
    # For each entrant of a stage, what they must wait for: nothing, or the group that they come from.
    entrants: list[Tags] = [()] * players
    left_out: list[Tags] = []
    for stage in stages:
        field = left_out if stage.is_consolation else entrants
        groups = {(stage.number, number): group for number, group in enumerate(snake(field, stage.groups))}
        for key, members in groups.items():
            jobs += without_byes(_fixtures(stage, key, members))
            jobs += unpaired_rounds(stage, key, len(members), tuple(set().union(*members)), first=2)
        if stage.is_consolation:
            continue
        ranks = range(stage.advance)
        entrants = [(key,) for rank in ranks for key, members in groups.items() if rank < len(members)]
        entrants += [tuple(groups)] * stage.wildcards
        left_out = [tuple(groups)] * (len(field) - len(entrants))
    return tuple(sorted(jobs, key=lambda job: job.round))


def field_sizes(players: int, stages: Sequence[StagePlan]) -> Iterator[int]:
    """How many play in each stage."""
    before = players
    for stage in stages:
        if stage.is_consolation:
            yield before - players
        else:
            yield players
            before, players = players, min(players, stage.groups * stage.advance + stage.wildcards)


def unpaired_rounds(stage: StagePlan, group: Hashable, size: int, after: Tags, first: int) -> Iterator[Job]:
    """A Swiss round is paired from the results of the one before, so it always waits for all of them."""
    last = stage.options.rounds if FORMATS[stage.format].is_paired_by_round else 0
    for number in range(first, last + 1):
        job = Job((stage.number, number), (), (*after, (group, number - 1)), ((group, number), group))
        yield from [job] * (size // 2)


def _fixtures(stage: StagePlan, group: Hashable, members: list[Tags]) -> Iterator[tuple[Job, bool]]:
    # For each fixture so far, how many players it has.
    filled: list[int] = []

    def sends_somebody(source: Source) -> bool:
        if source is None or isinstance(source, Position):
            return source is not None
        return filled[source.fixture] > isinstance(source, Loser)

    for index, fixture in enumerate(FORMATS[stage.format].fixtures(len(members), stage.options)):
        players: list[Hashable] = []
        after: list[Hashable] = []
        for source in filter(sends_somebody, fixture.sources):
            if isinstance(source, Position):
                players.append((group, source.number))
                after += members[source.number - 1]
            elif source:
                after.append((group, "match", source.fixture))
        filled.append(sum(map(sends_somebody, fixture.sources)))
        gives = ((group, "match", index), (group, fixture.round), group)
        yield Job((stage.number, fixture.round), tuple(players), tuple(after), gives), filled[-1] < 2
