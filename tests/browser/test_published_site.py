from collections import deque

from django.core.management import call_command
from playwright.sync_api import expect

from tests.events import make_event, play
from tournament.services import example

LINKS = "[...document.querySelectorAll('a')].map(a => a.href.split('#')[0])"
ACCENT = "getComputedStyle(document.documentElement).getPropertyValue('--accent')"


def test_the_2002_site_opens_from_disk_and_every_link_leads_to_a_page(open_page, tmp_path):
    example.offer_example()
    call_command("publish", example.SLUG, tmp_path)
    page = open_page(offline=True)
    failures = []
    page.on("requestfailed", lambda request: failures.append((request.failure, request.url)))

    waiting = deque((tmp_path / name).as_uri() for name in ("index.html", "embed.html", "en/embed.html"))
    found = set(waiting)
    while waiting:
        page.goto(waiting.popleft())
        heading, accent, links = page.evaluate(f"[document.querySelector('h1').innerText, {ACCENT}, {LINKS}]")
        assert (heading, bool(accent)) == ("第１回モエモエ杯眼鏡選手権", True)
        assert all(link.startswith(tmp_path.as_uri()) for link in links)
        waiting.extend(set(links) - found)
        found.update(links)
    assert found == {file.as_uri() for file in tmp_path.rglob("*.html")}
    # Moving on may cut the icon short.
    assert [failure for failure in failures if failure[0] != "net::ERR_ABORTED"] == []

    page.goto((tmp_path / "index.html").as_uri())
    page.get_by_role("link", name="English").click()
    expect(page.locator(".champion")).to_contain_text("すけぞー")
    page.locator(".bracket .match").click()
    expect(page.locator(".scoreboard .total")).to_have_text(["9", "16"])


def test_embedded_standings_follow_play_in_their_own_language(open_page, live_server, tmp_path):
    event = make_event(["A", "B"])
    (theirs := tmp_path / "circle.html").write_text(f'<iframe src="{live_server.url}/t/cup/embed/?lang=en"></iframe>')
    page = open_page(locale="ja")
    page.clock.install()
    page.goto(theirs.as_uri())
    frame = page.frame_locator("iframe")
    expect(frame.locator("h2")).to_have_text("League")
    play(event, A=43, B=3)
    page.clock.fast_forward(3000)
    expect(frame.locator(".champion b")).to_have_text("A")
    expect(frame.locator("h2")).to_have_text("League")
