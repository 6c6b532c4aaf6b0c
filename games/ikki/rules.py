"""House rules: what an organiser may choose."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from games.contract import Data
from games.reading import only_keys, option, whole

MOST_GAMES = 25
LONGEST_TIME_LIMIT = 600


class HyperCard(StrEnum):
    ALLOWED = "allowed"
    FORBIDDEN = "forbidden"


@dataclass(frozen=True)
class HouseRules:
    games: int = 1
    hyper_card: HyperCard = HyperCard.ALLOWED
    # In minutes; 0 is no limit.
    time_limit: int = 0

    @property
    def allows_hyper(self) -> bool:
        return self.hyper_card is HyperCard.ALLOWED

    @classmethod
    def read(cls, data: Data) -> Self:
        defaults = cls().as_data()
        only_keys(data, "rules", defaults)
        data = defaults | dict(data)
        return cls(
            whole(data["games"], "games", 1, MOST_GAMES),
            option(data["hyper_card"], "hyper_card", HyperCard),
            whole(data["time_limit"] or 0, "time_limit", 0, LONGEST_TIME_LIMIT),
        )

    def as_data(self) -> dict[str, Any]:
        return {"games": self.games, "hyper_card": self.hyper_card.value, "time_limit": self.time_limit}
