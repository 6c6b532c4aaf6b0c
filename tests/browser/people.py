"""What organisers and referees do on the pages, in Japanese."""

from playwright.sync_api import expect


def press(page, name):
    """A button or a link, by its whole name."""
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).first.click()


def sign_in(page, name="owner", password="a long password"):
    page.goto("/organise/")
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(password)
    press(page, "ログイン")


def open_match(page, *names):
    match = page.locator("a.match")
    for name in names:
        match = match.filter(has=page.get_by_text(name))
    match.first.click()


def enter_totals(page, scores):
    for name, score in scores.items():
        page.get_by_role("textbox", name=name, exact=True).fill(str(score))
    press(page, "結果を保存")


def tap_hand(page, winner, yaku, cards=None):
    page.get_by_role("radio", name=winner, exact=True).check()
    for name in yaku:
        page.get_by_role("checkbox", name=name, exact=True).check()
    if cards:
        page.get_by_role("radio", name=str(cards), exact=True).check()


def expect_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def expect_totals(page, *totals):
    expect(page.locator(".scoreboard .total")).to_have_text([str(total) for total in totals])
