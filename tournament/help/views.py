from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe

from tournament.help import manual
from tournament.help.contents import parts


@require_safe
@gzip_page
def contents(request: HttpRequest) -> HttpResponse:
    listed = [(part.title, [manual.page(name, get_language()) for name in part.names]) for part in parts()]
    return render(request, "help/contents.html", {"parts": listed})


@require_safe
@gzip_page
def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in manual.page_names():
        raise Http404
    return render(request, "help/page.html", {"page": manual.page(name, get_language())})


@require_safe
@conditional_page
def image(request: HttpRequest, name: str) -> HttpResponse:
    if name not in manual.images():
        raise Http404
    return HttpResponse(manual.images()[name].read_bytes(), "image/png")
