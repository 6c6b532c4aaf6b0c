"""When two names are the same name. A name is stored as it was typed, and compared by its key."""

import re

from scoring.spreadsheets.record import composed

_UNSEEN = re.compile(
    # The tags after a black flag say which flag it is, so they are kept.
    "(\U0001f3f4[\U000e0020-\U000e007e]+\U000e007f)|["
    "\\s\x00-\x1f\x7f-\x9f"
    # Unicode's Default_Ignorable_Code_Point, which unicodedata does not offer.
    "\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
    # Drawn as a blank: the empty Braille cell, annotation and object marks, and the null notehead.
    "\u2800\ufff9-\ufffc\U0001d159]"
)


def name_key(name: str) -> str:
    """Without spaces or invisible characters. Case, width and old forms of kanji can be seen, so they still count."""
    return composed(_UNSEEN.sub(r"\1", name))
