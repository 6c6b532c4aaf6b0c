"""MoeMoe's engine on one core: `python -m benchmarks.engine`."""

import platform
import statistics
import time
from collections import Counter
from collections.abc import Callable
from random import Random

from games.moemoe.bots import at_random, greedy, play_hand, play_match
from games.moemoe.rules import HouseRules
from games.moemoe.verdicts import validate

HANDS = 2000
REPEATS = 5
MATCHES = 1000


def report_rate(name: str, run: Callable[[int], object]) -> None:
    """By processor time, which other programs on the machine disturb less than they do the clock."""
    rates = []
    for _ in range(REPEATS):
        start = time.process_time()
        for index in range(HANDS):
            run(index)
        rates.append(HANDS / (time.process_time() - start))
    print(f"{name} a second: {statistics.median(rates):,.0f} (from {min(rates):,.0f} to {max(rates):,.0f})")


def greedy_against_random(seed: int) -> str:
    seat = seed % 2
    bots = (at_random, greedy) if seat else (greedy, at_random)
    result = play_match(HouseRules(), bots, Random(seed)).result
    assert result is not None
    return {seat: "won", None: "drawn"}.get(result.winner, "lost")


def main() -> None:
    print(f"Python {platform.python_version()} on {platform.machine()}; median of {REPEATS} runs of {HANDS:,} hands")
    random = Random(0)
    report_rate("Random playouts", lambda _: play_hand((at_random, at_random), random))
    report_rate("Greedy playouts", lambda _: play_hand((greedy, greedy), random))
    records = [play_hand((at_random, at_random), random).as_data() for _ in range(HANDS)]
    report_rate("Validated hands", lambda index: validate(records[index], {}))
    results = Counter(map(greedy_against_random, range(MATCHES)))
    print(
        f"Greedy against random in {MATCHES:,} matches:", *(f"{key} {results[key]}" for key in ("won", "drawn", "lost"))
    )


if __name__ == "__main__":
    main()
