"""How each kind of field is written, so that it reads the same from any database, and how it is read back."""

import math
import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime, time
from decimal import Decimal
from itertools import accumulate, chain
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext as _

from tournament.archive import limits
from tournament.archive.contents import Field

# Neither UTF-8 nor PostgreSQL can hold these.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def written(value: Any) -> Any:
    match value:
        case datetime():
            return value.astimezone(UTC).isoformat()
        case date() | time():
            return value.isoformat()
        case Decimal():
            return f"{value.normalize() + 0:f}"
        case UUID():
            return str(value)
        case bytes() | memoryview():
            return b64encode(value).decode()
        case dict():
            # PostgreSQL keeps keys in an order of its own.
            return {key: written(value[key]) for key in sorted(value)}
        case list():
            return [written(each) for each in value]
    return value


def read(field: Field, value: Any) -> Any:
    """Raises ValidationError."""
    if value is None and field.null:
        return None
    try:
        result = READERS[field.get_internal_type()](value)
    except (ValueError, ArithmeticError):
        raise _unusable(value) from None
    if field.choices and result not in dict(field.flatchoices) and not (field.blank and result == ""):
        raise _unusable(value)
    field.run_validators(result)
    # Django leaves a TextField's length to its forms.
    if field.max_length and isinstance(result, str):
        MaxLengthValidator(field.max_length)(result)
    return result


def whole(value: Any, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValidationError(
            _("It must be a whole number from %(least)d to %(most)d.") % {"least": least, "most": most}
        )
    return value


def _unusable(value: Any) -> ValidationError:
    shown = "…" if isinstance(value, list | dict) else repr(value)[:60]
    return ValidationError(_("%s is not a possible value here.") % shown)


def _of_type(value: Any, *types: type) -> Any:
    if type(value) not in types or (isinstance(value, float) and not math.isfinite(value)):
        raise ValueError
    return value


def _text(value: Any) -> str:
    if UNSTORABLE.search(_of_type(value, str)):
        raise ValueError
    return str(value)


def _day(value: date) -> date:
    if value.year not in limits.YEARS:
        raise ValueError
    return value


def _moment(value: Any) -> datetime:
    moment = datetime.fromisoformat(_text(value))
    if _day(moment) and moment.tzinfo is None:
        raise ValueError
    return moment


def _hour(value: Any) -> time:
    hour = time.fromisoformat(_text(value))
    if hour.tzinfo is not None:
        raise ValueError
    return hour


def _decimal(value: Any) -> Decimal:
    if not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", _text(value)):
        raise ValueError
    return Decimal(value)


def _document(value: Any) -> Any:
    lengths = _lengths(_of_type(value, dict, list), limits.DEEPEST)
    if any(so_far > limits.LONGEST_DOCUMENT for so_far in accumulate(lengths)):
        raise ValidationError(_("It is longer than %d characters.") % limits.LONGEST_DOCUMENT)
    return value


def _lengths(value: Any, levels: int) -> Iterator[int]:
    """Of each value within, which it checks on the way."""
    if isinstance(value, float):
        _of_type(value, float)
    yield max(1, len(_text(value))) if isinstance(value, str) else 1
    if isinstance(value, dict | list):
        if not levels:
            raise ValidationError(_("It is nested more than %d deep.") % limits.DEEPEST)
        for each in chain(value, value.values()) if isinstance(value, dict) else value:
            yield from _lengths(each, levels - 1)


READERS: dict[str, Callable[[Any], Any]] = {
    "BinaryField": lambda value: b64decode(_text(value), validate=True),
    "BooleanField": lambda value: _of_type(value, bool),
    "CharField": _text,
    "DateField": lambda value: _day(date.fromisoformat(_text(value))),
    "DateTimeField": _moment,
    "DecimalField": _decimal,
    "FloatField": lambda value: float(_of_type(value, int, float)),
    "JSONField": _document,
    "PositiveIntegerField": lambda value: whole(value, 0, limits.LARGEST),
    "PositiveSmallIntegerField": lambda value: whole(value, 0, limits.LARGEST_SMALL),
    "SlugField": _text,
    "TextField": _text,
    "TimeField": _hour,
    "UUIDField": lambda value: UUID(_text(value)),
}
