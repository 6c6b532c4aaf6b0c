from django.urls import URLPattern, URLResolver
from django.views.decorators.cache import never_cache
from ninja import NinjaAPI

from tournament.views.api import errors, events, matches, players, rulings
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
for module in (events, matches, players, rulings):
    api.add_router("/tournaments", module.router)
errors.install(api)


def urls() -> tuple[list[URLResolver | URLPattern], str, str]:
    patterns, app_name, namespace = api.urls
    for pattern in patterns:
        if isinstance(pattern, URLPattern):
            pattern.callback = never_cache(errors.wording_wrong_methods(pattern.callback))
    return patterns, app_name, namespace
