"""Keeping a name's writing direction to itself, in a page or in plain text."""

import re

_OPEN, _CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_OPENERS = "\N{LEFT-TO-RIGHT ISOLATE}\N{RIGHT-TO-LEFT ISOLATE}" + _OPEN
# The blocks of the scripts that run from right to left, and the characters that only steer.
_STEERS = re.compile(
    r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
    r"\u200f\u202a-\u202e\u2066-\u2069]"
)


def isolated(text: str) -> str:
    """Text that could turn its neighbours round, as from 12-3 to 3-21, is fenced in. Any other is left as it is."""
    if not _STEERS.search(text):
        return text
    kept, depth = [], 0
    for character in text:
        # A closer that the text did not open would end our fence early.
        if character != _CLOSE or depth:
            depth += (character in _OPENERS) - (character == _CLOSE)
            kept.append(character)
    return _OPEN + "".join(kept) + _CLOSE * (depth + 1)
