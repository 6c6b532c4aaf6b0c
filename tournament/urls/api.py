from django.urls import path, re_path

from tournament.views import tokens
from tournament.views.api import docs, errors, routes

urlpatterns = [
    path("organise/api-tokens/", tokens.api_tokens, name="api_tokens"),
    path("organise/api-tokens/<int:token_id>/revoke/", tokens.revoke_api_token, name="revoke_api_token"),
    path("api/v1/", docs.reference),
    path("api/v1/docs", docs.reference, name="api_docs"),
    path("api/v1/", routes.urls()),
    re_path(r"^api/v1/.", errors.no_such_address),
]
