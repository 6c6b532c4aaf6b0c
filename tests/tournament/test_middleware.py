import pytest
from django.http import HttpResponse
from django.urls import path
from django.utils.translation import get_language
from django.views.decorators.clickjacking import xframe_options_exempt


def language(request):
    return HttpResponse(get_language())


# No test here has the database, so each also shows that the session is left alone.
urlpatterns = [path("", language), path("embed/", xframe_options_exempt(language))]
pytestmark = pytest.mark.urls(__name__)


def test_a_page_allows_no_inline_code_no_framing_and_no_referrer_to_other_sites(client):
    headers = client.get("/").headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert headers["X-Frame-Options"] == "DENY"
    assert headers["Referrer-Policy"] == "same-origin"


def test_an_exempt_view_may_be_framed_and_keeps_the_rest_of_the_policy(client):
    headers = client.get("/embed/").headers
    assert "X-Frame-Options" not in headers
    assert "frame-ancestors" not in headers["Content-Security-Policy"]
    assert "default-src 'self'" in headers["Content-Security-Policy"]


def test_the_browser_chooses_the_language_at_first(client):
    response = client.get("/", headers={"Accept-Language": "ja-JP"})
    assert response.text == "ja"
    assert not response.cookies


def test_lang_overrides_the_browser_and_is_remembered_in_one_plain_cookie(client):
    english = {"Accept-Language": "en"}
    response = client.get("/?lang=ja", headers=english)
    assert response.text == response["Content-Language"] == "ja"
    assert list(response.cookies) == ["django_language"]
    assert not response.cookies["django_language"]["secure"]
    assert client.get("/", headers=english).text == "ja"
    assert client.get("/?lang=en").text == "en"


def test_a_choice_already_remembered_sets_no_cookie_and_caches_are_told_what_matters(client):
    client.get("/?lang=ja")
    response = client.get("/?lang=ja")
    assert not response.cookies
    assert set(response["Vary"].split(", ")) == {"Accept-Language", "Cookie"}


def test_an_unknown_language_is_ignored(client):
    response = client.get("/?lang=fr", headers={"Accept-Language": "ja"})
    assert response.text == "ja"
    assert not response.cookies
