from django.urls import path

from tournament.play.views import tables

urlpatterns = [
    path("p/<slug:token>/matches/<int:match_id>/play/", tables.seat, name="seat"),
    path("t/<slug:slug>/matches/<int:match_id>/watch/", tables.watch, name="watch"),
    path("t/<slug:slug>/projector/table/", tables.projected, name="projected"),
]
