"""Everyone who means to play: the event's players, then those who signed up, in the order that they came.

Who is waiting is derived, so a cancellation or a higher cap moves the next one up with nothing to write.
"""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _

from scoring.spreadsheets.names import name_key
from tournament.models import Player, Tournament
from tournament.models.events import MOST_PLAYERS
from tournament.models.signup import Registration, SignUp


class Closure(models.TextChoices):
    """Why sign-up is not being taken."""

    BEGUN = "begun", _("Sign-up has closed, because play has begun.")
    DRAWN = "drawn", _("Sign-up has closed, because the draw has been made.")
    TIME = "time", _("Sign-up has closed, because its closing time has passed.")
    OFF = "off", _("Sign-up is switched off.")


@dataclass(frozen=True)
class Person:
    name: str
    note: str
    # At least one of these is there.
    player: Player | None
    registration: Registration | None
    # Their place on the waiting list, from 1, or 0 for one who has a place in the event.
    waiting: int = 0

    @property
    def key(self) -> str:
        """An id for a page, which stays the same while others join and leave."""
        return f"person-{self.name.encode().hex()}"

    @property
    def identities(self) -> list[str]:
        """Unlike a name, these never pass to somebody else. The first outlasts a draw."""
        rows = {"registration": self.registration, "player": self.player}
        return [f"{kind}-{row.pk}" for kind, row in rows.items() if row]

    @property
    def is_present(self) -> bool:
        return self.registration is not None and self.registration.is_present

    @property
    def has_paid(self) -> bool:
        return self.registration is not None and self.registration.has_paid


class Roll:
    def __init__(self, event: Tournament) -> None:
        self.signup = SignUp.objects.filter(tournament=event).first() or SignUp(tournament=event)
        self.places = self.signup.cap or MOST_PLAYERS
        players, registrations = list(event.players.all()), list(event.registrations.all())
        linked = {each.player_id: each for each in registrations if each.player_id}
        loose = {each.name: each for each in registrations if not each.player_id}
        # A player added by hand under a name that signed up is that person.
        spelt = {name_key(name): name for name in loose}
        pairs = [
            (p, linked.get(p.pk), loose.pop(p.name if p.name in loose else spelt.get(name_key(p.name), ""), None))
            for p in players
        ]
        self.people = [Person(p.name, p.note, p, own or named) for p, own, named in pairs if p.is_active]
        # A cap below the number of players takes nobody's place away.
        free = max(0, self.places - len(self.people))
        for position, each in enumerate(loose.values(), 1):
            self.people.append(Person(each.name, each.note, None, each, waiting=max(0, position - free)))

    @property
    def closure(self) -> Closure | None:
        event = self.signup.tournament
        if self.signup.is_taking():
            return None
        if event.is_begun():
            return Closure.BEGUN
        if self.signup.is_open:
            return Closure.TIME
        latest = event.changes.filter(action__in=["signup_changed", "drawn_from_present"]).first()
        return Closure.DRAWN if latest and latest.action == "drawn_from_present" else Closure.OFF

    @property
    def placed(self) -> list[Person]:
        return [person for person in self.people if not person.waiting]

    @property
    def waiting(self) -> list[Person]:
        return [person for person in self.people if person.waiting]

    @property
    def present(self) -> list[Person]:
        return [person for person in self.people if person.is_present]

    @property
    def paid(self) -> list[Person]:
        return [person for person in self.people if person.has_paid]

    @property
    def is_full(self) -> bool:
        return len(self.people) >= self.places

    @property
    def field(self) -> list[Person]:
        """Whom a draw would take: those present, with the waiting list filling the places of the absent."""
        return self.present[: len(self.placed)]

    @property
    def left_out(self) -> list[Person]:
        taken = {person.name for person in self.field}
        return [person for person in self.people if person.name not in taken]

    def named(self, name: str) -> Person | None:
        return next((person for person in self.people if person.name == name), None)

    def holding(self, registration: Registration) -> Person | None:
        return next((person for person in self.people if person.registration == registration), None)
