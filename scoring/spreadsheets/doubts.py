"""Things in a file that are allowed, but are more often slips."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from scoring.spreadsheets.match import Result
from scoring.spreadsheets.names import name_key
from scoring.spreadsheets.problems import Notice


def doubts_about(matches: Sequence[Result]) -> Iterator[Notice]:
    yield from _repeats(matches)
    yield from lookalikes((match.group, match.row) for match in matches)
    yield from lookalikes((player, match.row) for match in matches for player in match.players)


def _repeats(matches: Sequence[Result]) -> Iterator[Notice]:
    first_rows: dict[object, int] = {}
    for match in matches:
        if match.scores is not None:
            # Without rounds a second meeting is ordinary, unless its scores are the same too.
            seats = match.players if match.round else zip(match.players, match.scores, strict=True)
            first_row = first_rows.setdefault((match.stage, match.group, match.round, frozenset(seats)), match.row)
            if first_row != match.row:
                yield Notice("repeated_match", {"row": match.row, "first_row": first_row})


def lookalikes(mentions: Iterable[tuple[str, int]]) -> Iterator[Notice]:
    seen: set[str] = set()
    first_spellings: dict[str, str] = {}
    for name, row in mentions:
        if name not in seen and first_spellings.setdefault(skeleton(name), name) != name:
            yield Notice("similar_names", {"row": row, "text": name, "other": first_spellings[skeleton(name)]})
        seen.add(name)


def skeleton(name: str) -> str:
    """Without case, width, spaces or invisible characters."""
    return name_key(unicodedata.normalize("NFKC", name).casefold())
