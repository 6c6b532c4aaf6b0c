"""What every page shares: its security policy and its choice of language."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_vary_headers

Handler = Callable[[HttpRequest], HttpResponseBase]

# No nonces, which would defeat the cache. Bootstrap draws its ticks and arrows from data: images.
POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"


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
