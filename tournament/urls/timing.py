from django.urls import include, path

from tournament.services.timing.clock import clear, pause, resume
from tournament.views.timing import clock, planner, public, tables

app_name = "timing"
organiser = [
    path("plan/", planner.planner, name="planner"),
    path("plan/apply/", planner.apply_fix, name="apply_fix"),
    path("plan/timetable/", planner.edit_timetable, name="edit_timetable"),
    path("plan/timetable/withdraw/", planner.withdraw_timetable, name="withdraw_timetable"),
    path("plan/late/", planner.start_late, name="start_late"),
    path("move/", tables.move, name="move"),
    path("away/", tables.away, name="away"),
    path("away/<int:number>/back/", tables.back, name="back"),
    path("clock/start/", clock.start, name="start_clock"),
    path("clock/pause/", clock.press, {"button": pause}, name="pause_clock"),
    path("clock/resume/", clock.press, {"button": resume}, name="resume_clock"),
    path("clock/clear/", clock.press, {"button": clear}, name="clear_clock"),
    path("clock/extend/<int:match_id>/", clock.extend, name="extend"),
]
urlpatterns = [
    path("now/", public.now, name="now"),
    path("t/<slug:slug>/timetable/", public.published, name="timetable"),
    path("referee/<slug:slug>/matches/<int:match_id>/clock/", clock.at_the_table, name="match_clock"),
    path("organise/t/<slug:slug>/", include(organiser)),
]
