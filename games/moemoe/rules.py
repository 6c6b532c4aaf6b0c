"""House rules: what an organiser may choose, kept apart from the facts of a hand."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from games.contract import Data
from games.reading import only_keys, option, whole

MOST_DEALER_TURNS = 50
LONGEST_TIME_LIMIT = 600


class GlassesRule(StrEnum):
    OFF = "off"
    FAMILY = "family"
    NAMED = "named"

    @property
    def doubling_yaku(self) -> tuple[str, ...]:
        return {"off": (), "family": ("glasses", "kansai_glasses"), "named": ("glasses",)}[self]


class DealerTurn(StrEnum):
    RUN = "run"
    HAND = "hand"


@dataclass(frozen=True)
class HouseRules:
    """The defaults are the manual's."""

    glasses_rule: GlassesRule = GlassesRule.OFF
    dealer_turns: int = 6
    dealer_turn: DealerTurn = DealerTurn.RUN
    # In minutes; 0 is no limit.
    time_limit: int = 0

    @classmethod
    def read(cls, data: Data) -> Self:
        defaults = cls().as_data()
        only_keys(data, "rules", defaults)
        data = defaults | dict(data)
        return cls(
            option(data["glasses_rule"], "glasses_rule", GlassesRule),
            whole(data["dealer_turns"], "dealer_turns", 1, MOST_DEALER_TURNS),
            option(data["dealer_turn"], "dealer_turn", DealerTurn),
            whole(data["time_limit"] or 0, "time_limit", 0, LONGEST_TIME_LIMIT),
        )

    def as_data(self) -> dict[str, Any]:
        return {
            "glasses_rule": self.glasses_rule.value,
            "dealer_turns": self.dealer_turns,
            "dealer_turn": self.dealer_turn.value,
            "time_limit": self.time_limit,
        }
