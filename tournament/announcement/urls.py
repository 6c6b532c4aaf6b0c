from django.urls import include, path

from tournament.announcement.views import organiser, public

app_name = "announcement"
event = [
    path("announcement/", organiser.edit, name="edit"),
    path("announcement/preview/", organiser.preview, name="preview"),
    path("announcement/picture/", organiser.picture, name="picture"),
    path("questions/", organiser.question_list, name="questions"),
    path("questions/<int:question_id>/", organiser.question, name="question"),
    path("questions/<int:question_id>/up/", organiser.move_up, name="move_up"),
    path("questions/<int:question_id>/remove/", organiser.remove_question, name="remove_question"),
    path("answers/", organiser.answer_list, name="answers"),
    path("answers/paid/", organiser.mark_paid, name="mark_paid"),
    path("answers/of/<slug:identity>/", organiser.correct, name="correct"),
]
urlpatterns = [
    path("t/<slug:slug>/about/", public.announcement, name="about"),
    path("t/<slug:slug>/event.ics", public.calendar, name="calendar"),
    path("t/<slug:slug>/card.png", public.card, name="card"),
    path("t/<slug:slug>/colour.css", public.colour, name="colour"),
    path("organise/t/<slug:slug>/", include(event)),
]
