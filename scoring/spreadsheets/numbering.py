"""A list whose lines are numbered, so that the numbers are no part of the names."""

import re
from collections.abc import Sequence
from itertools import pairwise

from scoring.spreadsheets.columns import plain_heading

_NUMBERED = re.compile(
    r"(?:no\.? ?|[#＃(（])?(?P<number>\d{1,4})"
    r"(?:(?P<gap>[.．,，、:：)）]?\s+|[.．,，、:：)）](?!\d))(?P<rest>.*)|[.．)）]?)",
    re.IGNORECASE,
)
_HEADINGS = ("", "no", "number", "seed", "番号", "エントリー番号", "シード")


def without_numbers(lines: Sequence[str]) -> list[str] | None:
    """None unless they are a numbered list. A heading, and numbers that still wait for a name, are left out."""
    if len(lines) > 1 and _is_heading(lines[0]):
        lines = lines[1:]
    found = [match for line in lines if (match := _NUMBERED.fullmatch(line))]
    # A dash after a tab stands for no note, so the number before it is a name.
    named = [match for match in found if (match["rest"] or "").strip() not in ("", "-")]
    numbers = [int(match["number"]) for match in found]
    if len(found) < len(lines) or 2 * len(named) < len(found) or not named:
        return None
    counts_up = len(numbers) > 1 and all(after == before + 1 for before, after in pairwise(numbers))
    if not counts_up and len(named) < len(found):
        return None
    # "50 Cent" and "007 (Bond)" are names, until there are too many of them.
    is_set_apart = all("\t" in match["gap"] or match["gap"].strip() for match in named)
    if counts_up or len(set(numbers)) > 2 or (is_set_apart and not found[0]["number"].startswith("0")):
        rests = [match["rest"].strip() for match in named]
        return None if any(re.fullmatch("[(（].*[)）]", rest) for rest in rests) else rests
    return None


def _is_heading(line: str) -> bool:
    first, *others = line.split()
    return bool(others) and plain_heading(first) in _HEADINGS
