"""A league table's rows under the column names that other programs rely on."""

from collections.abc import Mapping, Sequence
from typing import Any

from scoring.league import Row, plain_number
from scoring.spreadsheets.writer import display_width

Standing = Mapping[str, str | int | float]


def standing(group: str, player: str, row: Row[Any]) -> Standing:
    return {
        "group": group,
        "rank": row.rank,
        "player": player,
        "played": row.played,
        "won": row.won,
        "drawn": row.drawn,
        "lost": row.lost,
        "for": plain_number(row.scored),
        "against": plain_number(row.conceded),
        "difference": plain_number(row.difference),
        "points": plain_number(row.points),
        **{name: plain_number(value) for name, value in row.values.items()},
    }


def aligned(standings: Sequence[Standing]) -> str:
    """For a terminal: one block a group, with the columns lined up across them all."""
    keys = [key for key in standings[0] if key != "group"]
    widths = {key: max(len(key), *(display_width(str(each[key])) for each in standings)) for key in keys}
    blocks: dict[object, list[str]] = {}
    for each in standings:
        if each["group"] not in blocks:
            title = [str(each["group"])] if each["group"] else []
            blocks[each["group"]] = [*title, _line({key: key for key in keys}, widths)]
        blocks[each["group"]].append(_line(each, widths))
    return "\n\n".join("\n".join(lines) for lines in blocks.values())


def _line(cells: Standing, widths: Mapping[str, int]) -> str:
    padded = []
    for key, width in widths.items():
        text = str(cells[key])
        padding = " " * (width - display_width(text))
        padded.append(text + padding if key == "player" else padding + text)
    return "  ".join(padded)
