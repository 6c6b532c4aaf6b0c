"""The staff's side: notices, and what players have asked for."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.models import HelpRequest, Tournament
from tournament.own_page.forms import NoticeForm
from tournament.own_page.services import notices, requests
from tournament.views.access import Official, organiser
from tournament.views.forms import posted, refusal_on
from tournament.views.organiser.base import done, form_page, organiser_view
from tournament.views.referee.entrance import referee_view


@organiser_view
def post_notice(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = NoticeForm(posted(request))
    if form.is_valid():
        with refusal_on(form, "text"):
            notices.post(event, organiser(request), form.cleaned_data["text"].replace("\r\n", "\n"))
            return done(request, _("The notice is up."), "desk", event)
    return form_page(request, event, form, tab="desk", title=_("Post a notice"), button=_("Post it"))


@require_POST
@organiser_view
def take_down_notice(request: HttpRequest, event: Tournament, notice_id: int) -> HttpResponse:
    if notice := event.notices.filter(pk=notice_id).first():
        notices.take_down(notice, organiser(request))
    return redirect("organiser:desk", event.slug)


@require_POST
@referee_view
def call_answered(request: HttpRequest, official: Official, request_id: int) -> HttpResponse:
    if official.is_player:
        raise Http404
    if call := _request_in(official.event, request_id, HelpRequest.Kind.REFEREE):
        requests.close(call.player, official.author(request), call.kind)
    return redirect(official.home, official.event.slug)


@require_POST
@organiser_view
def dismiss(request: HttpRequest, event: Tournament, request_id: int) -> HttpResponse:
    if asked := _request_in(event, request_id, HelpRequest.Kind.WITHDRAWAL):
        requests.close(asked.player, organiser(request), asked.kind)
    return redirect("organiser:desk", event.slug)


def _request_in(event: Tournament, request_id: int, kind: str) -> HelpRequest | None:
    """None once somebody else has seen to it. A later request has another key, so a stale page leaves that alone."""
    return HelpRequest.objects.filter(pk=request_id, kind=kind, player__tournament=event).first()


@require_POST
@organiser_view
def called_off_seen(request: HttpRequest, event: Tournament, last: int) -> HttpResponse:
    requests.note_called_off_seen(event, organiser(request), last)
    return redirect("organiser:desk", event.slug)
