from django.urls import path

from tournament.pictures import views

app_name = "pictures"
urlpatterns = [path("t/<slug:slug>/pictures/<slug:key>.jpg", views.picture, name="picture")]
