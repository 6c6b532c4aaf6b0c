"""What a reader's browser needs in order to check a deal that the site made from a seed."""

import json
import shlex
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from games.contract import Data

# Cards in the order of dealing. Those in one inner list were dealt together, and may be listed in any order.
Packets = Sequence[Sequence[str]]


def deal_check(entry: Data, dealt: Mapping[str, Packets], rule: str) -> dict[str, Any]:
    """The context of `games/_deal_check.html`. A key of `dealt` is what stands between the seed and a card's id."""
    seed = entry.get("seed")
    if not isinstance(seed, str):
        return {}
    return {
        "seed": seed,
        "commitment": sha256(seed.encode()).hexdigest(),
        "command": f"printf %s {shlex.quote(seed)} | sha256sum",
        "dealt": json.dumps(dealt),
        "rule": rule,
    }
