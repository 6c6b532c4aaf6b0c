"""One step of a live match: catch up with the event, let somebody act, and do whatever has then fallen due."""

from math import inf
from random import Random, SystemRandom

from django.db import IntegrityError

from games.bout import Bout
from scoring.fold import Kind
from tournament.models import Match, Stage
from tournament.planning.programme import time_limit
from tournament.play.display import agenda
from tournament.play.models.live import LiveMatch
from tournament.play.models.lookups import PLAYABLE, link_of, live_of, players_of, swap
from tournament.play.models.timekeeping import MINUTE, SECOND, Timekeeping, instant, moment_at
from tournament.play.services import no_shows
from tournament.play.services.sheetwork import Sheetwork
from tournament.services.writing import write_transaction

RANDOM: Random = SystemRandom()


class Overtaken(Exception):
    """Somebody else changed the live row first. Read it again."""


class Steward:
    """It changes the match's live row in memory, and `save` stores it."""

    def __init__(self, match: Match, now: int, downtime: int, has_lock: bool) -> None:
        self.match, self.stage, self.now = match, match.group.stage, now
        self.sheet = Sheetwork(match, has_lock)
        self.live = live_of(match) or LiveMatch(match=match)
        self._as_read = dict(vars(self.live))
        self.bout = self.live.read_bout() if self.live.pk else Bout.begin(match.sheet.game, match.sheet.seats)
        if self.live.players == players_of(match):
            self.timing = Timekeeping.read(self.live.timing)
        else:
            self._seat_new_players(downtime)
        self.timing.allow_for(downtime)

    @property
    def is_playable(self) -> bool:
        return self.sheet.match.status in PLAYABLE

    def catch_up(self) -> None:
        """With corrections, rulings and pauses, and with the clocks."""
        if self.live.follows != self.match.sheet.version:
            self._follow_sheet()
        if not self.is_playable and self.bout.phase != "over":
            self.bout = self.bout.undealt()
        self._note_renewed_links()
        self.follow_pause()
        self._judge_clocks()

    def follow_pause(self) -> None:
        is_paused = self.live.is_paused or self.stage.is_paused
        self.bout = self.bout.paused(is_paused)
        self.timing.pause(is_paused, self.now)
        self._settle()

    def arrive(self, seat: int) -> None:
        if self.is_playable:
            self.timing.seats[seat].seen_at = self.now

    def play(self, seat: int, version: object, move: object) -> None:
        """Raises Illegal."""
        self.bout = self.bout.play(seat, version, move)
        time = self.timing.seats[seat]
        time.stop(self.now)
        time.add(self.stage.increment_seconds * SECOND, self.now)
        # The last of them has asked for the next deal.
        if self.bout.phase == "gathering" and self._call_time():
            self._follow_sheet()
        if self.bout.phase == "gathering":
            self._deal()
        self._settle()

    def gather(self) -> None:
        """Deal if everybody is there. Otherwise see whether the wait for them has begun, or is over."""
        if self._may_deal() and not self._missing() and agenda.is_open(self.stage):
            self._deal()
        elif self._may_deal():
            if late := no_shows.too_late(self.match, self.timing, self.bout.due, self.now):
                self._forfeit(late, "play_no_show")
                self.gather()
        elif not self.bout.is_paused:
            self.timing.call_off()
        self._settle()

    def save(self) -> None:
        live = self.live
        live.follows, live.wakes_at = self.sheet.match.sheet.version, self._next_deadline()
        live.bout, live.timing = self.bout.as_data(), self.timing.as_data()
        if vars(live) == self._as_read:
            return
        live.restamp(self.bout)
        try:
            with write_transaction():
                if live.pk is None:
                    live.save()
                elif not swap(live, was=self._as_read["stamp"]):
                    raise Overtaken
        except IntegrityError:
            raise Overtaken from None

    def _seat_new_players(self, downtime: int) -> None:
        """Nothing of a deal or of the clocks passes to a substitute."""
        live, bank = self.live, self.stage.bank_minutes * MINUTE
        live.is_dealt_again = self.bout.phase == "playing"
        live.players, live.follows, live.began_at, live.entry = players_of(self.match), None, None, None
        self.bout, self.timing = self.bout.undealt(), Timekeeping.fresh(self.match.sheet.seats, bank, downtime)

    def _follow_sheet(self) -> None:
        was_playing, state = self.bout.phase == "playing", self.sheet.state
        self.bout = self.bout.following(state.match, state.result)
        self.live.is_dealt_again |= was_playing and self.bout.phase == "gathering"
        if self.bout.phase == "playing" and self.is_playable and not self.sheet.match.sheet.is_begun:
            # Its only entry has been undone.
            self.sheet.begin()

    def _note_renewed_links(self) -> None:
        for seat, time in zip(self.match.seats.all(), self.timing.seats, strict=True):
            time.link_renewed_at = renewed_at(self.match, seat.index) or time.link_renewed_at

    def _settle(self) -> None:
        """Write down a deal that is over, and run the clocks of those who are to move."""
        if deal := self.bout.unwritten:
            self.live.entry, self.live.is_dealt_again = self.sheet.enter(*deal.entry()), False
            self._call_time()
            self.bout = self.bout.written(self.sheet.state.match, self.sheet.state.result)
        self.timing.run_only(self.bout.to_move, self.now)

    def _call_time(self) -> bool:
        """Between two deals, end regular play if the house rules' limit has passed. Says whether it did."""
        if self.timing.ends_at is None or self.timing.ends_at > self.now:
            return False
        state = self.sheet.state
        if is_called := not state.result and self.bout.rules.may_stop(state.match):
            self.sheet.enter(Kind.STOP.value, {})
        return is_called

    def _judge_clocks(self) -> None:
        """The earliest first, since a match that one player has lost on time cannot be lost by the next."""
        while self.stage.on_timeout != Stage.OnTimeout.DESK and (late := self._first_out_of_time()):
            if self.stage.on_timeout == Stage.OnTimeout.FORFEIT:
                self._forfeit(late, "play_timed_out")
            else:
                self.timing.seats[late[0]].forced_moves += 1
                self.play(late[0], self.bout.versions[late[0]], self.bout.moves(late[0])[0])

    def _first_out_of_time(self) -> list[int]:
        late = {
            seat: time.deadline or 0 for seat, time in enumerate(self.timing.seats) if time.is_out_of_time(self.now)
        }
        return [seat for seat in late if late[seat] == min(late.values())]

    def _forfeit(self, seats: list[int], action: str) -> None:
        self.sheet.forfeit(seats, action)
        self.timing.call_off()
        self._follow_sheet()
        self._settle()

    def _may_deal(self) -> bool:
        return self.is_playable and self.bout.phase == "gathering" and not self.bout.is_paused

    def _missing(self) -> list[int]:
        return [seat for seat in self.bout.due if not self.timing.seats[seat].is_present(self.now)]

    def _deal(self) -> None:
        if self.live.began_at is None or not self.sheet.match.sheet.is_begun:
            self._begin()
        if opening := self.bout.rules.opening(self.sheet.state.match, RANDOM):
            self.sheet.enter(*opening)
        self.bout, self.live.entry = self.bout.dealt(self.sheet.state.match, RANDOM), None
        for time in (self.timing.seats[seat] for seat in self.bout.due):
            # Somebody whose loss on time has been undone would otherwise lose again at once.
            time.bank = time.bank or self.stage.bank_minutes * MINUTE
        self.timing.call_off()

    def _begin(self) -> None:
        self.sheet.begin()
        if self.live.began_at is None:
            self.live.began_at = moment_at(self.now)
            for time in self.timing.seats:
                time.bank = self.stage.bank_minutes * MINUTE
            limit = time_limit(self.match.sheet.game, self.match.sheet.rules)
            self.timing.ends_at = self.now + round(limit * MINUTE) if limit < inf else None

    def _next_deadline(self) -> int | None:
        if not self.is_playable or self.bout.is_paused:
            return None
        is_judged = self.stage.on_timeout != Stage.OnTimeout.DESK
        deadlines = [self.timing.due_at, *(time.deadline for time in self.timing.seats)]
        # A clock that is left to the desk still needs the heartbeat, so its row keeps a time to wake.
        ahead = [each if is_judged or each > self.now else self.now + MINUTE for each in deadlines if each]
        return min(ahead, default=None)


def renewed_at(match: Match, seat: int) -> int | None:
    """When the seat's link was made, if that was during the match. Whoever made it could be sitting there."""
    live, link = live_of(match), link_of(match.seats.all()[seat])
    is_during = live and live.began_at and link and link.issued_at > live.began_at and match.status in PLAYABLE
    return instant(link.issued_at) if link and is_during else None
