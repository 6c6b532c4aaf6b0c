"""Saves go before public pages.

Python runs one thread at a time, and a save lets go at every query. Beside a large page being rendered it would take
several times as long.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

# For one page in all, so that a stream of saves cannot keep a result from being shown.
PATIENCE_SECONDS = 0.2


class RightOfWay:
    def __init__(self) -> None:
        self._holders = 0
        self._released = threading.Condition()

    @contextmanager
    def taken(self) -> Iterator[None]:
        with self._released:
            self._holders += 1
        try:
            yield
        finally:
            with self._released:
                self._holders -= 1
                self._released.notify_all()

    @contextmanager
    def given(self, patience: float = PATIENCE_SECONDS) -> Iterator[None]:
        """Before each query in the block, wait for those who have taken it."""

        def wait_then(execute: Callable[..., Any], *query: Any) -> Any:
            nonlocal patience
            began = time.monotonic()
            with self._released:
                self._released.wait_for(lambda: not self._holders, patience)
            patience -= time.monotonic() - began
            return execute(*query)

        with connection.execute_wrapper(wait_then):
            yield


RIGHT_OF_WAY = RightOfWay()
