"""An organiser's page for one person."""

from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournament.models import Player
from tournament.people.display.ranking import public_people
from tournament.people.display.suggestions import Known, known_to
from tournament.people.forms import EraseForm, MergeForm, PersonForm
from tournament.people.models import Person
from tournament.people.services import persons
from tournament.services.writing import Refused
from tournament.views.forms import posted, refusal_on, refuse_if_stale
from tournament.views.once import acts_once


def _person_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The view takes the user and a person whom they know. A refusal that it leaves alone is shown on their page."""

    @never_cache
    @login_required
    @acts_once
    @wraps(view)
    def admit(request: HttpRequest, slug: str, **parts: Any) -> HttpResponse:
        user = cast(User, request.user)
        try:
            return view(request, user, get_object_or_404(Person.objects.known_to(user), slug=slug), **parts)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("people:person", slug)

    return admit


@_person_view
def edit(request: HttpRequest, user: User, person: Person) -> HttpResponse:
    # A copy, because validating a model form writes on its instance.
    form = PersonForm(posted(request), instance=copy(person))
    refuse_if_stale(form)
    if form.is_valid():
        with refusal_on(form):
            persons.edit(user, copy(person), **form.cleaned_data)
            return _done(request, _("Saved."), person)
    players = Player.objects.filter(identity__person=person, tournament__organisers=user)
    context = {
        "person": person,
        "form": form,
        "players": players.select_related("tournament", "identity").order_by("-tournament__created_at"),
        "may_change": person.is_in_the_care_of(user),
        "has_career": public_people().filter(pk=person.pk).exists(),
        "merge_form": MergeForm(None, _others(user, person)),
    }
    return render(request, "people/person.html", context)


def _others(user: User, person: Person) -> list[Known]:
    """Those of a like name first."""
    known = {each.person: each for each in known_to(user)}
    own = known.pop(person).likenesses
    return sorted(known.values(), key=lambda each: not each.likenesses & own)


@require_POST
@_person_view
def merge(request: HttpRequest, user: User, person: Person) -> HttpResponse:
    form = MergeForm(request.POST, _others(user, person))
    if not (form.is_valid() and (absorbed := form.person)):
        raise Refused(str(form.errors["person"][0]))
    persons.merge(user, person, absorbed)
    return _done(
        request, _("“%(other)s” has been merged into “%(name)s”.") % {"other": absorbed, "name": person}, person
    )


@require_POST
@_person_view
def undo_merge(request: HttpRequest, user: User, person: Person, absorbed: str) -> HttpResponse:
    if not (other := person.absorbed.filter(slug=absorbed).first()):
        raise Refused(_("That merge has already been undone."))
    persons.undo_merge(user, person, other)
    messages.success(request, _("They are two people again."))
    return redirect("people:people")


@_person_view
def erase(request: HttpRequest, user: User, person: Person) -> HttpResponse:
    form = EraseForm(posted(request))
    if form.is_valid():
        persons.erase(user, person)
        # The message is stored for a while, so it names nobody.
        messages.success(request, _("The person has been erased. Every result stands."))
        return redirect("people:people")
    return render(request, "people/erase.html", {"person": person, "form": form})


def _done(request: HttpRequest, message: str, person: Person) -> HttpResponse:
    messages.success(request, message)
    return redirect("people:person", person.slug)
