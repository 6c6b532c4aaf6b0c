"""Names for the parts of an article, to which commentary is attached.

A new draw or a correction deletes groups and matches and makes others. So a spot holds no row's id: it says which
stage, and which group or players. Commentary then stays with two players' match wherever the draw moves it.
"""

import re
from collections.abc import Iterable
from secrets import token_hex

OPENING, PLACINGS, ROAD, RECORDS, CLOSING = "opening", "placings", "road", "records", "closing"

_OF_A_STAGE = re.compile(r"(stage|group|match)-([0-9]{1,4})((?:-[0-9]{1,9}){0,7})")
PATTERN = rf"\A(?:{OPENING}|{PLACINGS}|{ROAD}|{RECORDS}|{CLOSING}|aside-[0-9a-f]{{8}}|{_OF_A_STAGE.pattern})\Z"


def of_stage(stage: int) -> str:
    return f"stage-{stage}"


def of_group(stage: int, group: int) -> str:
    return f"group-{stage}-{group}"


def of_match(stage: int, meeting: int, players: Iterable[int]) -> str:
    """`meeting` tells apart the matches that the same players may have in one stage."""
    return "-".join(map(str, ["match", stage, meeting, *sorted(players)]))


def aside() -> str:
    """One that no part of any article has."""
    return f"aside-{token_hex(4)}"


def players_in(spot: str) -> list[int]:
    return [int(number) for number in spot.split("-")[3:]] if spot.startswith("match-") else []


def without_stage(spot: str, removed: int) -> str:
    """What the spot becomes when that stage goes, and the later ones are numbered again."""
    found = _OF_A_STAGE.fullmatch(spot)
    if not found or int(found[2]) < removed:
        return spot
    return aside() if int(found[2]) == removed else f"{found[1]}-{int(found[2]) - 1}{found[3]}"


def with_stage(spot: str, added: int) -> str:
    """What the spot becomes when a stage is put in with that number, and the later ones move up."""
    found = _OF_A_STAGE.fullmatch(spot)
    return f"{found[1]}-{int(found[2]) + 1}{found[3]}" if found and int(found[2]) >= added else spot
