"""An organiser's tokens for the API."""

from functools import partial
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournament.forms.tokens import TokenForm
from tournament.models.tokens import ApiToken
from tournament.services import tokens
from tournament.views.forms import posted
from tournament.views.once import acts_once, issue_once


@never_cache
@login_required
def api_tokens(request: HttpRequest) -> HttpResponse:
    organiser, form = cast(User, request.user), TokenForm(posted(request))
    # Shown here and not after a redirect, which would mean storing the token.
    new_token = None
    if form.is_valid():
        new_token = tokens.PREFIX + issue_once(request, partial(tokens.issue, organiser, form.cleaned_data["label"]))
    context = {"form": form, "new_token": new_token, "tokens": ApiToken.objects.filter(user=organiser)}
    return render(request, "api/tokens.html", context)


@require_POST
@login_required
@acts_once
def revoke_api_token(request: HttpRequest, token_id: int) -> HttpResponse:
    if tokens.revoke(cast(User, request.user), token_id):
        messages.success(request, _("The token no longer works."))
    else:
        messages.warning(request, _("That token was already revoked."))
    return redirect("api_tokens")
