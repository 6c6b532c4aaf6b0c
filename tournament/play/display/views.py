"""A live match as one reader may see it. The cards come from the game's own view, and nothing here reads the deal."""

import json
from functools import lru_cache
from typing import Any

from games.bout import Bout
from tournament.display.sheets import SheetDisplay
from tournament.models import Match, Seat, Stage
from tournament.play.models.live import LiveMatch
from tournament.play.models.lookups import live_of, players_of
from tournament.play.models.timekeeping import MINUTE, SECOND, SeatTime, Timekeeping, instant, time_now

_NEVER_PLAYED = (Match.Status.BYE, Match.Status.CANCELLED)


def view_of(match: Match, seat: int | None) -> dict[str, Any]:
    """For a seat, or without one, for a spectator."""
    view: dict[str, Any] = json.loads(view_as_json(match, seat))
    return view


def view_as_json(match: Match, seat: int | None) -> str:
    live = live_of(match)
    live = live if live and live.players == players_of(match) else None
    if live and live.follows == match.sheet.version and match.status not in _NEVER_PLAYED:
        cards = _cards_as_json(_Stamped(live), seat)
    else:
        cards = _as_json(_cards_by_the_sheet(match, live, seat))
    # Two objects, joined as text so that the larger is written only once for each move.
    return f"{cards[:-1]},{_as_json(_people_and_time(match, live))[1:]}"


class _Stamped:
    """A live row as a key of the cache."""

    def __init__(self, live: LiveMatch) -> None:
        self.stamp, self.bout = live.stamp, live.bout

    def __hash__(self) -> int:
        return hash(self.stamp)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Stamped) and self.stamp == other.stamp


@lru_cache(maxsize=1024)
def _cards_as_json(live: _Stamped, seat: int | None) -> str:
    return _as_json(Bout.read(live.bout).view(seat))


def _cards_by_the_sheet(match: Match, live: LiveMatch | None, seat: int | None) -> dict[str, Any]:
    """Nobody has sat down, or the sheet has changed since the row was last brought up to date."""
    state = SheetDisplay(match).state
    bout = Bout.read(live.bout) if live else Bout.begin(match.sheet.game, match.sheet.seats)
    view = bout.following(state.match, state.result).view(seat)
    return view | {"phase": "over"} if match.status in _NEVER_PLAYED else view


def _people_and_time(match: Match, live: LiveMatch | None) -> dict[str, Any]:
    stage, seats, now = match.group.stage, list(match.seats.all()), time_now()
    timing = Timekeeping.read(live.timing) if live else Timekeeping.fresh(len(seats), stage.bank_minutes * MINUTE, 0)
    return {
        "status": match.status,
        "paused": stage.is_paused or bool(live and live.is_paused),
        "players": [_player(seat, time, now) for seat, time in zip(seats, timing.seats, strict=True)],
        "timing": _timing(stage, timing),
        "dealt_again": bool(live and live.is_dealt_again),
        "entry": live.entry if live else None,
    }


def _player(seat: Seat, time: SeatTime, now: int) -> dict[str, Any]:
    player = seat.played_by or seat.player
    return {
        "name": player.name if player else None,
        "number": player.number if player else None,
        "present": time.is_present(now),
        "bank": time.bank,
        "deadline": time.deadline,
        "forced_moves": time.forced_moves,
        "link_renewed_at": time.link_renewed_at,
    }


def _timing(stage: Stage, timing: Timekeeping) -> dict[str, Any]:
    is_counting = timing.paused_at is None
    return {
        "increment": stage.increment_seconds * SECOND,
        "on_timeout": stage.on_timeout,
        "no_show_wait": None if stage.days_per_round else stage.no_show_minutes * MINUTE,
        "opens_at": instant(stage.opens_at) if stage.opens_at else None,
        "due_at": timing.due_at if is_counting else None,
        "ends_at": timing.ends_at if is_counting else None,
    }


def _as_json(value: object) -> str:
    # Sorted, because PostgreSQL keeps keys in an order of its own.
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
