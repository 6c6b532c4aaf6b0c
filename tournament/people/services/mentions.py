"""Every place where an event keeps a player's name as text, and replacing it there."""

import re
from collections.abc import Callable, Collection
from itertools import pairwise
from typing import Any, NamedTuple

from django.db import models

from scoring.models import Entry
from scoring.spreadsheets.names import name_key
from tournament.models import Adjustment, Change, Commentary, Lot, Match, Photo, Player, Tournament
from tournament.own_page.models import CalledOff, HelpRequest, Notice

Replacer = Callable[[str], str]
_LATIN = "[0-9A-Za-z\u00c0-\u024f]"


class _Place(NamedTuple):
    model: type[models.Model]
    # The lookup from one of its rows to the event.
    owner: str
    field: str
    # For a JSON object: whether a key's value may name somebody.
    may_name: Callable[[str], bool] = lambda key: True


_NAMELESS_DETAILS = {"kind", "score", "stage", "group", "where", "scope", "round", "seed", "count", "table", "minutes"}
_ENTRY_OWNER = "sheet__match__group__stage__tournament"
_PLACES = [
    *(_Place(Tournament, "pk", field) for field in ("description", "venue", "fee", "contact")),
    _Place(Player, "tournament", "note"),
    _Place(Player, "tournament", "status_reason"),
    _Place(Player, "tournament", "club"),
    _Place(Adjustment, "player__tournament", "reason"),
    _Place(Lot, "stage__tournament", "note"),
    _Place(Match, "group__stage__tournament", "reseated_from"),
    _Place(Entry, _ENTRY_OWNER, "author"),
    _Place(Entry, _ENTRY_OWNER, "data", lambda key: key == "reason"),
    *(_Place(Commentary, "tournament", field) for field in ("subject", "text", "english")),
    _Place(Photo, "commentary__tournament", "caption"),
    _Place(Notice, "tournament", "text"),
    _Place(HelpRequest, "player__tournament", "note"),
    _Place(CalledOff, "tournament", "players"),
    _Place(Change, "tournament", "author"),
    _Place(Change, "tournament", "details", lambda key: key not in _NAMELESS_DETAILS),
]


def replacer(names: Collection[str], new: str, others: Collection[str] = ()) -> Replacer:
    """Replaces whole names only: "Ann" is not found in "Anna", nor 葵 in 葵子 if 葵子 is among the `others`."""
    own = {name.strip() for name in names} - {""}
    longer = {other.strip() for other in others if any(name_key(name) in name_key(other) for name in own)} - {""}
    # Each is a group. The longest is tried first, and somebody else's before an equal one of the player's own.
    tried = sorted(own | longer, key=lambda name: (-len(name_key(name)), name not in longer, name))
    pattern = re.compile("|".join(f"({_whole(name)})" for name in tried) or "(?!)")

    def replacement(found: re.Match[str]) -> str:
        return found[0] if tried[(found.lastindex or 1) - 1] in longer else _set_apart(new, found)

    return lambda text: pattern.sub(replacement, text)


def _whole(name: str) -> str:
    """Japanese has no spaces, so only a Latin letter or a digit at the name's edge needs a boundary.

    For the same reason 山田太郎 and 山田 太郎 are one name.
    """
    pattern = ""
    for previous, letter in pairwise(f" {name}"):
        if not letter.isspace():
            is_in_a_word = _is_latin(previous) and _is_latin(letter)
            pattern += ("[ \u3000]*" if pattern and not is_in_a_word else "") + re.escape(letter)
    return f"(?<!{_LATIN})" * _is_latin(name[0]) + pattern + f"(?!{_LATIN})" * _is_latin(name[-1])


def _set_apart(new: str, found: re.Match[str]) -> str:
    """Or 葵3連勝 would become 匿名13連勝, which is another player and could not be changed back."""
    before, after = found.string[found.start() - 1 : found.start()], found.string[found.end() : found.end() + 1]
    return " " * (_is_latin(before) and _is_latin(new[0])) + new + " " * (_is_latin(new[-1]) and _is_latin(after))


def _is_latin(letter: str) -> bool:
    return bool(re.match(_LATIN, letter))


def replace_mentions(event: Tournament, replace: Replacer, in_history: Replacer) -> None:
    for place in _PLACES:
        rows = place.model._default_manager.filter(**{place.owner: event.pk}).order_by()
        for pk, old in list(rows.values_list("pk", place.field)):
            if (new := _replaced(place, old, in_history if place.model is Change else replace)) != old:
                place.model._default_manager.filter(pk=pk).update(**{place.field: new})


def _replaced(place: _Place, value: Any, replace: Replacer) -> Any:
    if isinstance(value, dict):
        naming = {key: text for key, text in value.items() if isinstance(text, str) and place.may_name(key)}
        return value | {key: replace(text) for key, text in naming.items()}
    longest = getattr(place.model._meta.get_field(place.field), "max_length", None)
    return replace(value)[:longest] if isinstance(value, str) else value


def former_names(player: Player) -> set[str]:
    """What the player was called before each renaming, from the event's history."""
    names, name = set(), player.name
    for details in player.tournament.changes.filter(action="player_edited").values_list("details", flat=True):
        if isinstance(details, dict) and details.get("name") == name and isinstance(details.get("before"), str):
            names.add(name := details["before"])
    return names
