"""Exact numbers. Whole ones stay `int`, because a large table is ranked twice as fast without `Fraction`."""

from decimal import Decimal
from fractions import Fraction

Exact = int | Fraction


def exact(value: Exact | Decimal) -> Exact:
    return ratio(*value.as_integer_ratio())


def ratio(total: Exact, count: int) -> Exact:
    """In place of `/`, which would make a float of two ints."""
    return Fraction(total, count) if total % count else total // count


def plain_number(value: Exact) -> int | float:
    """For output only: 6, 4.5, 3.33."""
    if isinstance(value, int):
        return value
    rounded = round(value, 2)
    return rounded.numerator if rounded.denominator == 1 else float(rounded)
