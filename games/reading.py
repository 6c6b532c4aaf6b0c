"""Typed values out of untrusted JSON."""

from collections.abc import Collection
from enum import StrEnum
from typing import Any, TypeVar

from games.contract import Data
from games.errors import Malformed
from games.result import places_by

Option = TypeVar("Option", bound=StrEnum)


def whole(value: object, name: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise Malformed("not_in_range", name=name, least=least, most=most)
    return value


def wholes(values: object, name: str, count: int, least: int, most: int) -> tuple[int, ...]:
    if not isinstance(values, list | tuple) or len(values) != count:
        raise Malformed("wrong_length", name=name, count=count)
    return tuple(whole(value, name, least, most) for value in values)


def ranking(values: object, seats: int) -> tuple[int, ...] | None:
    """A place for each seat, if any are given."""
    if values is None:
        return None
    places = wholes(values, "places", seats, 1, seats)
    if places != places_by([-place for place in places]):
        raise Malformed("not_a_ranking")
    return places


def option(value: object, name: str, options: type[Option]) -> Option:
    for candidate in options:
        if value == candidate.value:
            return candidate
    raise Malformed("not_an_option", name=name, value=str(value)[:40], options=", ".join(options))


def mapping(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Malformed("not_an_object", name=name)
    return value


def only_keys(data: Data, name: str, known: Collection[str]) -> None:
    for key in data:
        if key not in known:
            raise Malformed("not_an_option", name=name, value=str(key)[:40], options=", ".join(known))
