"""Keeping the server small, and within a capped address space, as under `ulimit -v` or on a shared host."""

import ctypes
import sys
from contextlib import suppress

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call before any thread starts. glibc would reserve 64 MB of addresses for each, and keep what each had freed."""
    if sys.platform == "linux":
        # Other C libraries have no such heaps, and may lack the function.
        with suppress(AttributeError):
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
