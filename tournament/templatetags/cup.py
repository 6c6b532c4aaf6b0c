from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import template

from scoring.league import plain_number

register = template.Library()


@register.filter
def at(values: Sequence[Any], index: int) -> Any:
    return values[index]


@register.filter
def plain(number: Decimal | Fraction | int) -> int | float:
    """3 and 0.5, not 3.0 and 1/2."""
    return plain_number(Fraction(number))
