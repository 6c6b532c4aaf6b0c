"""How busy this process has lately been, so that work which can wait may make way."""

import time
from collections.abc import Callable

# Where `serve` puts it in a request's `META`. Other servers do not.
LOAD = "moemoe.load"
_SHORTEST_SAMPLE_SECONDS = 0.5


class LoadMeter:
    """For one thread. It takes a sample only when it is asked."""

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, processor: Callable[[], float] = time.process_time
    ) -> None:
        self._clock, self._processor = clock, processor
        self._sampled_at, self._used, self._share = clock(), processor(), 0.0

    def share(self) -> float:
        """Of one core."""
        if (elapsed := self._clock() - self._sampled_at) >= _SHORTEST_SAMPLE_SECONDS:
            used = self._processor()
            self._sampled_at, self._used, self._share = self._sampled_at + elapsed, used, (used - self._used) / elapsed
        return self._share
