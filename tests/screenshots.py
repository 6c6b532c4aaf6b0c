"""Follows the organiser's guide from the launcher to the champion, and takes its pictures: scripts/screenshots"""

import gettext
import os
import shutil
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import FLAGS, NAMES
from tests.browser.people import follow, press, save, tap_hand
from tests.launching import ACCOUNT, launched
from tests.serving import ROOT, free_port

EVENTS = {
    "en": ("Spring Cup", ["Aoi", "Haru", "Kaede", "Minato", "Nagi", "Rin", "Sora", "Yuki"]),
    "ja": ("春のモエモエ杯", ["あおい", "はる", "かえで", "みなと", "なぎ", "りん", "そら", "ゆき"]),
}


class Rehearsal:
    def __init__(self, browser, site, language):
        self.site, self.language = site, language
        self.say = gettext.translation("django", ROOT / "tournament/locale", [language], fallback=True).gettext
        options = {"base_url": site.url, "locale": language, "reduced_motion": "reduce"}
        self.laptop = browser.new_page(viewport={"width": 800, "height": 680}, **options)
        self.phone = browser.new_page(viewport={"width": 360, "height": 680}, **options)

    def run(self):
        self.make_the_account()
        self.make_the_event()
        desk = self.laptop.url
        self.picture(self.laptop, "desk", down_to="a.match")
        self.score_a_hand_on_a_phone()
        self.play_out(desk)
        self.picture(self.laptop, "champion", down_to="a[href$='/certificate/']")
        press(self.laptop, self.say("Public page"))
        self.picture(self.laptop, "standings")
        self.laptop.close()

    def make_the_account(self):
        self.laptop.goto(self.site.entrance)
        for name, value in ACCOUNT.items():
            self.laptop.locator(f"[name={name}]").fill(value)
        press(self.laptop, self.say("Create account"))

    def make_the_event(self):
        name, players = EVENTS[self.language]
        press(self.laptop, self.say("New event"))
        self.laptop.locator("[name=name]").fill(name)
        self.laptop.locator("[name=players]").fill("\n".join(players))
        self.picture(self.laptop, "new-event", down_to="[name=players]")
        press(self.laptop, self.say("Create the event"))

    def score_a_hand_on_a_phone(self):
        press(self.laptop, self.say("Referees"))
        press(self.laptop, self.say("Make the link"))
        self.phone.goto(self.laptop.locator("a[href*='/r/']").first.get_attribute("href"))
        self.phone.locator("[name=name]").fill("Mei")
        press(self.phone, self.say("Start"))
        match = self.phone.locator("a.match").first
        sheet, names = match.get_attribute("href"), [seat.strip() for seat in match.locator(".seat").all_inner_texts()]
        follow(match)
        follow(self.phone.get_by_role("button", name=names[0]).first)
        tap_hand(self.phone, names[0], [self.say("sisters").capitalize()], cards=6)
        expect(self.phone.locator(".preview")).to_contain_text("2")
        self.picture(self.phone, "referee")
        self.finish_on_the_phone(sheet, names)

    def finish_on_the_phone(self, sheet, names):
        """The name that sorts first wins, as in the other matches, so that no group ends in a tie."""
        self.phone.goto(f"{sheet}new/totals/")
        for seat, name in enumerate(names):
            self.phone.locator(f"[name=score_{seat}]").fill("21" if name == min(names) else "14")
        save(self.phone, self.say("Save the result"))
        self.phone.close()

    def play_out(self, desk):
        self.laptop.goto("/organise/api-tokens/")
        self.laptop.locator("[name=label]").fill("pictures")
        press(self.laptop, self.say("Make a token"))
        self.site.play_out(self.laptop.locator("#new-token").inner_text(), desk.split("/")[-2])
        self.laptop.goto(desk)

    def picture(self, page, name, down_to=None):
        page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
        area = {"x": 0, "y": 0, **page.viewport_size}
        if down_to:
            last = page.locator(down_to).first.bounding_box()
            area["height"] = last["y"] + last["height"] + 8
        shot = Image.open(BytesIO(page.screenshot(full_page=bool(down_to), clip=area))).convert("RGB")
        file = ROOT / f"docs/images/{name}.{self.language}.png"
        shot.quantize(128, Image.Quantize.FASTOCTREE).save(file, optimize=True)
        print(f"{file.name}: {file.stat().st_size // 1000} KB", flush=True)


def main():
    chromium = os.environ.get("MOEMOE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium, args=FLAGS) as browser:
        for language in EVENTS:
            with tempfile.TemporaryDirectory() as folder, launched(Path(folder), "--port", str(free_port())) as site:
                Rehearsal(browser, site, language).run()
                site.get(site.entrance)
                site.stop()


if __name__ == "__main__":
    main()
