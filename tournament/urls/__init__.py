from django.urls import include, path

urlpatterns = [
    path("", include("tournament.urls.public")),
    path("", include("tournament.urls.accounts")),
    path("", include("tournament.urls.referee")),
    path("organise/", include("tournament.urls.organiser")),
]
