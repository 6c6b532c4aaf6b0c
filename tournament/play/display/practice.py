"""A guest's view of a practice game, in the shape that an event's table has."""

from typing import Any

from django.utils.translation import gettext as _

from games import sparring
from games.friendly import Friendly
from tournament.play.models.practice import PracticeGame

# The cards are dealt from the start, and nobody sees any until every seat is taken.
_GATHERING: dict[str, Any] = {
    "version": 0,
    "phase": "gathering",
    "moves": [],
    "to_move": [],
    **dict.fromkeys(("hand", "commitment", "standing", "result", "table")),
}


def guest_view(practice: PracticeGame, seat: int) -> dict[str, Any]:
    names = {guest.seat: guest.name for guest in practice.guests.all()}
    if practice.has_bots:
        view = sparring.view(Friendly.read(practice.secret_state))
        return view | {"players": against_bots(names[seat], practice.seats)}
    players = [
        {"name": names.get(each) or _("Player %(number)d") % {"number": each + 1}, "present": each in names}
        for each in range(practice.seats)
    ]
    if len(names) < practice.seats:
        return {"game": practice.game, "seat": seat, "players": players, **_GATHERING}
    return Friendly.read(practice.secret_state).view(seat) | {"players": players}


def against_bots(name: str, seats: int) -> list[dict[str, Any]]:
    bots = [_("Bot")] if seats == 2 else [f"{_('Bot')} {number}" for number in range(1, seats)]
    return [{"name": each, "present": True} for each in (name or _("You"), *bots)]
