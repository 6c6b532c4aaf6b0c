from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver
from django.utils.cache import add_never_cache_headers
from ninja import NinjaAPI

from tournament.own_page.views import api as own_page
from tournament.play.views import api as play
from tournament.views.api import errors, events, matches, pairing, players, rulings
from tournament.views.api.access import OrganiserToken
from tournament.views.api.bodies import LimitedParser, Renderer

api = NinjaAPI(
    title="MoeMoe Cup",
    version="1",
    description="Anyone may read a public event. Writing needs `Authorization: Bearer TOKEN`.",
    urls_namespace="api",
    # Swagger's page needs another site's files or inline styles; `docs.reference` needs neither.
    docs_url=None,
    auth=OrganiserToken(),
    parser=LimitedParser(),
    renderer=Renderer(),
)
for module in (events, matches, players, rulings, pairing):
    api.add_router("/tournaments", module.router)
api.add_router("/tournaments", own_page.router)
api.add_router("/tournaments", play.router)
errors.install(api)


def urls() -> tuple[list[URLResolver | URLPattern], str, str]:
    patterns, app_name, namespace = api.urls
    for pattern in patterns:
        if isinstance(pattern, URLPattern):
            pattern.callback = _private_by_default(errors.wording_wrong_methods(pattern.callback))
    return patterns, app_name, namespace


def _private_by_default(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def answer(request: HttpRequest, **parts: Any) -> HttpResponse:
        response = view(request, **parts)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return answer
