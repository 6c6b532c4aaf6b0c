from django.urls import include, path

from tournament.views import archive, health, publishing, series

app_name = "publishing"
event = [
    path("data/", publishing.data, name="data"),
    path("data/site.zip", publishing.site, name="site"),
    path("data/archive.json", archive.export_event, name="export_event"),
    path("copy/", series.copy, name="copy"),
]
urlpatterns = [
    path("health", health.health, name="health"),
    path("t/<slug:slug>/embed/", publishing.embed, name="embed"),
    path("series/<slug:slug>/", series.series, name="series"),
    path("organise/series/", series.series_list, name="series_list"),
    path("organise/new-series/", series.edit, name="new_series"),
    path("organise/series/<slug:slug>/", series.edit, name="edit_series"),
    path("organise/series/<slug:slug>/delete/", series.delete, name="delete_series"),
    path("organise/import/", archive.import_event, name="import_event"),
    path("organise/t/<slug:slug>/", include(event)),
]
