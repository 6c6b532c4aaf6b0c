"""Looking in at a live match, and moving. Each takes a match from `online_match`, and gives it as it is after."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.errors import Illegal
from tournament.models import Match, Tournament
from tournament.play.models.live import LiveMatch
from tournament.play.models.lookups import PLAYABLE, live_of, online_match, players_of
from tournament.play.models.timekeeping import Timekeeping, time_now
from tournament.play.services import heartbeat
from tournament.play.services.sheetwork import NeedsLock
from tournament.play.services.steward import Overtaken, Steward, renewed_at
from tournament.services.writing import Refused, write_transaction

# After so many lost races, a step waits for the lock instead.
_TRIES = 3

Act = Callable[[Steward], None]


class Stepped(NamedTuple):
    match: Match
    # The sheet or the history has changed, and not only the live row.
    has_changed_event: bool = False


def look_in(match: Match, seat: int | None) -> Stepped | None:
    """Note that the seat's player is there, and do what has fallen due. Usually there is nothing to do: None."""
    if is_up_to_date(match, seat, time_now()):
        return None
    return step(match, lambda steward: None if seat is None else steward.arrive(seat))


def move(match: Match, seat: int, version: object, chosen: object) -> Stepped:
    """A repeat changes nothing. Raises Illegal, or Refused, after saving whatever had fallen due before the move."""
    player = players_of(match)[seat]
    refusal: list[Exception] = []

    def act(steward: Steward) -> None:
        refusal.clear()
        if players_of(steward.match)[seat] != player:
            raise _gone()
        if steward.bout.is_repeat(seat, version, chosen):
            return
        steward.arrive(seat)
        try:
            steward.play(seat, version, chosen)
        except Illegal as error:
            if error.code not in ("old_version", "not_offered"):
                raise
            refusal.append(Refused(_("The organiser has paused this match.")) if steward.bout.is_paused else error)

    stepped = step(match, act)
    if refusal:
        raise refusal[0]
    return stepped


def step(match: Match, act: Act) -> Stepped:
    """Without the event's lock if it can be. `act` may run more than once."""
    for _try in range(_TRIES):
        try:
            now = time_now()
            return _run(Steward(match, now, heartbeat.downtime(now), has_lock=False), act)
        except NeedsLock:
            break
        except Overtaken:
            match = _read(match)
    return step_with_lock(match, act)


def step_with_lock(match: Match, act: Act) -> Stepped:
    """The live row and whatever goes on the sheet are saved in one transaction."""
    downtime = heartbeat.downtime(time_now())
    while True:
        try:
            with write_transaction():
                # These do nothing on SQLite, where the transaction itself is the lock.
                event = Tournament.objects.filter(pk=match.group.stage.tournament_id)
                list(event.select_for_update(no_key=True).order_by().values_list("pk"))
                list(LiveMatch.objects.filter(match=match.pk).select_for_update().values_list("pk"))
                stepped = _run(Steward(_read(match), time_now(), downtime, has_lock=True), act)
                return stepped._replace(match=_read(match))
        except Overtaken:
            # There was no row to lock, and somebody has just made it.
            continue


def _run(steward: Steward, act: Act) -> Stepped:
    steward.catch_up()
    act(steward)
    steward.gather()
    steward.save()
    return Stepped(steward.match, steward.sheet.has_written)


def _read(match: Match) -> Match:
    if found := online_match(match.pk):
        return found
    raise _gone()


def _gone() -> Refused:
    return Refused(_("This match is no longer in the event. The organiser has changed the pairings."))


def is_up_to_date(match: Match, seat: int | None, now: int) -> bool:
    """Polls ask this, so it does not read the deal."""
    live, is_playable = live_of(match), match.status in PLAYABLE
    if live is None:
        return seat is None or not is_playable
    if (live.follows, live.players) != (match.sheet.version, players_of(match)):
        return False
    timing = Timekeeping.read(live.timing)
    if not is_playable:
        return live.wakes_at is None
    return (
        (live.wakes_at is None or (now < live.wakes_at and heartbeat.downtime(now) <= timing.downtime))
        and (seat is None or timing.seats[seat].is_freshly_seen(now))
        and all(renewed_at(match, index) in (None, time.link_renewed_at) for index, time in enumerate(timing.seats))
    )
