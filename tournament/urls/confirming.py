from django.urls import path

from tournament.views import confirming

app_name = "confirming"
urlpatterns = [
    path("referee/<slug:slug>/matches/<int:match_id>/confirm/", confirming.confirm, name="confirm"),
    path("referee/<slug:slug>/matches/<int:match_id>/players/", confirming.players_code, name="players_code"),
    path(
        "referee/<slug:slug>/matches/<int:match_id>/players/revoke/",
        confirming.revoke_players_code,
        name="revoke_players_code",
    ),
    path("referee/<slug:slug>/matches/<int:match_id>/players/scanned/", confirming.scanned, name="scanned"),
]
