import io
import posixpath
import re
from datetime import date, time
from zipfile import ZipFile

import pytest
from django.urls import reverse
from django.utils import timezone

from games.registry import GAMES
from tests.events import ORGANISER, make_event, referee
from tournament.models import Match
from tournament.models.signup import SignUp
from tournament.models.timing import Clock, Period, Schedule
from tournament.publishing.site import Site
from tournament.services import events, stages

pytestmark = pytest.mark.django_db


def pages_of(event, language="ja"):
    return {name: content.decode(errors="surrogateescape") for name, content in Site(event, language).files()}


def broken_links(files):
    return [
        (name, link)
        for name, html in files.items()
        if name.endswith(".html")
        for link in re.findall(r'(?:href|src|action)="([^"#]+)', html)
        if posixpath.normpath(posixpath.join(posixpath.dirname(name), link)) not in files
    ]


def needing_a_server(files):
    """A link that lost its address is one too."""
    signs = r"hx-get|<form|csrf|<a(?![^>]*href)[ >][^>]*|/organise/"
    return [(name, sign) for name, html in files.items() if name.endswith(".html") for sign in re.findall(signs, html)]


def test_the_site_has_every_page_in_both_languages_and_nothing_that_needs_a_server(groups_2002):
    files = pages_of(groups_2002)
    sheets = [f"matches/{match.pk}.html" for match in Match.objects.all()]
    for name in ["index.html", "embed.html", "rules.html", "groups/1-2.html", "players/8.html", *sheets]:
        assert '<html lang="ja">' in files[name]
        assert '<html lang="en">' in files[f"en/{name}"]
    assert "河上小鉄" in files["index.html"]
    assert '<a href="../../players/8.html" lang="ja">' in files["en/players/8.html"]
    assert broken_links(files) == []
    assert needing_a_server(files) == []


def test_text_that_looks_like_a_link_is_left_as_typed():
    event = make_event(['<a href="/t/cup/">', "B"], description='See href="/static/x"')
    html = pages_of(event, "en")["index.html"]
    assert "&lt;a href=&quot;/t/cup/&quot;&gt;" in html
    assert "See href=&quot;/static/x&quot;" in html


def test_a_new_draw_half_way_through_leaves_no_broken_link():
    event = make_event(3)
    files = Site(event, "en").files()
    made = {}
    while "matches.html" not in made:
        made.update([next(files)])
    stages.draw_groups(event.stages.get(), ORGANISER, "random", seed=1)
    made = {name: content.decode(errors="surrogateescape") for name, content in (made | dict(files)).items()}
    assert sum("was removed while the copy" in html for html in made.values()) == 3
    assert broken_links(made) == []


def test_the_download_is_the_site_in_the_organisers_language(owner, desk):
    event = make_event(2, owner=owner)
    assert reverse("publishing:site", args=["cup"]) in desk.get(reverse("publishing:data", args=["cup"])).text
    response = desk.get(reverse("publishing:site", args=["cup"]), headers={"Accept-Language": "en"})
    assert response["Content-Disposition"] == 'attachment; filename="cup.zip"'
    archive = ZipFile(io.BytesIO(b"".join(response.streaming_content)))
    unzipped = {
        name.removeprefix("cup/"): archive.read(name).decode(errors="surrogateescape") for name in archive.namelist()
    }
    assert unzipped == pages_of(event, "en")
    assert archive.getinfo("cup/index.html").external_attr >> 16 & 0o777 == 0o644


@pytest.mark.parametrize("page", ["data", "site"])
def test_only_its_organisers_reach_an_events_data(desk, page):
    event = make_event(2)
    assert desk.get(reverse(f"publishing:{page}", args=["cup"])).status_code == 404
    assert referee(event).get(reverse(f"publishing:{page}", args=["cup"])).url.startswith(reverse("sign_in"))


def test_a_shared_link_shows_the_event_and_its_address(client, settings):
    settings.PUBLIC_URL = "https://cup.example.org"
    events.update_event(make_event(2), ORGANISER, name='"Cup" 2', description="At the hall")
    html = client.get("/t/cup/players/").text
    assert '<meta property="og:title" content="&quot;Cup&quot; 2">' in html
    assert '<meta property="og:description" content="At the hall">' in html
    assert '<meta property="og:url" content="https://cup.example.org/t/cup/players/">' in html


def test_only_the_embedded_standings_may_be_framed(groups_2002, desk):
    def may_be_framed(path):
        response = desk.get(path)
        return "X-Frame-Options" not in response or "frame-ancestors" not in response["Content-Security-Policy"]

    site = Site(groups_2002, "en")
    list(site.files())
    paths = [*site.found, "/", "/organise/t/cup/", "/organise/t/cup/data/"]
    assert [path for path in paths if may_be_framed(path)] == ["/t/cup/embed/"]


def test_a_draft_cannot_be_embedded(client):
    make_event(2, is_public=False)
    assert client.get("/t/cup/embed/").status_code == 404


@pytest.mark.parametrize("game", GAMES)
def test_a_timed_event_that_takes_sign_ups_needs_no_server_either(game):
    event = make_event(2, game=game)
    schedule = Schedule.objects.create(tournament=event, day=date(2002, 2, 27), starts=time(13), tables=1)
    Period.objects.create(stage=event.stages.get(), round=1, minutes=30)
    Clock.objects.create(schedule=schedule, stage=event.stages.get(), round=1, ends_at=timezone.now())
    SignUp.objects.create(tournament=event, is_open=True)
    files = pages_of(event)
    assert broken_links(files) == []
    assert needing_a_server(files) == []
