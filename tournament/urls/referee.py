from django.urls import include, path

from tournament.views.referee import entrance, entries, matches

app_name = "referee"
sheet = [
    path("", matches.sheet, name="sheet"),
    path("changes/", matches.changes, name="changes"),
    path("new/<slug:kind>/", entries.entry, name="entry"),
    path("new/<slug:kind>/preview/", entries.preview, name="preview"),
    path("<int:replaces>/<slug:kind>/", entries.entry, name="entry"),
    path("<int:replaces>/<slug:kind>/preview/", entries.preview, name="preview"),
]
urlpatterns = [
    # tournament.hosting.logs hides the token by this prefix.
    path("r/<slug:token>/", entrance.join, name="join"),
    path("referee/<slug:slug>/", matches.matches, name="matches"),
    path("referee/<slug:slug>/name/", entrance.name, name="name"),
    path("referee/<slug:slug>/matches/<int:match_id>/", include(sheet)),
]
