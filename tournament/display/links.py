"""Addresses by the thousand."""

from collections.abc import Callable
from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=4096)
def numbered_link(route: str, slug: str) -> Callable[[int], str]:
    """For a route that ends in a number. `reverse` for each row would take longer than the rest of the row."""
    before, _zero, after = reverse(route, args=[slug, 0]).rpartition("0")
    return lambda number: f"{before}{number}{after}"
