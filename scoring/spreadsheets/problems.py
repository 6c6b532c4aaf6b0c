"""What the reader has to say, as a code and its values. A value called `row` says where."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.errors import Malformed


class Unreadable(Malformed):
    """The file is wrong, or could mean two things."""


@dataclass(frozen=True)
class Notice:
    """The file was read, but its owner should check this."""

    code: str
    values: Mapping[str, object]
