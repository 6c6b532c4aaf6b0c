from django.urls import path

from tournament.views.organiser import spreadsheets

app_name = "spreadsheets"
urlpatterns = [
    path("organise/t/<slug:slug>/import/players/", spreadsheets.players, name="players"),
    path("organise/t/<slug:slug>/import/results/", spreadsheets.results, name="results"),
    path("organise/t/<slug:slug>/export/<slug:key>.<slug:extension>", spreadsheets.download, name="download"),
]
