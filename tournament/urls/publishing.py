from django.urls import include, path

from tournament.views import health, publishing

app_name = "publishing"
event = [
    path("data/", publishing.data, name="data"),
    path("data/site.zip", publishing.site, name="site"),
]
urlpatterns = [
    path("health", health.health, name="health"),
    path("t/<slug:slug>/embed/", publishing.embed, name="embed"),
    path("organise/t/<slug:slug>/", include(event)),
]
