from django.urls import include, path

from tournament.views.hall import printouts, projector

app_name = "hall"
organiser = [
    path("", printouts.index, name="index"),
    path("sheets/", printouts.sheets, name="sheets"),
    path("sheets/<int:stage>-<int:round_number>/", printouts.sheets, name="sheets"),
    path("sheets/<int:stage>-blank/", printouts.blank_sheet, name="blank_sheet"),
    path("pairings/", printouts.pairings, name="pairings"),
    path("pairings/<int:stage>-<int:round_number>/", printouts.pairings, name="pairings"),
    path("standings/", printouts.standings, name="standings"),
    path("cards/", printouts.cards, name="cards"),
    path("certificate/", printouts.certificate, name="certificate"),
]
urlpatterns = [
    path("t/<slug:slug>/projector/", projector.screen, name="projector"),
    path("t/<slug:slug>/projector/slides/", projector.slides, name="slides"),
    path("organise/t/<slug:slug>/hall/", include(organiser)),
]
