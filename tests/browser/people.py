"""What organisers and referees do on the pages, in Japanese."""

from playwright.sync_api import expect


def follow(locator):
    """A click returns once the next page has begun to arrive. This waits for all of it, and for its scripts."""
    locator.click()
    locator.page.wait_for_load_state()
    # A sheet is inert while it waits for an answer, and what is filled in then goes nowhere.
    expect(locator.page.locator("main[inert]")).to_have_count(0)


def press(page, name):
    """A button or a link, by its whole name."""
    button, link = (page.get_by_role(role, name=name, exact=True) for role in ("button", "link"))
    follow(button.or_(link).first)


def save(page, name):
    """Presses a sheet's button, and waits until the server has answered the entry."""
    press(page, name)
    expect_pending(page, 0)


def sign_in(page, name="owner", password="a long password"):
    page.goto("/organise/")
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(password)
    press(page, "ログイン")


def open_match(page, *names):
    match = page.locator("a.match")
    for name in names:
        match = match.filter(has=page.get_by_text(name))
    follow(match.first)


def enter_totals(page, scores):
    for name, score in scores.items():
        page.get_by_role("textbox", name=name, exact=True).fill(str(score))
    save(page, "結果を保存")


def tap_hand(page, winner, yaku, cards=None):
    page.get_by_role("radio", name=winner, exact=True).check()
    for name in yaku:
        page.get_by_role("checkbox", name=name, exact=True).check()
    if cards:
        page.get_by_role("radio", name=str(cards), exact=True).check()


def expect_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def expect_pending(page, count):
    expect(page.locator("#outbox li")).to_have_count(count)


def expect_totals(page, *totals):
    expect(page.locator(".scoreboard .total")).to_have_text([str(total) for total in totals])
