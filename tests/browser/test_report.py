from django.core.management import call_command
from playwright.sync_api import expect

from tests.browser.people import expect_no_sideways_scroll, follow, press, sign_in
from tests.events import KNOCKOUT, make_event, play
from tests.pictures import phone_photo


def test_commentary_outlives_a_lost_page_and_opens_from_disk_with_its_photo(open_page, owner, tmp_path):
    play(make_event("AB", KNOCKOUT, owner=owner, slug="cup"), A=16, B=9)
    page = open_page()
    sign_in(page)
    page.goto("/organise/t/cup/report/?lang=en")
    follow(page.get_by_role("link", name="Add commentary or photos (Final)", exact=True))
    page.get_by_label("Commentary").fill("**「名勝負」**でした")
    expect(page.locator("#preview strong")).to_have_text("「名勝負」")

    page.goto(page.url)
    page.get_by_role("button", name="Bring it back").click()
    page.get_by_label("Add photos").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": phone_photo()}
    )
    press(page, "Save")
    expect(page.locator("#draft")).to_be_hidden()
    page.get_by_label("Caption").fill("The last hand")
    expect_no_sideways_scroll(page)
    press(page, "Save")
    assert page.evaluate("localStorage.length") == 0

    call_command("publish", "cup", tmp_path)
    reader = open_page(offline=True)
    reader.goto((tmp_path / "en" / "report.html").as_uri())
    expect(reader.locator(".commentary strong")).to_have_text("「名勝負」")
    expect(reader.get_by_alt_text("The last hand")).to_have_js_property("naturalWidth", 300)
    expect_no_sideways_scroll(reader)
    reader.emulate_media(media="print")
    expect(reader.locator(".plot")).to_be_visible()
    expect(reader.locator(".contents")).to_be_hidden()
