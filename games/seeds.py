"""A deal that follows from a secret seed, so that anybody can check it once the seed is shown."""

from collections.abc import Iterable
from hashlib import sha256
from random import Random
from typing import TypeVar

from games.contract import Data
from games.errors import Illegal

Key = TypeVar("Key")


def new_seed(random: Random) -> str:
    """Too long to find from its commitment, or from the cards that one player sees."""
    return f"{random.getrandbits(128):032x}"


def commitment(seed: str) -> str:
    return _digest(seed)


def shuffled(keys: Iterable[Key], prefix: str) -> list[Key]:
    """In ascending order of the SHA-256 of PREFIX:KEY."""
    return sorted(keys, key=lambda key: _digest(f"{prefix}:{key}"))


def seed_of(record: Data) -> str | None:
    """A record's seed, held against its commitment if it has one. A number is another program's, and ignored."""
    seed = record.get("seed")
    seed = seed if isinstance(seed, str) else None
    if record.get("commitment") is not None and (seed is None or str(record["commitment"]).lower() != commitment(seed)):
        raise Illegal("wrong_commitment")
    return seed


def _digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()
