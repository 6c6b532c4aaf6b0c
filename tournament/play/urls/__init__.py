from tournament.play.urls import learning, tables

app_name = "play"
urlpatterns = [*tables.urlpatterns, *learning.urlpatterns]
