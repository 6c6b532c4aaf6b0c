"""The fixture that every browser test leans on really sees what it promises to."""

import pytest
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.urls import path

pytestmark = pytest.mark.urls(__name__)

urlpatterns = [
    path("inline-style/", lambda request: HttpResponse('<p style="color: red">')),
    path("inline-script/", lambda request: HttpResponse("<script>1</script>")),
    path("throws/", lambda request: HttpResponse('<script src="/throws.js"></script>')),
    path("throws.js", lambda request: HttpResponse("throw new Error('no')", content_type="text/javascript")),
    path("fails/", lambda request: HttpResponse("no", status=503)),
    path("users/", lambda request: HttpResponse(User.objects.get().username)),
    path("favicon.ico", lambda request: HttpResponse(status=204)),
]


@pytest.mark.parametrize(
    ("address", "problem"),
    [
        ("/inline-style/", "CSP violation"),
        ("/inline-script/", "CSP violation"),
        ("/throws/", "JavaScript error"),
        ("/fails/", "Server error"),
    ],
)
def test_a_faulty_page_is_noticed(open_page, browser_problems, address, problem):
    open_page().goto(address)
    assert browser_problems.pop().startswith(problem)


def test_the_browser_sees_what_the_test_saved(open_page):
    User.objects.create_user("すけぞー")
    page = open_page()
    page.goto("/users/")
    assert page.inner_text("body") == "すけぞー"
