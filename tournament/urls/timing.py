from django.urls import path

from tournament.views.timing import public

app_name = "timing"
urlpatterns = [path("now/", public.now, name="now")]
