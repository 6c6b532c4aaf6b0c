from django.urls import path

from tournament.help import views

app_name = "help"
urlpatterns = [
    path("help/", views.contents, name="contents"),
    path("help/images/<str:name>", views.image, name="image"),
    path("help/<slug:name>/", views.page, name="page"),
]
