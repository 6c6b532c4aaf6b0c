"""Signing up, and cancelling."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from scoring.spreadsheets.doubts import skeleton
from tournament.announcement.models import Question
from tournament.announcement.services.answers import save_answers
from tournament.models import Tournament
from tournament.models.events import MOST_PLAYERS
from tournament.models.signup import Registration, SignUp
from tournament.roll import Roll
from tournament.services.players import Entrant, check_entrants
from tournament.services.writing import SYSTEM, Author, Refused, Write, writing


def set_up(event: Tournament, by: Author, **fields: Any) -> None:
    with writing(event, by, "signup_changed") as write:
        SignUp.objects.update_or_create(tournament=write.tournament, defaults=fields)


def sign_up(
    event: Tournament, entrant: Entrant, token: UUID, answers: Mapping[Question, str] | None = None
) -> Registration:
    """The form brings the token, so that sending it twice is harmless."""
    with writing(event, SYSTEM, "signed_up", name=entrant.name) as write:
        earlier = Registration.objects.filter(token=token).first()
        if earlier and (earlier.tournament_id, earlier.name) == (event.pk, entrant.name):
            write.is_discarded = True
            return earlier
        if not Roll(write.tournament).signup.is_taking():
            raise Refused(_("Sign-up has closed."))
        # A used token with another name is the same page again, for a friend.
        registration = register(write, entrant, **({} if earlier else {"token": token}))
        if answers is not None:
            save_answers(write, registration, answers)
        return registration


def register(write: Write, entrant: Entrant, **fields: Any) -> Registration:
    event = write.tournament
    check_entrants([entrant])
    loose = event.registrations.filter(player=None)
    names = {*event.players.values_list("name", flat=True), *loose.values_list("name", flat=True)}
    if len(names) >= MOST_PLAYERS:
        raise Refused(_("The waiting list is full."))
    # Stricter than for an organiser's own list, because nobody is there to notice Aoi beside ＡＯＩ.
    if skeleton(entrant.name) in map(skeleton, names):
        raise Refused(
            _("Somebody is already on the list as “%s”. If that is not you, vary it a little.") % entrant.name
        )
    return event.registrations.create(name=entrant.name, note=entrant.note, **fields)


def cancel(registration: Registration, by: Author = SYSTEM) -> None:
    with writing(registration.tournament, by, "signup_cancelled", name=registration.name) as write:
        person = Roll(write.tournament).holding(registration)
        if person and person.player and by != SYSTEM:
            raise Refused(_("%s is in the draw now. Remove them on the Players page.") % person.name)
        if person and person.player:
            raise Refused(_("%s is already in the draw. Only the organiser can take a player out.") % person.name)
        if person and person.has_paid:
            write.action = "signup_cancelled_paid"
        deleted, _kinds = Registration.objects.filter(pk=registration.pk, player=None).delete()
        write.is_discarded = not deleted
