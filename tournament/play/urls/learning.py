from django.urls import path

from tournament.play.views import learning, practice

urlpatterns = [
    path("learn/", learning.learn, name="learn"),
    path("learn/cards/", learning.cut_outs, name="cut_outs"),
    path("learn/hanafuda/", learning.hanafuda, name="hanafuda"),
    path("learn/<slug:game>/", learning.tutorial, name="tutorial"),
    # tournament.hosting.logs hides the tokens by these prefixes.
    path("practice/<slug:token>/", practice.table, name="practice"),
    path("practice/<slug:token>/view", practice.view, name="practice_view"),
    path("invited/<slug:token>/", practice.invitation, name="invitation"),
    path("organise/practice/", practice.switch, name="practice_switch"),
]
