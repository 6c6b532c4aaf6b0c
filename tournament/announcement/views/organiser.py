"""Writing the announcement and its questions, and reading the answers."""

from copy import copy

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tournament.announcement.display import answers
from tournament.announcement.forms.details import DescriptionForm, DetailsForm, PictureForm
from tournament.announcement.forms.questions import QuestionForm
from tournament.announcement.models import Question
from tournament.announcement.services import questions
from tournament.announcement.services.answers import as_asked, correct_answers, person_with
from tournament.announcement.services.details import announce, set_picture
from tournament.forms.signup import AnswersForm
from tournament.hosting.links import public_url, reaches_phones
from tournament.models import Tournament
from tournament.roll import Roll
from tournament.services import check_in
from tournament.services.events import is_rewritten
from tournament.services.writing import Refused
from tournament.views.access import organised_event, organiser
from tournament.views.forms import posted, refusal_on, refuse_if_stale
from tournament.views.organiser.base import organiser_view


@organiser_view
def edit(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = DetailsForm(posted(request), event)
    refuse_if_stale(form)
    if form.is_valid():
        with refusal_on(form):
            announce(event, organiser(request), **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("announcement:edit", event.slug)
    address = public_url(request, reverse("announcement:about", args=[event.slug]))
    context = {"event": event, "form": form, "address": address, "is_reachable": reaches_phones(request)}
    return render(request, "announcement/edit.html", context | {"previewed": _as_typed(request, event)})


@never_cache
@login_required
@require_POST
def preview(request: HttpRequest, slug: str) -> HttpResponse:
    """It comes with every pause in typing and writes nothing, so it does not take the event's lock."""
    previewed = _as_typed(request, organised_event(request, slug))
    return render(request, "announcement/_preview.html", {"previewed": previewed})


def _as_typed(request: HttpRequest, event: Tournament) -> Tournament:
    form, typed = DescriptionForm(posted(request)), copy(event)
    if form.is_valid() and is_rewritten(event, form.cleaned_data["description"]):
        typed.description, typed.is_markdown = form.cleaned_data["description"], True
    return typed


@organiser_view
def picture(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = PictureForm(posted(request), request.FILES or None)
    if "remove" in request.POST or form.is_valid():
        with refusal_on(form):
            set_picture(event, organiser(request), None if "remove" in request.POST else form.cleaned_data["picture"])
            messages.success(request, _("Saved."))
            return redirect("announcement:edit", event.slug)
    return render(request, "announcement/picture.html", {"event": event, "form": form})


@organiser_view
def question_list(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = QuestionForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            questions.add_question(event, organiser(request), **form.cleaned_data)
            return _back_to_questions(request, event, _("The question is added."))
    return render(request, "announcement/questions.html", {"event": event, "form": form})


@organiser_view
def question(request: HttpRequest, event: Tournament, question_id: int) -> HttpResponse:
    found = _question(event, question_id)
    # A copy, because validating a model form writes on its instance.
    form = QuestionForm(posted(request), instance=copy(found))
    refuse_if_stale(form)
    if form.is_valid():
        with refusal_on(form):
            questions.edit_question(found, organiser(request), **form.cleaned_data)
            return _back_to_questions(request, event, _("Saved."))
    return render(request, "announcement/question.html", {"event": event, "form": form, "question": found})


@require_POST
@organiser_view
def move_up(request: HttpRequest, event: Tournament, question_id: int) -> HttpResponse:
    questions.move_up(_question(event, question_id), organiser(request))
    return redirect("announcement:questions", event.slug)


@require_POST
@organiser_view
def remove_question(request: HttpRequest, event: Tournament, question_id: int) -> HttpResponse:
    questions.remove_question(_question(event, question_id), organiser(request))
    return _back_to_questions(request, event, _("The question is removed."))


def _question(event: Tournament, question_id: int) -> Question:
    if found := event.questions.filter(pk=question_id).first():
        return found
    raise Refused(_("That question has been removed."))


def _back_to_questions(request: HttpRequest, event: Tournament, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("announcement:questions", event.slug)


@require_safe
@organiser_view
def answer_list(request: HttpRequest, event: Tournament) -> HttpResponse:
    roll = Roll(event)
    respondents = answers.everything(roll)
    context = {"event": event, "roll": roll, "respondents": respondents, "tallies": answers.tallies(event, respondents)}
    return render(request, "announcement/answers.html", context | {"has_questions": event.questions.exists()})


@organiser_view
def correct(request: HttpRequest, event: Tournament, identity: str) -> HttpResponse:
    person, asked = person_with(event, identity), list(event.questions.all())
    stored = dict(person.registration.answers.values_list("question", "text")) if person.registration else {}
    form = AnswersForm(posted(request), asked, stored)
    refuse_if_stale(form, as_asked(asked))
    if form.is_valid():
        with refusal_on(form):
            correct_answers(event, organiser(request), identity, form.corrections())
            messages.success(request, _("Saved."))
            return redirect("announcement:answers", event.slug)
    return render(request, "announcement/correct.html", {"event": event, "form": form, "person": person})


@require_POST
@organiser_view
def mark_paid(request: HttpRequest, event: Tournament) -> HttpResponse:
    """The button says which way, so that two organisers who tap the same name agree."""
    data = request.POST
    try:
        name = data.get("paid") or data.get("unpaid", "")
        check_in.mark_paid(event, organiser(request), name, has_paid="paid" in data, identity=data.get("who", ""))
    except Refused as refusal:
        messages.error(request, str(refusal))
        if "HX-Request" in request.headers:
            return HttpResponse(headers={"HX-Refresh": "true"})
    return redirect("signup:check_in" if "at_check_in" in data else "announcement:answers", event.slug)
