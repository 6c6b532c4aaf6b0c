"""Fitting the server into a capped address space, as under `ulimit -v` or on a shared host."""

import ctypes
import sys
from contextlib import suppress

_M_ARENA_MAX = -8


def share_one_heap_if_capped() -> None:
    """glibc reserves 64 MB of addresses for each thread, far more than the server uses. Call before any starts."""
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            # Other C libraries have no such reserve, and may lack the function.
            with suppress(AttributeError):
                ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
