"""The wait for players who have not come: some minutes in a round played at once, or else the round's days."""

from collections.abc import Collection

from tournament.models import Match
from tournament.play.display import agenda
from tournament.play.models.timekeeping import DAY, MINUTE, PRESENT_FOR, Timekeeping, instant


def too_late(match: Match, timing: Timekeeping, seats: Collection[int], now: int) -> list[int]:
    """Start or call off the wait for these seats, and give those that have lost the match by it."""
    if match.group.stage.days_per_round:
        return _by_the_deadline(match, timing, seats, now)
    return _at_once(match, timing, seats, now)


def _at_once(match: Match, timing: Timekeeping, seats: Collection[int], now: int) -> list[int]:
    """Whoever has been there during the wait has come, even if their phone has since gone to sleep."""
    stage, since = match.group.stage, (timing.called_at or now) - PRESENT_FOR
    came = [seat for seat in seats if (timing.seats[seat].seen_at or 0) > since]
    absent = [seat for seat in seats if seat not in came]
    if not absent and timing.called_at:
        # They have missed each other. It begins again, for whoever is not there now.
        timing.call_off()
        return _at_once(match, timing, seats, now)
    if not (absent and _holds_up_play(match, came, absent, now)):
        timing.call_off()
    elif timing.due_at is None:
        # Stepping out puts the wait off only as it begins, or a player could step out for ever.
        back_at = agenda.back_at(match, absent)
        waits_from = max(now, instant(back_at)) if back_at else now
        timing.called_at, timing.due_at = now, waits_from + stage.no_show_minutes * MINUTE
    elif timing.due_at <= now:
        return absent
    return []


def _holds_up_play(match: Match, came: Collection[int], absent: Collection[int], now: int) -> bool:
    stage = match.group.stage
    if came:
        return agenda.is_running(stage) and agenda.is_kept_waiting(match, came, absent, now)
    # With nobody there, it is the event that is kept waiting.
    is_wanted = agenda.waits_at_empty_tables(stage, match.round) and agenda.is_in_open_round(match)
    return is_wanted and agenda.is_kept_waiting(match, absent, absent, now)


def _by_the_deadline(match: Match, timing: Timekeeping, seats: Collection[int], now: int) -> list[int]:
    stage = match.group.stage
    if timing.due_at is None:
        if not timing.is_overdue and agenda.is_running(stage) and agenda.is_in_open_round(match):
            timing.called_at, timing.due_at = now, now + stage.days_per_round * DAY
        return []
    if timing.due_at > now:
        return []
    never_came = [seat for seat in seats if timing.seats[seat].seen_at is None]
    if not never_came:
        timing.due_at, timing.is_overdue = None, True
    return never_came
