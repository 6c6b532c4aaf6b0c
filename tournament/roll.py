"""Everyone who means to play: the event's players, then those who signed up, in the order that they came.

Who is waiting is derived, so a cancellation or a higher cap moves the next one up with nothing to write.
"""

from dataclasses import dataclass

from tournament.models import Player, Tournament
from tournament.models.events import MOST_PLAYERS
from tournament.models.signup import Registration, SignUp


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
    def is_present(self) -> bool:
        return self.registration is not None and self.registration.is_present


class Roll:
    def __init__(self, event: Tournament) -> None:
        self.signup = SignUp.objects.filter(tournament=event).first() or SignUp(tournament=event)
        self.places = self.signup.cap or MOST_PLAYERS
        players, registrations = list(event.players.all()), list(event.registrations.all())
        linked = {each.player_id: each for each in registrations if each.player_id}
        loose = {each.name: each for each in registrations if not each.player_id}
        # A player added by hand under a name that signed up is that person.
        pairs = [(player, linked.get(player.pk), loose.pop(player.name, None)) for player in players]
        self.people = [Person(p.name, p.note, p, own or named) for p, own, named in pairs if p.is_active]
        # A cap below the number of players takes nobody's place away.
        free = max(0, self.places - len(self.people))
        for position, each in enumerate(loose.values(), 1):
            self.people.append(Person(each.name, each.note, None, each, waiting=max(0, position - free)))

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
