"""The laptop's own pages. They need the launcher's key, and no account: one of them mends a forgotten password."""

import time
from collections.abc import Callable
from datetime import datetime
from functools import wraps
from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tournament.hosting import launching, public_url
from tournament.hosting.data import real_folder
from tournament.hosting.launching import Laptop, Order
from tournament.hosting.network import is_local_only
from tournament.laptop import display, services
from tournament.laptop.forms import AddressForm, ForgottenPasswordForm, RestoreForm
from tournament.services.accounts import invite_first_organiser
from tournament.services.writing import Refused
from tournament.views.forms import posted, refusal_on

_View = Callable[[HttpRequest], HttpResponse]


def _only_here(view: _View) -> _View:
    @never_cache
    @wraps(view)
    def admit(request: HttpRequest) -> HttpResponse:
        if not launching.admits(request.META):
            return _turned_away(request)
        try:
            return view(request)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("laptop:home")

    return admit


def _turned_away(request: HttpRequest) -> HttpResponse:
    if not settings.LAUNCH_KEY:
        raise Http404
    return render(request, "laptop/locked.html", status=HTTPStatus.FORBIDDEN)


@never_cache
@require_safe
def enter(request: HttpRequest) -> HttpResponse:
    """Where the launcher sends the browser, and from there on to the first step."""
    if not launching.admits(request.META, request.GET.get("key")):
        return _turned_away(request)
    token = invite_first_organiser()
    response = redirect("join", token) if token else redirect(settings.LOGIN_REDIRECT_URL)
    response.set_cookie(launching.KEY_COOKIE, settings.LAUNCH_KEY, httponly=True, samesite="Lax")
    return response


@require_safe
@_only_here
def home(request: HttpRequest) -> HttpResponse:
    laptop = Laptop.read()
    context = {
        "laptop": laptop,
        "lan_url": settings.LAN_URL,
        "backed_up": display.on_this_clock(laptop.backed_up_at),
        "restored": display.on_this_clock(laptop.restored_at),
        "has_backups": display.database_file() is not None,
        "folder": real_folder(settings.DATA_FOLDER),
    }
    return render(request, "laptop/home.html", context)


@_only_here
def phones(request: HttpRequest) -> HttpResponse:
    addresses, in_use = display.addresses(), display.address_in_use()
    likeliest = in_use if in_use in addresses else next(iter(addresses), "")
    form = AddressForm(posted(request), initial={"address": likeliest})
    if "shut" in request.POST or form.is_valid():
        services.let_phones_in("" if "shut" in request.POST else form.cleaned_data["address"])
        return _restarting(request, "laptop:phones")
    context = {
        "form": form,
        "has_network": bool(addresses),
        "is_open": Laptop.read().lets_phones_in,
        "test_url": public_url(request, reverse("laptop:hello")) if in_use in addresses else "",
        "arrival": display.last_arrival(),
    }
    return render(request, "laptop/phones.html", context)


@require_safe
@_only_here
def arrival(request: HttpRequest) -> HttpResponse:
    return render(request, "laptop/_arrival.html", {"arrival": display.last_arrival()})


@never_cache
@require_safe
def hello(request: HttpRequest) -> HttpResponse:
    """The test page for a phone. Its script asks again with the phone's clock, in milliseconds."""
    if not settings.LAUNCH_KEY:
        raise Http404
    sender, clock = request.META["REMOTE_ADDR"], request.GET.get("clock", "")
    is_another_device = not is_local_only(sender) and sender not in display.addresses()
    if is_another_device:
        ahead_by = int(clock) / 1000 - time.time() if clock.isdecimal() and len(clock) < 16 else None
        services.note_arrival(request.get_host().rsplit(":", 1)[0], ahead_by)
    return render(request, "laptop/hello.html", {"is_another_device": is_another_device})


@require_POST
@_only_here
def backup(request: HttpRequest) -> HttpResponse:
    if (database := display.database_file()) is None:
        raise Http404
    name = f"moemoe-cup-{datetime.now().astimezone():%Y%m%d-%H%M}.sqlite3"
    headers = {"Content-Disposition": str(content_disposition_header(True, name))}
    return HttpResponse(services.backup_of(database), "application/vnd.sqlite3", headers=headers)


@_only_here
def restore(request: HttpRequest) -> HttpResponse:
    if display.database_file() is None:
        raise Http404
    form = RestoreForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusal_on(form), form.open() as chosen:
            mark, contents = services.stage_restore(chosen)
            return render(request, "laptop/confirm_restore.html", {"mark": mark, "events": contents.events})
    return render(request, "laptop/restore.html", {"form": form})


@require_POST
@_only_here
def confirm_restore(request: HttpRequest) -> HttpResponse:
    services.restore(request.POST.get("mark", ""))
    return _restarting(request, "laptop:home")


@_only_here
def password(request: HttpRequest) -> HttpResponse:
    form = ForgottenPasswordForm(posted(request))
    if form.is_valid():
        login(request, form.save())
        messages.success(request, _("Your password is changed. Your other devices are signed out."))
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "laptop/password.html", {"form": form})


@require_safe
@_only_here
def check(request: HttpRequest) -> HttpResponse:
    return render(request, "laptop/check.html", {"findings": display.findings()})


@require_POST
@_only_here
def stop(request: HttpRequest) -> HttpResponse:
    launching.give(Order.STOP)
    return render(request, "laptop/stopped.html")


@require_safe
@_only_here
def ready(request: HttpRequest) -> HttpResponse:
    """The launcher clears its order only once the old server has gone."""
    return HttpResponse(status=HTTPStatus.ACCEPTED if launching.standing_order() else HTTPStatus.OK)


def _restarting(request: HttpRequest, then: str) -> HttpResponse:
    return render(request, "laptop/restarting.html", {"then": reverse(then)})
