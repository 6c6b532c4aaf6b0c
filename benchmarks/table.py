"""The rows that `benchmarks.site` prints, in Markdown."""

from dataclasses import dataclass

HEADING = "| work | release | now | ratio | target | |\n|---|--:|--:|--:|---|---|"


@dataclass(frozen=True)
class Row:
    work: str
    unit: str
    # None for what the release could not do.
    release: float | None
    now: float
    # The target is one of these.
    most_ratio: float | None = None
    most: float | None = None
    least: float | None = None

    def __str__(self) -> str:
        if self.most_ratio is not None and self.release is not None:
            target, is_met = f"ratio ≤ {self.most_ratio}", self.now <= self.most_ratio * self.release
        elif self.most is not None:
            target, is_met = f"≤ {self.most:,} {self.unit}", self.now <= self.most
        else:
            target, is_met = f"≥ {self.least:,} {self.unit}", self.now >= self.least
        ratio = f"{self.now / self.release:.2f}" if self.release else "–"
        figures = "–" if self.release is None else self._figure(self.release), self._figure(self.now), ratio
        return "| " + " | ".join((self.work, *figures, target.strip(), "met" if is_met else "**missed**")) + " |"

    def _figure(self, value: float) -> str:
        decimals = 0 if isinstance(value, int) or value >= 100 else 1 if value >= 10 else 2
        return f"{value:,.{decimals}f} {self.unit}".strip()
