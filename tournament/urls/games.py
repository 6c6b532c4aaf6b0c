from django.urls import include, path

from tournament.views import games

app_name = "games"
sheet = [
    path("new/<slug:kind>/redraw/", games.redraw, name="redraw"),
    path("<int:replaces>/<slug:kind>/redraw/", games.redraw, name="redraw"),
]
urlpatterns = [
    path("t/<slug:slug>/game/<slug:key>/", games.page, name="page"),
    path("referee/<slug:slug>/matches/<int:match_id>/", include(sheet)),
    path("organise/t/<slug:slug>/equipment/", games.equipment, name="equipment"),
    path("organise/t/<slug:slug>/equipment/reset/", games.reset_equipment, name="reset_equipment"),
    path("organise/t/<slug:slug>/equipment/file/", games.equipment_file, name="equipment_file"),
]
