"""A form that is sent twice acts once, and the second click lands where the first did.

A form's key is its CSRF token, which Django masks anew for each page that it draws, with its address and its fields.
A preview sends all of that back, so the form and the answer to its preview have one key.
"""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from secrets import token_hex
from typing import Any, cast
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.messages.storage.base import BaseStorage
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournament.models import Submission
from tournament.services import submissions
from tournament.services.writing import write_transaction
from tournament.views.forms import ANSWER_FIELDS, to_send_again


def acts_once(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view that redirects when it has acted. Each POST is one transaction, which also stores the form's key."""

    @wraps(view)
    def act(request: HttpRequest, *args: Any, **parts: Any) -> HttpResponse:
        if request.method != "POST":
            return view(request, *args, **parts)
        key = _key(request)
        with write_transaction():
            if key and not submissions.claim(key) and (again := earlier_answer(request)):
                return again
            response = view(request, *args, **parts)
            if key and "Location" in response:
                submissions.answer(key, response["Location"], _waiting_messages(request))
                if choice := _choice_key(request):
                    submissions.claim(choice)
            elif key:
                submissions.release(key)
        return response

    return act


def earlier_answer(request: HttpRequest) -> HttpResponse | None:
    """A browser drops the first answer when the second click comes, so its messages are given again."""
    earlier = Submission.objects.filter(key=_key(request)).first()
    if earlier is None:
        return None
    if (choice := _choice_key(request)) and not Submission.objects.filter(key=choice).exists():
        messages.warning(request, _("That had already been saved with another answer, which stands."))
        return HttpResponseRedirect(earlier.led_to)
    waiting = _waiting_messages(request)
    for level, text in earlier.messages:
        if (level, text) not in waiting:
            messages.add_message(request, level, text)
    return HttpResponseRedirect(earlier.led_to)


def issue_once(request: HttpRequest, issue: Callable[[str], object]) -> str:
    """For a form whose answer shows a secret that is never stored. Sent again, it shows the same one."""
    key = _key(request)
    secret = _key(request, purpose="secret")[:40] if key else token_hex(20)
    with write_transaction():
        if not key or submissions.claim(key):
            issue(secret)
    return secret


def _key(request: HttpRequest, purpose: str = "submission") -> str:
    if "csrfmiddlewaretoken" not in request.POST:
        return ""
    fields = sorted(to_send_again(request.POST, but=ANSWER_FIELDS), key=lambda field: field[0])
    form = [request.get_full_path(), urlencode(fields)]
    form += [_digest(upload) for _name, uploads in request.FILES.lists() for upload in uploads]
    # Keyed, because the fields may hold a password.
    return salted_hmac(purpose, "\n".join(form), algorithm="sha256").hexdigest()


def _choice_key(request: HttpRequest) -> str:
    """Stored beside the form's key, to tell a second click from going back and pressing the other button."""
    choice = request.POST.get("downstream")
    return _key(request, purpose=f"choice {choice}") if choice else ""


def _digest(upload: "UploadedFile[bytes]") -> str:
    digest = sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    upload.seek(0)
    return digest.hexdigest()


def _waiting_messages(request: HttpRequest) -> list[tuple[int, str]]:
    storage = cast(BaseStorage, messages.get_messages(request))
    waiting = [(message.level, str(message)) for message in storage]
    storage.used = False
    return waiting
