"""Publishing again renders only what has changed, and gives the same files as publishing afresh."""

import pytest

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event, match_of, play
from tournament.publishing import site
from tournament.publishing.site import Site
from tournament.services import players
from tournament.services.players import Entrant

pytestmark = pytest.mark.django_db


@pytest.fixture
def event(settings):
    settings.LANGUAGES = [("en", "English")]
    return make_event("ABCDE", LEAGUE | {"group_count": 2}, KNOCKOUT, slug="cup")


def published(event, memory=None):
    event.refresh_from_db()
    return dict(Site(event, "en", memory).files())


def test_a_result_renders_only_the_pages_that_show_it(event, monkeypatch):
    play(event, A=1, D=0)
    published(event, memory := {})
    rendered, render = set(), site.static_html
    monkeypatch.setattr(site, "static_html", lambda event, path: rendered.add(path) or render(event, path))
    play(event, A=1, E=0)
    published(event, memory)
    # D's rank is on their page, and may have changed too.
    theirs = ["players/1/", "players/4/", "players/5/", f"matches/{match_of(event, 'A', 'E').pk}/", "groups/1-1/"]
    of_the_whole_event = ("", "about/", "embed/", "results/", "report/", "matches/")
    assert rendered == {f"/t/cup/{page}" for page in (*of_the_whole_event, *theirs)}


@pytest.mark.slow
def test_the_site_is_always_what_a_fresh_one_would_be(event):
    published(event, memory := {})
    for step in (
        lambda: players.add_players(event, ORGANISER, [Entrant("F")]),
        lambda: players.remove_player(event.players.get(name="F"), ORGANISER),
        lambda: play(event, A=1, D=0),
        lambda: play(event, B=1, C=0),
        lambda: [play(event, A=1, E=0), play(event, D=1, E=0)],
        lambda: play(event, stage=1, B=0, C=1),
        lambda: players.edit_player(event.players.get(name="E"), ORGANISER, Entrant("Eri")),
        lambda: play(event, stage=2, A=1, C=0),
    ):
        step()
        assert published(event, memory) == published(event)
    files = published(event, memory)
    assert (b'content="' + event.scorer.champion_title.encode() + b": A ") in files["index.html"]
    assert (b"Eri" in files["players/5.html"], "players/6.html" in files) == (True, False)
