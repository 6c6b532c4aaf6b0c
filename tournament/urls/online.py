from django.urls import include, path

from tournament.play.views import desk

app_name = "online"
organiser = [
    path("stages/<int:number>/start/", desk.start_stage, name="start"),
    path("stages/<int:number>/pause/", desk.pause_stage, {"is_paused": True}, name="pause"),
    path("stages/<int:number>/resume/", desk.pause_stage, {"is_paused": False}, name="resume"),
    path("matches/<int:match_id>/", desk.manage_match, name="match"),
    path("matches/<int:match_id>/pause/", desk.pause_match, {"is_paused": True}, name="pause_match"),
    path("matches/<int:match_id>/resume/", desk.pause_match, {"is_paused": False}, name="resume_match"),
]
urlpatterns = [path("organise/t/<slug:slug>/online/", include(organiser))]
