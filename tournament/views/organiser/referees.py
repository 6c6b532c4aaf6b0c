from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.forms.referees import LinkForm
from tournament.hosting import public_url, reaches_phones
from tournament.hosting.links import scoring_url
from tournament.models import Tournament
from tournament.services import referees
from tournament.views.access import organiser
from tournament.views.forms import posted
from tournament.views.organiser.base import done, organiser_view


@organiser_view
def links(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = LinkForm(posted(request), event)
    if form.is_valid():
        referees.issue_link(event, organiser(request), form.cleaned_data["group"])
        return done(request, _("The link is ready. Let the referee scan it."), "referees", event)
    live = event.referee_links.filter(is_revoked=False, match=None).select_related("group__stage").reverse()
    referees.note_shown(live, public_url(request, "/").rstrip("/"))
    context = {
        "event": event,
        "form": form,
        "links": [(link, scoring_url(request, link.get_absolute_url())) for link in live],
        "reaches_phones": reaches_phones(request),
    }
    return render(request, "organiser/referees.html", context)


@require_POST
@organiser_view
def revoke(request: HttpRequest, event: Tournament, link_id: int) -> HttpResponse:
    referees.revoke_link(get_object_or_404(event.referee_links, pk=link_id), organiser(request))
    return done(request, _("The link no longer works, on any phone."), "referees", event)
