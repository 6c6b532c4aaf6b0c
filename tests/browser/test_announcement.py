from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.people import expect_no_sideways_scroll, press, sign_in
from tests.events import ORGANISER, make_event
from tournament.announcement.services.details import announce
from tournament.publishing.folder import write_site
from tournament.publishing.site import Site
from tournament.services import signup


def test_an_organiser_announces_asks_a_question_and_marks_a_payment(open_page, owner):
    event = make_event(0, owner=owner, slug="cup")
    signup.set_up(event, ORGANISER, is_open=True)
    desk, phone = open_page(), open_page()
    sign_in(desk)
    desk.goto("/organise/t/cup/announcement/")
    for name, typed in {"day": "2099-03-14", "fee": "500円", "cap": "16", "colour": "#ffd700"}.items():
        desk.locator(f"[name={name}]").fill(typed)
    desk.locator("[name=description]").fill("**「初心者」**も歓迎")
    expect(desk.locator("#preview strong")).to_have_text("「初心者」")
    expect_no_sideways_scroll(desk)
    press(desk, "保存")
    press(desk, "申込時の質問")
    expect(desk.locator("[name=choices]")).to_be_hidden()
    desk.locator("[name=label]").fill("連絡先")
    press(desk, "追加")

    phone.goto("/t/cup/about/")
    expect(phone.locator(".key-facts")).to_contain_text("2099年3月14日（土）")
    expect(phone.locator(".banner")).to_have_css("background-color", "rgb(255, 215, 0)")
    expect_no_sideways_scroll(phone)
    press(phone, "申し込む")
    phone.get_by_label("ハンドルネーム").fill("あおい")
    phone.get_by_label("連絡先").fill("aoi@example.com")
    press(phone, "申し込む")

    press(desk, "回答・参加費")
    expect(desk.locator("#roll")).to_contain_text("aoi@example.com")
    desk.get_by_role("button", name="未払い").dblclick()
    expect(desk.locator("#tally")).to_have_text("1人中 1人 支払い済み")
    phone.reload()
    expect(phone.get_by_text("支払済")).to_be_visible()


def test_a_published_announcement_takes_its_button_away_at_the_closing_time(open_page, tmp_path):
    event, closes_at = make_event(0), timezone.now() + timedelta(days=7)
    announce(event, ORGANISER, outside_form="https://forms.example/cup")
    signup.set_up(event, ORGANISER, closes_at=closes_at)
    write_site(tmp_path, dict(Site(event, "ja").files()))
    page = open_page()
    page.goto((tmp_path / "index.html").as_uri())
    button = page.get_by_role("link", name="申し込む")
    expect(button).to_have_attribute("href", "https://forms.example/cup")
    page.clock.set_fixed_time(closes_at + timedelta(minutes=1))
    page.reload()
    expect(button).to_be_hidden()
    expect(page.get_by_role("status")).to_be_visible()
