"""What an entry was entered as: "hand:3", "game:2", or "replay:2:1" for the first replay of game 2."""

from games.errors import Illegal


def word_of(heading: str) -> str:
    return heading.partition(":")[0]


def require_word(heading: str, due: str) -> None:
    if word_of(heading) != word_of(due):
        raise Illegal("other_sort_due", entered=(word_of(heading),), due=(word_of(due),))


def require_as_sent(heading: str, due: str) -> None:
    """A new entry must be what its sender took it for, as far as they said."""
    require_word(heading, due)
    if not f"{due}:".startswith(f"{heading}:"):
        raise Illegal("other_number_due")


def require_still(heading: str, due: str, follows: str | None) -> None:
    """A stored entry may be renumbered, but a sequel such as a replay must stay with the game that it settled.

    `follows` is the heading of the play before it on the sheet, or None if that play does not count.
    """
    require_word(heading, due)
    if heading.count(":") < 2 or heading == due or follows == "":
        return
    # Striking out earlier games has taken that game through every number from its first to its present one.
    if follows is None or not _game_of(due) <= _game_of(heading) <= max(_game_of(follows), _game_of(due)):
        raise Illegal("lost_its_game", entered=(word_of(heading),))


def _game_of(heading: str) -> int:
    number = heading.partition(":")[2].partition(":")[0]
    return int(number) if number.isdecimal() else 0
