"""Whole matches on the site, against the real `serve`, which is killed and started again half way."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import watch
from tests.browser.people import expect_no_sideways_scroll, press
from tests.browser.tables import LOOK_NOW, cards_in, expect_still, hurry, make_move, play, sit_down, state_of
from tests.serving import ROOT, environment, free_port, serving

MAKE_EVENT = """
import django, json, sys
django.setup()
from tests.tournament.play.phones import first_match, online_event, token_of
match = first_match(online_event(**json.loads(sys.argv[1])))
print(json.dumps([match.pk, [token_of(seat.player) for seat in match.seats.all()]]))
"""


class Hall:
    """A server with one online match, and people's phones."""

    def __init__(self, folder, browser, problems, stack):
        self.folder, self.browser, self.problems, self.stack = folder, browser, problems, stack
        self.port = free_port()
        self.start()

    def start(self):
        self.site = self.stack.enter_context(serving(self.folder, port=self.port))

    def kill(self):
        os.killpg(self.site.process.pid, signal.SIGKILL)
        self.site.rest_of_output()

    def seat(self, **event):
        variables = environment(self.folder, DJANGO_SETTINGS_MODULE="tournament.settings")
        command = [sys.executable, "-c", MAKE_EVENT, json.dumps(event)]
        self.match, tokens = json.loads(subprocess.check_output(command, cwd=ROOT, env=variables))
        return [f"/p/{token}/matches/{self.match}/play/" for token in tokens]

    def phone(self):
        context = self.browser.new_context(base_url=self.site.url, viewport={"width": 360, "height": 740}, locale="en")
        self.stack.callback(context.close)
        watch(context, self.problems)
        return context.new_page()

    def sheet(self):
        return json.loads(self.site.get(f"/api/v1/tournaments/cup/matches/{self.match}").text)


@pytest.fixture
def hall(tmp_path, browser, browser_problems):
    with ExitStack() as stack:
        yield Hall(tmp_path, browser, browser_problems, stack)


def mover_among(pages):
    for _look in range(300):
        for page in pages:
            if state_of(page) == "move":
                return page
            page.evaluate(LOOK_NOW)
            page.wait_for_timeout(50)
    raise AssertionError("Nobody has a move.")


def restart_during_a_move(hall, pages):
    page = mover_among(pages)
    hall.kill()
    make_move(page)
    expect(page.get_by_text("Your move is kept, and will be sent.")).to_be_visible()
    hall.start()
    expect_still(page)
    expect(page.locator("[data-part=trouble]")).to_be_empty()
    expect(page.locator("[data-part=notices]")).to_be_empty()


def expect_checked_deals(page, least):
    checks = page.locator("deal-check")
    assert checks.count() >= least
    for verdict in ("follows", "witnessed"):
        expect(checks.first.locator(f"[data-verdict={verdict}]")).not_to_have_attribute("hidden", "")
    expect(page.locator("[data-verdict=strays]:not([hidden])")).to_have_count(0)


def test_two_phones_play_a_match_of_moemoe(hall):
    addresses = hall.seat(players=["Aoi", "<b>Ren"])
    first = hall.phone()
    hurry(first).goto(addresses[0].partition("matches/")[0])
    press(first, "Play this match")
    expect(first.get_by_text("Play starts when everybody is here")).to_be_visible()
    pages = [first, sit_down(hall.phone(), addresses[1])]
    play(pages, moves=2)

    page = mover_among(pages)
    before = [cards_in(page, part) for part in ("hand", "field", "near-pile", "far-pile")]
    page.reload()
    expect_still(page)
    assert [cards_in(page, part) for part in ("hand", "field", "near-pile", "far-pile")] == before
    expect_no_sideways_scroll(page)
    commitment = page.locator("[data-part=commitment]").text_content()

    spectator = hall.phone()
    spectator.goto("/t/cup/matches/")
    spectator.get_by_role("link", name="Watch").click()
    expect_still(spectator)
    assert (cards_in(spectator, "hand"), cards_in(spectator, "field")) == ([], before[1])
    expect(spectator.locator(".board button")).to_have_count(0)
    spectator.close()

    restart_during_a_move(hall, pages)
    play(pages)
    sheet = hall.sheet()
    hands = [entry["data"] for entry in sheet["entries"] if entry["kind"] == "record"]
    assert (sheet["status"], len(hands)) == ("finished", 2)
    assert sha256(hands[0]["seed"].encode()).hexdigest() == commitment
    for page, score in zip(pages, sheet["scores"], strict=True):
        expect(page.locator("[data-part=near-bar] .seat-score")).to_have_text(f"{score} moe")
    expect(first.locator("[data-part=far-bar] .seat-name")).to_have_text("<b>Ren")

    press(first, "Score sheet and replays")
    expect_checked_deals(first, least=2)
    first.get_by_text("Hand 1, move by move").click()
    first.get_by_text("Check this deal").first.click()
    for noted, verdict in ((commitment.upper(), "same"), (commitment[:8], "partly"), (commitment[::-1], "other")):
        first.get_by_label("The commitment that you noted").first.fill(noted)
        expect(first.locator("[role=status] [data-verdict]:visible")).to_have_attribute("data-verdict", verdict)


def test_three_phones_play_ikki_tousen(hall):
    addresses = hall.seat(players=3, game="ikki", rules={"games": 2}, format="tables", seats=3, rounds=1)
    pages = [sit_down(hall.phone(), address) for address in addresses]
    pages[0].get_by_role("button", name="From the right two princesses + hyper card").click()
    expect(pages[0].locator("[data-part=headline]")).to_contain_text("Waiting for")
    play(pages, moves=4)

    pages[1].reload()
    expect_still(pages[1])
    expect(pages[1].locator("[data-part=rows] .ikki-seat").first).to_contain_text("From the right")
    expect_no_sideways_scroll(pages[1])

    restart_during_a_move(hall, pages)
    play(pages)
    sheet = hall.sheet()
    opening = sheet["entries"][0]["data"]["plays"]
    assert (sheet["status"], [(play["side"], play["hyper"]) for play in opening]) == (
        "finished",
        [("right", True), ("left", False), ("left", False)],
    )
    winner = sheet["places"].index(1)
    expect(pages[winner].locator("[data-part=headline]")).to_have_text("You win the match!")
    press(pages[0], "Score sheet and replays")
    expect_checked_deals(pages[0], least=2)
