"""The right to change people, and the locks that it takes: events first, in the order of their keys, then people."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from tournament.models import Tournament
from tournament.people.models import Person
from tournament.services.writing import Author, Refused, write_transaction, writing


@contextmanager
def writing_each(events: Iterable[Tournament], user: User, action: str) -> Iterator[None]:
    """One write to each event, all of which the user must organise. No name goes into the history."""
    with write_transaction(), ExitStack() as writes:
        for event in sorted(set(events), key=lambda each: each.pk):
            writes.enter_context(writing(event, Author(user.get_username()), action))
            if not event.organisers.filter(pk=user.pk).exists():
                raise Refused(_("That would change an event that you do not organise. Ask its organisers."))
        yield
        forget_the_unlinked()


@contextmanager
def changing(people: Iterable[Person], user: User, action: str) -> Iterator[None]:
    """A write to every event of these people, who are brought up to date."""
    people = list(people)
    theirs = Tournament.objects.filter(players__identity__person__in=people)
    with writing_each(events := set(theirs), user, action):
        hold(people, user)
        if set(theirs.all()) - events:
            raise _overtaken()
        yield


def hold(people: Iterable[Person], user: User) -> None:
    """Lock them, and read them again."""
    for person in sorted(people, key=lambda each: each.pk):
        is_there = Person.objects.select_for_update().filter(pk=person.pk).first()
        if not (is_there and Person.objects.known_to(user).filter(pk=person.pk).exists()):
            raise _overtaken()
        person.refresh_from_db()


def _overtaken() -> Refused:
    return Refused(_("Not saved: that person has changed since this page was opened. Check, and try again."))


def forget_the_unlinked() -> None:
    """Nobody could see or erase a person who is in no event, so none is kept."""
    Person.objects.filter(identities=None, merged_into=None).delete()
