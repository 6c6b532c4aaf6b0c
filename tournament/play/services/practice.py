"""Starting, joining and playing a game with no event. Nothing here takes an event's lock."""

from datetime import timedelta
from random import SystemRandom

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games import sparring
from games.contract import Data
from games.errors import Illegal
from games.friendly import Friendly
from tournament.play.models.practice import Guest, PracticeClosure, PracticeGame
from tournament.services.locking import Refused, write_transaction

MOST_GAMES = 200
KEPT_IDLE = timedelta(hours=2)
KEPT_FINISHED = timedelta(minutes=15)


def start(game: str, rules: Data, seats: int, has_bots: bool, name: str) -> Guest:
    with write_transaction():
        if PracticeClosure.objects.exists():
            raise Refused(_("The organisers have turned practice games off for now."))
        PracticeGame.objects.filter(expires_at__lte=timezone.now()).delete()
        if PracticeGame.objects.count() >= MOST_GAMES:
            raise Refused(_("Every practice table is taken. Try again in a little while."))
        match = Friendly.begin(game, rules, seats, SystemRandom())
        if has_bots:
            match = sparring.opened(match, SystemRandom())
        practice = PracticeGame.objects.create(game=game, seats=seats, has_bots=has_bots, **_stored(match))
        return practice.guests.create(seat=0, name=name)


def join(practice: PracticeGame, name: str) -> Guest:
    with write_transaction():
        # Also the row's lock, so two friends are never given one seat.
        is_there = PracticeGame.objects.filter(pk=practice.pk).update(revision=F("revision") + 1)
        seat = practice.guests.count()
        if not is_there or practice.has_bots or seat >= practice.seats:
            raise Refused(_("Every seat at this table is taken."))
        return practice.guests.create(seat=seat, name=name)


def play(guest: Guest, version: object, move: object) -> PracticeGame:
    """Gives the game after the move. Raises Illegal as the rules do, and DoesNotExist if the game has gone."""
    practice = guest.practice
    if not practice.has_bots and practice.guests.count() < practice.seats:
        raise Illegal("not_offered")
    while True:
        before = Friendly.read(practice.secret_state)
        if practice.has_bots:
            after = sparring.play(before, version, move, SystemRandom())
        else:
            after = before.play(guest.seat, version, move, SystemRandom())
        is_done = after is before or _swap(practice, after)
        practice = PracticeGame.objects.get(pk=practice.pk)
        if is_done:
            return practice


def close(by: str) -> None:
    with write_transaction():
        PracticeClosure.objects.create(closed_by=by)
        PracticeGame.objects.all().delete()


def reopen() -> None:
    with write_transaction():
        PracticeClosure.objects.all().delete()


def _swap(practice: PracticeGame, match: Friendly) -> bool:
    unchanged = PracticeGame.objects.filter(pk=practice.pk, revision=practice.revision)
    with write_transaction():
        return bool(unchanged.update(revision=practice.revision + 1, **_stored(match)))


def _stored(match: Friendly) -> dict[str, object]:
    kept = KEPT_FINISHED if match.bout.result else KEPT_IDLE
    return {"secret_state": match.as_data(), "expires_at": timezone.now() + kept}
