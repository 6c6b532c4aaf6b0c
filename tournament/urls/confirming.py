from django.urls import path

from tournament.views import confirming

app_name = "confirming"
urlpatterns = [
    path("referee/<slug:slug>/matches/<int:match_id>/confirm/", confirming.confirm, name="confirm"),
    path("referee/<slug:slug>/matches/<int:match_id>/players/", confirming.players_code, name="players_code"),
]
