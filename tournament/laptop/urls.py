from django.urls import path

from tournament.laptop import views

app_name = "laptop"
urlpatterns = [
    path("laptop/", views.home, name="home"),
    path("laptop/enter/", views.enter, name="enter"),
    path("laptop/phones/", views.phones, name="phones"),
    path("laptop/arrival/", views.arrival, name="arrival"),
    path("laptop/backup/", views.backup, name="backup"),
    path("laptop/restore/", views.restore, name="restore"),
    path("laptop/restore/confirm/", views.confirm_restore, name="confirm_restore"),
    path("laptop/password/", views.password, name="password"),
    path("laptop/check/", views.check, name="check"),
    path("laptop/stop/", views.stop, name="stop"),
    path("laptop/ready/", views.ready, name="ready"),
    path("hello/", views.hello, name="hello"),
]
