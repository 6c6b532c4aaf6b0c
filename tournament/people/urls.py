from django.urls import path

from tournament.people.views import links, persons, public

app_name = "people"
urlpatterns = [
    path("people/", public.ranking, name="ranking"),
    path("people/<slug:slug>/", public.career, name="career"),
    path("organise/people/", links.people, name="people"),
    path("organise/people/<slug:slug>/", persons.edit, name="person"),
    path("organise/people/<slug:slug>/merge/", persons.merge, name="merge"),
    path("organise/people/<slug:slug>/unmerge/<slug:absorbed>/", persons.undo_merge, name="undo_merge"),
    path("organise/people/<slug:slug>/erase/", persons.erase, name="erase"),
    path("organise/t/<slug:slug>/people/", links.in_event, name="in_event"),
    path("organise/t/<slug:slug>/people/seed/", links.seed, name="seed"),
    path("organise/t/<slug:slug>/people/<int:number>/", links.of_player, name="of_player"),
]
