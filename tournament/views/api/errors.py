"""Every refusal is `{"detail": a sentence}`, in the caller's language."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from games.errors import RuleError
from scoring.games import scorer_for
from scoring.writing import Stale
from tournament.services.progress import DownstreamChange
from tournament.services.writing import Refused
from tournament.views.api.access import GUESSES
from tournament.views.api.bodies import too_large

FAULTS_TO_NAME = 5
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": str(GUESSES.window.seconds)}}


def refusal(status: int, sentence: str, **more: object) -> HttpResponse:
    body = {"detail": sentence, **more}
    return JsonResponse(body, status=status, headers=HEADERS.get(status), json_dumps_params={"ensure_ascii": False})


@contextmanager
def by_the_rules_of(game: str) -> Iterator[None]:
    """Only the game knows how to word its own errors."""
    try:
        yield
    except RuleError as error:
        raise HttpError(422, scorer_for(game).explain(error)) from None


@contextmanager
def as_bad_input() -> Iterator[None]:
    """For a refusal that is about what was sent. Any other is about the state of the event, and so a conflict."""
    try:
        yield
    except Refused as error:
        raise HttpError(422, str(error)) from None


def install(api: NinjaAPI) -> None:
    handlers: dict[type[Exception], Callable[[HttpRequest, Any], HttpResponse]] = {
        HttpError: _http_error,
        AuthenticationError: lambda request, error: refusal(401, _("Send the header “Authorization: Bearer TOKEN”.")),
        RequestDataTooBig: lambda request, error: _http_error(request, too_large()),
        ValidationError: _wrong_shape,
        Refused: lambda request, error: refusal(409, str(error)),
        Stale: lambda request, error: refusal(409, _("Somebody else wrote first. Read the match again.")),
        DownstreamChange: _downstream,
    }
    for kind, handler in handlers.items():
        api.add_exception_handler(kind, handler)


def _http_error(request: HttpRequest, error: HttpError) -> HttpResponse:
    # Ninja covers whatever the parser raises with a message of its own.
    if isinstance(error.__cause__, HttpError):
        error = error.__cause__
    return refusal(error.status_code, error.message)


def _wrong_shape(request: HttpRequest, error: ValidationError) -> HttpResponse:
    # Django reads such a body as empty.
    if "Transfer-Encoding" in request.headers and not request.body:
        return refusal(411, _("Send the body with a Content-Length, not in chunks."))
    return refusal(422, " ".join(_fault(each) for each in error.errors[:FAULTS_TO_NAME]))


def _fault(error: dict[str, Any]) -> str:
    # A location starts with "body" and the name of the view's argument.
    where = ".".join(str(part)[:40] for part in error["loc"][2:]) or error["loc"][0]
    if error["type"] == "missing":
        return _("“%(name)s” is missing.") % {"name": where}
    if error["type"] == "extra_forbidden":
        return _("“%s” is not a key that this request takes.") % where
    return f"“{where}”: {error['msg']}."


def _downstream(request: HttpRequest, change: DownstreamChange) -> HttpResponse:
    sentence = _("This changes who plays a match that has begun. Send it again with “downstream”: keep or replay.")
    return refusal(409, sentence, begun=change.effects.played)


@csrf_exempt
def no_such_address(request: HttpRequest) -> HttpResponse:
    return refusal(404, _("The API has no such address. They are listed at /api/v1/docs, and none ends in a slash."))


def wording_wrong_methods(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Ninja answers those in plain text, before any handler can."""

    @wraps(view)
    def answer(request: HttpRequest, **parts: Any) -> HttpResponse:
        response = view(request, **parts)
        if response.status_code != 405:
            return response
        worded = refusal(405, _("This address takes only: %s.") % response["Allow"])
        worded["Allow"] = response["Allow"]
        return worded

    return answer
