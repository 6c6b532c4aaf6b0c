from django.urls import path

from tournament.views import public

_ROUND = "t/<slug:slug>/groups/<int:stage>-<int:number>/round-<int:round_number>"

app_name = "public"
urlpatterns = [
    path("", public.home, name="home"),
    path("t/<slug:slug>/", public.standings, name="standings"),
    path("t/<slug:slug>/groups/<int:stage>-<int:number>/", public.group, name="group"),
    path("t/<slug:slug>/groups/<int:stage>-<int:number>/page-<int:page>/", public.group, name="group"),
    path(f"{_ROUND}/", public.round_of_group, name="round"),
    path(f"{_ROUND}/page-<int:page>/", public.round_of_group, name="round"),
    path("t/<slug:slug>/results/", public.results, name="results"),
    path("t/<slug:slug>/matches/", public.matches, name="matches"),
    path("t/<slug:slug>/matches/page-<int:page>/", public.matches, name="matches"),
    path("t/<slug:slug>/matches/<int:match_id>/", public.sheet, name="sheet"),
    path("t/<slug:slug>/players/", public.players, name="players"),
    path("t/<slug:slug>/players/<int:number>/", public.player, name="player"),
    path("t/<slug:slug>/rules/", public.rules, name="rules"),
]
