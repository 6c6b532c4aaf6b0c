from django.urls import include, path

from tournament.report import views

app_name = "report"
for_organisers = [
    path("", views.editor, name="editor"),
    path("matches/", views.choose_match, name="choose_match"),
    path("preview/", views.preview, name="preview"),
    path("<slug:spot>/", views.write, name="write"),
    path("<slug:spot>/move/", views.move, name="move"),
]
urlpatterns = [
    path("t/<slug:slug>/report/", views.article, name="article"),
    path("organise/t/<slug:slug>/report/", include(for_organisers)),
]
