from django.urls import path

from tournament.own_page.views import home

app_name = "own_page"
urlpatterns = [
    # tournament.hosting.logs hides the token by this prefix.
    path("p/<slug:token>/", home.home, name="home"),
]
