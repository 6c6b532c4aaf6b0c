from django.urls import include, path

urlpatterns = [
    # Patterns are tried in turn, so saves and moves come first.
    path("", include("tournament.urls.referee")),
    path("", include("tournament.urls.api")),
    path("", include("tournament.urls.public")),
    path("", include("tournament.urls.accounts")),
    path("", include("tournament.urls.confirming")),
    path("", include("tournament.own_page.urls")),
    path("organise/", include("tournament.urls.organiser")),
    path("", include("tournament.urls.games")),
    path("", include("tournament.urls.timing")),
    path("", include("tournament.urls.online")),
    path("", include("tournament.play.urls")),
    path("", include("tournament.urls.hall")),
    path("", include("tournament.urls.spreadsheets")),
    path("", include("tournament.urls.signup")),
    path("", include("tournament.announcement.urls")),
    path("", include("tournament.urls.publishing")),
    path("", include("tournament.pictures.urls")),
    path("", include("tournament.people.urls")),
    path("", include("tournament.report.urls")),
    path("", include("tournament.laptop.urls")),
    path("", include("tournament.help.urls")),
]

handler404 = "tournament.views.gone.not_found"
handler500 = "tournament.views.errors.server_error"
