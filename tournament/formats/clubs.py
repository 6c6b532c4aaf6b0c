"""Keeping the players of one club apart in an event's draw."""

from collections.abc import Sequence

from tournament.formats import Format, apart
from tournament.formats.apart import Labels
from tournament.formats.fixtures import Options, Position


def across_groups(groups: Sequence[Sequence[int]], clubs: Labels) -> list[list[int]]:
    """`groups` were dealt a row at a time, and a player changes places only with another of their row."""
    return apart.in_groups(groups, clubs, {entrant: row for group in groups for row, entrant in enumerate(group)})


def within_group(group: Sequence[int], clubs: Labels, shape: Format, options: Options, is_seeded: bool) -> list[int]:
    """The entrants by position again. A league has nothing to gain, and a Swiss parts them as it pairs."""
    if shape.is_bracket:
        bands = dict(zip(group, apart.seeding_bands(len(group)), strict=True)) if is_seeded else dict.fromkeys(group)
        return apart.in_bracket(group, clubs, bands)
    if not shape.has_tables or len(group) < 2:
        return list(group)
    first_round = [fixture.sources for fixture in shape.fixtures(len(group), options) if fixture.round == 1]
    tables = [[group[each.number - 1] for each in table if isinstance(each, Position)] for table in first_round]
    parted = apart.in_groups(tables, clubs, dict.fromkeys(group))
    successor = {old: new for pair in zip(tables, parted, strict=True) for old, new in zip(*pair, strict=True)}
    return [successor[entrant] for entrant in group]
