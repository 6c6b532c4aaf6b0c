"""The manual: whole in both languages, and with no dead link in the site or on a forge."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from django.conf import settings
from django.urls import get_resolver

from tests.events import referee
from tests.serving import ROOT
from tournament.help import manual
from tournament.help.contents import FOR_USERS
from tournament.help.topics import TOPICS, address_for
from tournament.publishing.site import Site

FOR_USERS_NAMES = [name for part in FOR_USERS for name in part.names]
SOURCES = [
    (name, language)
    for name in manual.page_names()
    for language in ("en", "ja")
    if manual.source(name, language).exists()
]
HELP_LINK = re.compile(r'<a href="(/help/[^"]*)"[^>]*>Help</a>')


def links_in(name, language):
    tokens = (child for token in manual.parsed(name, language) for child in token.children or ())
    links = (token.attrs.get("href") or token.attrs.get("src") for token in tokens)
    return [urlsplit(link) for link in links if link and not urlsplit(link).scheme]


def route_names(patterns=None, namespace=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            yield from route_names(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else namespace)
        elif pattern.name:
            yield namespace + pattern.name


@pytest.mark.parametrize("name", FOR_USERS_NAMES)
def test_what_users_read_is_in_both_languages_with_the_same_sections(name):
    english, japanese = (
        [token.tag for token in manual.parsed(name, language) if token.type == "heading_open"]
        for language in ("en", "ja")
    )
    assert japanese == english
    assert list(manual.anchors(name, "ja").values()) == list(manual.anchors(name, "en"))
    # Beside Japanese punctuation, Markdown can leave these as they are.
    assert "**" not in manual.page(name, "ja").html


def test_the_readme_leads_to_every_page_and_nowhere_else():
    linked = set(re.findall(r'[("]docs/([^)"#]+)', (ROOT / "README.md").read_text("utf-8")))
    assert {f"{name}.md" for name in manual.page_names()} <= linked
    assert [file for file in linked if not (settings.DOCS_FOLDER / file).exists()] == []


def test_a_translated_page_is_not_listed_as_for_programmers():
    assert {name for name, language in SOURCES if language == "ja"} == set(FOR_USERS_NAMES)


@pytest.mark.parametrize(("name", "language"), SOURCES)
def test_on_a_forge_every_link_and_image_resolves(name, language):
    for link in links_in(name, language):
        file = settings.DOCS_FOLDER / link.path if link.path else manual.source(name, language)
        assert file.exists(), link.geturl()
        target, *suffixes = file.name.split(".")
        if link.fragment:
            assert unquote(link.fragment) in manual.anchors(target, "ja" if "ja" in suffixes else "en"), unquote(
                link.geturl()
            )
        if language == "ja" and target != name and target in FOR_USERS_NAMES and file.suffix == ".md":
            assert "ja" in suffixes, f"{link.geturl()} leads out of Japanese"


@pytest.mark.parametrize("language", ["en", "ja"])
def test_in_the_site_every_link_and_image_resolves_with_no_account_or_database(client, language):
    answers, waiting, anchors = {}, ["/help/"], set()
    while waiting:
        if (path := waiting.pop()) in answers:
            continue
        answer = answers[path] = client.get(path, headers={"Accept-Language": language})
        assert answer.status_code == 200, path
        if answer["Content-Type"] != "image/png":
            main = answer.text.partition("<main")[2]
            assert ' style="' not in main
            for target, anchor in re.findall(r' (?:href|src)="(?!https?:)([^"#]*)#?([^"]*)"', main):
                waiting.append(target or path)
                anchors.add((target or path, unquote(anchor)))
    assert {f"/help/{name}/" for name in manual.page_names()} <= answers.keys()
    assert [(path, anchor) for path, anchor in anchors if anchor and f'id="{anchor}"' not in answers[path].text] == []


def test_a_page_is_in_the_readers_language_under_the_same_anchors(client):
    page = client.get("/help/referee/?lang=ja").text
    assert '<h2 id="each-hand">1局ごとの入力</h2>' in page
    assert "referee.md" not in page
    assert '<h2 id="each-hand">Each hand</h2>' in client.get("/help/referee/?lang=en").text
    assert '<article class="panel" lang="en">' in client.get("/help/api/?lang=ja").text


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["nothing/", "referee.ja/", "images/nothing.png", "images/..%2Freferee.md"])
def test_nothing_else_is_served(client, path):
    assert client.get(f"/help/{path}").status_code == 404


def test_every_topic_joins_a_route_to_a_section():
    routes = set(route_names())
    assert TOPICS.keys() - routes - {route.partition(":")[0] for route in routes} == set()
    sections = {f"{name}#{anchor}" for name in manual.page_names() for anchor in manual.anchors(name, "en")}
    assert set(TOPICS.values()) - sections - set(manual.page_names()) == set()


def test_every_part_of_the_site_but_the_spectators_and_programs_has_a_topic():
    unexplained = {route.partition(":")[0] for route in route_names() if ":" in route and not address_for(route)}
    assert unexplained == {"api", "help", "pictures", "public"}


def test_a_page_links_to_its_section_or_else_to_the_contents(client, desk, drawn_2002):
    match = drawn_2002.stages.first().groups.first().matches.first()
    pages = {
        "/help/organiser/#during-play": desk.get("/organise/t/cup/"),
        "/help/referee/#each-hand": referee(drawn_2002).get(f"/referee/cup/matches/{match.pk}/"),
        "/help/sign-up/#the-form": client.get("/t/cup/about/"),
        "/help/": client.get("/t/cup/"),
    }
    assert [HELP_LINK.search(page.text)[1] for page in pages.values()] == list(pages)


def test_a_static_copy_has_no_help_to_link_to(drawn_2002):
    assert b">Help</a>" not in dict(Site(drawn_2002, "en").files())["index.html"]
