"""The baseline: a Django view with no middleware at all."""

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpRequest, HttpResponse
from django.urls import path


def view(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok", headers={"Content-Length": "2"})


urlpatterns = [path("", view)]
settings.configure(ROOT_URLCONF=__name__, MIDDLEWARE=[])
application = get_wsgi_application()
