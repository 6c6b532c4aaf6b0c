"""Joining, signing in and out, and inviting colleagues."""

from functools import partial
from http import HTTPStatus
from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate, login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, LogoutView
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST

from tournament.forms.accounts import TOO_MANY_TRIES, ChangePasswordForm, JoinForm, SignInForm
from tournament.hosting import public_url, reaches_phones
from tournament.models import Invitation
from tournament.services import accounts
from tournament.throttle import TOKENS
from tournament.views.forms import posted
from tournament.views.once import acts_once, earlier_answer, issue_once


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True

    def form_invalid(self, form: SignInForm) -> HttpResponse:  # type: ignore[override]
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "throttled"):
            response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        return response


sign_in = SignIn.as_view()
sign_out = LogoutView.as_view(next_page="sign_in")


@never_cache
@csrf_exempt
def join(request: HttpRequest, token: str) -> HttpResponse:
    """The first of two clicks signs in. If its answer arrived, that changed the CSRF token; if not, it was lost."""
    if request.user.is_authenticated and (again := earlier_answer(request)):
        return again
    response = _use_invitation(request, token)
    if "Location" in response and request.user.is_anonymous:
        typed = {"username": request.POST.get("username"), "password": request.POST.get("password1")}
        if organiser := authenticate(request, **typed):
            login(request, organiser)
    return response


@csrf_protect
@acts_once
def _use_invitation(request: HttpRequest, token: str) -> HttpResponse:
    if TOKENS.blocks(request):
        context = {"reason": TOO_MANY_TRIES}
        return render(request, "accounts/dead_link.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
    try:
        if invitation := accounts.find_invitation(token):
            return _join(request, invitation)
        TOKENS.count(request)
    except accounts.InvitationGone:
        pass
    return render(request, "accounts/dead_link.html", status=HTTPStatus.NOT_FOUND)


def _join(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    form = JoinForm(posted(request))
    if form.is_valid():
        organiser = form.save(commit=False)
        try:
            accounts.accept_invitation(invitation, organiser)
        except accounts.NameTaken:
            form.add_error("username", organiser.unique_error_message(User, ("username",)))
        else:
            login(request, organiser)
            return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/join.html", {"form": form, "invited_by": invitation.invited_by})


@never_cache
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(request, request.user, posted(request))
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, _("Your password is changed. Your other devices are signed out."))
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/change_password.html", {"form": form})


@never_cache
@login_required
def colleagues(request: HttpRequest) -> HttpResponse:
    organiser = cast(User, request.user)
    link = None
    if request.method == "POST":
        # Shown here and not after a redirect, which would mean storing the token.
        token = issue_once(request, partial(accounts.invite_colleague, organiser))
        link = public_url(request, reverse("join", args=[token]))
    context = {
        "link": link,
        "reaches_phones": reaches_phones(request),
        "invitations": accounts.open_invitations(organiser),
        "days": accounts.INVITATION_LIFE.days,
    }
    return render(request, "accounts/colleagues.html", context)


@require_POST
@login_required
@acts_once
def revoke_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    if accounts.revoke_invitation(cast(User, request.user), invitation_id):
        messages.success(request, _("The invitation is revoked."))
    else:
        messages.warning(request, _("That invitation was already used or revoked."))
    return redirect("colleagues")
