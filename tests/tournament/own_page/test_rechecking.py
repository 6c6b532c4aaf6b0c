import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.test import RequestFactory

from tests.events import ORGANISER, make_event, play
from tournament.own_page.services import links
from tournament.rechecking import Rechecker

pytestmark = pytest.mark.django_db


def test_django_is_run_only_when_the_page_has_changed_or_its_link_has_ended(monkeypatch):
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)
    django, runs = WSGIHandler(), []
    site = Rechecker(lambda *request: runs.append(1) or django(*request))
    event = make_event("ABC")
    address = links.issue(event.players.get(name="A"), ORGANISER).get_absolute_url()

    def poll(etag=""):
        request, started = RequestFactory().get(address, headers={"If-None-Match": etag, "Accept-Language": "ja"}), []
        site(request.environ, lambda status, headers: started.extend([int(status[:3]), dict(headers)]))
        return started[0], started[1].get("ETag"), started[1].get("Cache-Control")

    etag = poll()[1]
    assert ([poll(etag) for _ in range(3)], len(runs)) == ([(304, etag, "private, no-store")] * 3, 2)
    play(event, A=1, B=0)
    status, etag, _ = poll(etag)
    assert (status, poll(etag)[0], len(runs)) == (200, 304, 3)
    links.issue(event.players.get(name="A"), ORGANISER)
    assert poll(etag)[0] == 404
