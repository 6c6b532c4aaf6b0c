"""A live match as one reader may see it. The cards come from the game's own view, and nothing here reads the deal."""

import json
from hashlib import blake2b
from typing import Any, NamedTuple

from games.bout import Bout
from tournament.display.sheets import SheetDisplay
from tournament.models import Match, Seat, Stage
from tournament.play.models.live import LiveMatch
from tournament.play.models.lookups import live_of, players_of
from tournament.play.models.timekeeping import MINUTE, SECOND, SeatTime, Timekeeping, instant, time_now

_NEVER_PLAYED = (Match.Status.BYE, Match.Status.CANCELLED)


class Tagged(NamedTuple):
    # Made from the content, so it can tell no more than that does.
    etag: str
    content: bytes


def view_of(match: Match, seat: int | None) -> dict[str, Any]:
    """For a seat, or without one, for a spectator."""
    live = live_of(match)
    live = live if live and live.players == players_of(match) else None
    is_current = is_shown_from_live_row(match)
    cards = live.read_bout().view(seat) if live and is_current else _cards_by_the_sheet(match, live, seat)
    return cards | _people_and_time(match, live)


def is_shown_from_live_row(match: Match) -> bool:
    if (live := live_of(match)) is None or match.status in _NEVER_PLAYED:
        return False
    return (live.players, live.follows) == (players_of(match), match.sheet.version)


def tagged_view(match: Match, seat: int | None) -> Tagged:
    # Sorted, because PostgreSQL keeps keys in an order of its own.
    content = json.dumps(view_of(match, seat), ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode()
    return Tagged(f'"{blake2b(content, digest_size=12).hexdigest()}"', content)


def _cards_by_the_sheet(match: Match, live: LiveMatch | None, seat: int | None) -> dict[str, Any]:
    """Nobody has sat down, or the sheet has changed since the row was last brought up to date."""
    state = SheetDisplay(match).state
    bout = live.read_bout() if live else Bout.begin(match.sheet.game, match.sheet.seats)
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
