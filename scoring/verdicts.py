"""The engine's verdict on game records, with each fault put into words."""

import io
import json
from collections.abc import Callable, Iterator
from typing import Any

from django.utils.translation import gettext as _

from games.contract import Data
from games.errors import RuleError
from games.registry import GAMES
from scoring.games import scorer_for

LONGEST_RECORD = 100_000


class Unreadable(Exception):
    """Not a record at all. The message is in the reader's language."""


def verdicts(
    file: io.BufferedReader, equipment: Data, judge: Callable[[str, Data], dict[str, Any]] | None = None
) -> Iterator[tuple[int, dict[str, Any]]]:
    """A line number and a verdict for each line of JSON Lines that is not blank."""
    is_empty = True
    for number, line in enumerate(_lines(file), 1):
        if line.strip() or len(line) > LONGEST_RECORD:
            is_empty = False
            yield number, (judge or verdict)(line, equipment)
    if is_empty:
        raise Unreadable(_("The file holds no records."))


def _lines(file: io.BufferedReader) -> Iterator[str]:
    """Each cut short just past the limit, so that a file of any size takes little memory."""
    # JSON is Unicode. Any other bytes can only be in a key that is ignored, or will be named in a verdict.
    with io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="replace") as text:
        while line := text.readline(LONGEST_RECORD + 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(LONGEST_RECORD)
            yield line.removesuffix("\n")


def parse(text: str) -> dict[str, Any]:
    if len(text) > LONGEST_RECORD:
        raise Unreadable(_("A record can have at most %d characters.") % LONGEST_RECORD)
    try:
        record = json.loads(text.strip().lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        raise Unreadable(_("This is not JSON: the fault is at character %d.") % (error.pos + 1)) from None
    except (RecursionError, ValueError):
        raise Unreadable(_("This is nested too deeply, or holds too long a number, to be a record.")) from None
    if not isinstance(record, dict):
        raise Unreadable(_("A record must be a JSON object."))
    return record


def verdict(text: str, equipment: Data) -> dict[str, Any]:
    try:
        record = parse(text)
    except Unreadable as error:
        return {"valid": False, "error": str(error)}
    key = record.get("game")
    validators = {game.key: game.validate for game in GAMES.values() if game.validate}
    if not isinstance(key, str) or key not in validators:
        return {"valid": False, "error": _("“game” must be one of: %s.") % ", ".join(validators)}
    try:
        return {"valid": True, **validators[key](record, equipment)}
    except RuleError as error:
        turn = {"turn": error.values["turn"]} if "turn" in error.values else {}
        return {"valid": False, "error": scorer_for(key).explain(error), **turn}
