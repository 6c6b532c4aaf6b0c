from django.urls import include, path

from tournament.views import signup
from tournament.views.organiser import signup as organiser

app_name = "signup"
event = [
    path("sign-up/", organiser.settings, name="settings"),
    path("sign-up/<int:registration_id>/remove/", organiser.remove, name="remove"),
    path("check-in/", organiser.roll_call, name="check_in"),
    path("check-in/mark/", organiser.mark, name="mark"),
    path("check-in/draw/", organiser.draw, name="draw"),
]
urlpatterns = [
    path("t/<slug:slug>/sign-up/", signup.form, name="form"),
    path("t/<slug:slug>/sign-up/<uuid:token>/", signup.own, name="own"),
    path("organise/t/<slug:slug>/", include(event)),
]
