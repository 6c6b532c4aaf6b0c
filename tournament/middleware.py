"""What every page shares: its security policy, its choice of language, and the most that it may be sent."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from tournament.archive.limits import LARGEST_FILE, MOST_BYTES
from tournament.hosting.launching import LARGEST_BACKUP, admits

Handler = Callable[[HttpRequest], HttpResponseBase]

# No nonces, which would defeat the cache. Bootstrap draws its ticks and arrows from data: images.
POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"

MEBIBYTE = 2**20
# An archive and the rest of its form. Each page words its own, lower, limit.
LARGEST_UPLOAD = LARGEST_FILE + MEBIBYTE


def content_security_policy(get_response: Handler) -> Handler:
    """Forbid inline script and style, other sites' files and, unless the view is `xframe_options_exempt`, framing."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        framing = "" if getattr(response, "xframe_options_exempt", False) else "; frame-ancestors 'none'"
        response.setdefault("Content-Security-Policy", POLICY + framing)
        return response

    return middleware


def chosen_language(get_response: Handler) -> Handler:
    """Let `?lang=` override what LocaleMiddleware found, and remember it in the cookie that LocaleMiddleware reads."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        language = request.GET.get("lang", "")
        chosen = language in dict(settings.LANGUAGES)
        if chosen:
            translation.activate(language)
            request.LANGUAGE_CODE = language
        response = get_response(request)
        if chosen and request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) != language:
            _remember(response, language)
        # Or a cache would answer with the language from before the choice.
        patch_vary_headers(response, ["Cookie"])
        return response

    return middleware


def _remember(response: HttpResponseBase, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
        samesite="Lax",
    )


def limited_body(get_response: Handler) -> Handler:
    """Django would write an upload of any size to disk, from anyone, and answer a long form with a bare 400."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        # The API has a lower limit, and words it in JSON.
        if request.method != "POST" or request.path.startswith("/api/") or _fits(request):
            return get_response(request)
        return render(request, "413.html", {"megabytes": MOST_BYTES // MEBIBYTE}, status=413)

    return middleware


def _fits(request: HttpRequest) -> bool:
    length = _length(request)
    if length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and length > _largest_upload(request):
        return False
    try:
        request.POST  # noqa: B018  # Reading it applies Django's limits.
    except (RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent):
        return False
    return True


def _largest_upload(request: HttpRequest) -> int:
    if request.path == reverse("laptop:restore") and admits(request.META):
        return LARGEST_BACKUP
    return 0 if request.user.is_anonymous else LARGEST_UPLOAD


def _length(request: HttpRequest) -> int:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    return int(length) if length.isdecimal() else 0
