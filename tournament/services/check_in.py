"""Check-in on the day, and the draw from those who came."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournament.models import Player, PlayerLink, Tournament
from tournament.models.signup import Registration, SignUp
from tournament.people.services.holding import forget_the_unlinked
from tournament.roll import Person, Roll
from tournament.services import layout, players, regrouping, signup, stages
from tournament.services.players import Entrant
from tournament.services.writing import Author, Refused, Write, writing


def mark(event: Tournament, by: Author, name: str, *, is_present: bool, identity: str = "") -> None:
    """With the `identity` that a page showed, somebody else who has since taken the name is left alone."""
    with writing(event, by, "checked_in" if is_present else "checked_out", name=name) as write:
        person = _person(write, name, identity)
        write.is_discarded = person.is_present == is_present
        _mark(write, [person], is_present=is_present)


def mark_paid(event: Tournament, by: Author, name: str, *, has_paid: bool, identity: str = "") -> None:
    with writing(event, by, "signup_paid" if has_paid else "signup_unpaid", name=name) as write:
        person = _person(write, name, identity)
        write.is_discarded = person.has_paid == has_paid
        _mark(write, [person], has_paid=has_paid)


def _person(write: Write, name: str, identity: str) -> Person:
    person = Roll(write.tournament).named(name)
    if person is None:
        raise Refused(_("%s is no longer on the list.") % name)
    if identity and identity not in person.identities:
        raise Refused(_("Not saved: “%s” has changed since this page was opened. Check, and tap again.") % name)
    return person


def mark_everyone(event: Tournament, by: Author) -> None:
    """All who have a place. Whether somebody on the waiting list came is worth a tap of its own."""
    with writing(event, by, "all_checked_in") as write:
        _mark(write, Roll(write.tournament).placed, is_present=True)


def _mark(write: Write, people: Sequence[Person], **marks: bool) -> None:
    known = [person.registration.pk for person in people if person.registration]
    write.tournament.registrations.filter(pk__in=known).update(**marks)
    Registration.objects.bulk_create(
        Registration(tournament=write.tournament, player=person.player, name=person.name, **marks)
        for person in people
        if not person.registration
    )


def walk_in(event: Tournament, by: Author, entrant: Entrant) -> None:
    with writing(event, by, "checked_in", name=entrant.name) as write:
        signup.register(write, entrant, is_present=True)


def draw(event: Tournament, by: Author, method: str, outline: str = "") -> int:
    """Make those present the event's players, and say how many they are. With an outline, fit the stages to them."""
    with writing(event, by, "drawn_from_present") as write:
        roll = Roll(write.tournament)
        if len(field := roll.field) < 2:
            raise Refused(_("Check in two players or more first."))
        groups = layout.current_groups(write.tournament)
        layout.clear(list(write.tournament.stages.all()))
        _stand_down(write, [person for person in roll.people if not person.is_present])
        _admit(write, field)
        seed = stages.new_seed()
        write.tournament.stages.filter(number=1).update(draw=method, draw_seed=seed)
        if outline:
            stages.reshape(write, outline, groups)
        else:
            layout.lay_out(write, by_hand=groups)
        regrouping.check_sizes(write.tournament)
        write.tournament.is_draw_fixed = True
        write.tournament.save(update_fields=["is_draw_fixed"])
        SignUp.objects.filter(tournament=write.tournament).update(is_open=False)
        write.note(count=len(field))
    return len(field)


def _stand_down(write: Write, absent: Sequence[Person]) -> None:
    """They stop being players but stay on the list, in case they are only late."""
    leaving = [(person.player, person.registration) for person in absent if person.player]
    for player, known in leaving:
        registration = known or Registration(tournament=write.tournament)
        registration.player, registration.name, registration.note = None, player.name, player.note
        registration.save()
        PlayerLink.objects.filter(player=player).update(registration=registration)
    players.retire_numbers(write)
    Player.objects.filter(pk__in=[player.pk for player, _known in leaving]).delete()
    forget_the_unlinked()
    for seed, pk in enumerate(write.tournament.players.values_list("pk", flat=True), 1):
        Player.objects.filter(pk=pk).exclude(seed=seed).update(seed=seed)


def _admit(write: Write, field: Sequence[Person]) -> None:
    newcomers = [person.registration for person in field if person.registration and not person.player]
    entered = players.enter(write, [Entrant(each.name, each.note) for each in newcomers])
    for registration, player in zip(newcomers, entered, strict=True):
        registration.player = player
    Registration.objects.bulk_update(newcomers, ["player"], batch_size=200)
