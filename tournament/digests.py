from hashlib import sha256


def fingerprint(*parts: object) -> str:
    """Changes whenever any part's `repr` does. For cache keys and stale forms, never for storing."""
    return sha256(repr(parts).encode()).hexdigest()[:32]


def token_digest(token: str) -> str:
    """What is stored in place of a token. So many random bits need neither a salt nor a slow hash."""
    return sha256(token.encode()).hexdigest()
