import re
import shutil
import threading
import time
from collections import namedtuple

import ifaddr
import pytest
from django.test import Client
from django.urls import reverse

from tests.events import ORGANISER, make_event
from tournament.hosting import launching
from tournament.hosting.data import real_folder
from tournament.hosting.launching import Laptop, Order
from tournament.hosting.server import _Wakeful
from tournament.laptop import display, urls
from tournament.services import referees

pytestmark = pytest.mark.django_db
KEY = "the-launchers-key"
OWN_PAGES = [f"/{each.pattern}" for each in urls.urlpatterns if each.name != "hello"]


@pytest.fixture(autouse=True)
def _launched(settings, tmp_path, monkeypatch):
    settings.LAUNCH_KEY, settings.DATA_FOLDER, settings.ALLOWED_HOSTS = KEY, tmp_path, ["testserver", "192.0.2.7"]
    wifi = ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP("192.0.2.7", 24, "wlan0")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [wifi])


@pytest.fixture
def laptop():
    client = Client()
    client.get("/laptop/enter/", {"key": KEY})
    return client


def findings():
    return {each.title: (each.is_fine, each.text) for each in display.findings()}


@pytest.mark.parametrize(
    ("key", "meta"),
    [("", {}), ("a guess", {}), (KEY, {"REMOTE_ADDR": "192.0.2.50"}), (KEY, {"HTTP_X_FORWARDED_FOR": "192.0.2.50"})],
    ids=["no key", "a wrong key", "a phone", "through a proxy"],
)
def test_nobody_else_can_use_the_pages_not_even_an_organiser(desk, key, meta):
    desk.cookies["laptop"] = key
    for page in OWN_PAGES:
        answers = desk.get(page, {"key": key}, **meta), desk.post(page, {"address": "192.0.2.7", "shut": 1}, **meta)
        assert {answer.status_code for answer in answers} - {405} == {403}, page
    assert "/laptop/" not in desk.get("/organise/", **meta).text
    assert (launching.standing_order(), Laptop.read()) == (None, Laptop())


def test_without_a_launcher_there_are_no_such_pages(settings, client):
    settings.LAUNCH_KEY = ""
    client.cookies["laptop"] = ""
    assert [client.get(page).status_code for page in ("/laptop/", "/laptop/enter/?key=", "/hello/")] == [404] * 3


def test_the_browser_is_sent_to_make_an_account_and_later_to_its_events(client, django_user_model):
    assert client.get("/laptop/enter/", {"key": KEY})["Location"].startswith("/join/")
    django_user_model.objects.create_user("hana", password="a long password")
    assert client.get("/laptop/enter/", {"key": KEY})["Location"] == "/organise/"


def test_a_public_page_is_the_same_at_the_laptop(laptop, client):
    make_event(2, slug="cup")
    assert "/laptop/" not in laptop.get("/t/cup/").text + laptop.get("/").text
    assert 'href="/laptop/password/"' in laptop.get("/account/sign-in/").text


def test_phones_are_let_in_only_at_an_address_that_this_computer_has(laptop):
    assert "no longer has that address" in laptop.post("/laptop/phones/", {"address": "192.0.2.8"}).text
    assert laptop.get("/laptop/ready/").status_code == 200
    laptop.post("/laptop/phones/", {"address": "192.0.2.7"})
    assert (Laptop.read().lets_phones_in, Laptop.read().address) == (True, "192.0.2.7")
    assert (launching.standing_order(), laptop.get("/laptop/ready/").status_code) == (Order.RESTART, 202)
    laptop.post("/laptop/phones/", {"shut": 1})
    assert not Laptop.read().lets_phones_in


def test_the_first_phone_is_seen_to_arrive_and_its_clock_is_compared(laptop, client, settings):
    settings.LAN_URL = "http://192.0.2.7:8000"

    def visit(sender, ahead_by):
        clock = int((time.time() + ahead_by) * 1000)
        client.get("/hello/", {"clock": clock}, REMOTE_ADDR=sender, HTTP_HOST="192.0.2.7:8000")

    visit("192.0.2.7", 0)
    assert "Waiting for the first phone" in laptop.get("/laptop/phones/").text
    assert not findings()["Address for phones"][0]
    visit("192.0.2.50", -600)
    assert "A phone got through." in laptop.get("/laptop/arrival/").text
    assert findings()["Clock"] == (False, "It differed from a phone's by 10 minutes. Set the clock.")
    visit("192.0.2.50", 5)
    assert (findings()["Clock"][0], findings()["Address for phones"][0]) == (True, True)
    settings.LAN_URL = "http://192.0.2.9:8000"
    assert findings()["Address for phones"][1].startswith("This computer is no longer at 192.0.2.9.")


def test_the_check_names_a_full_disk_and_an_event_in_another_zone(laptop, monkeypatch):
    assert findings()["Time zone"][0]
    make_event(2, time_zone="Pacific/Marquesas")
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: namedtuple("Usage", "free")(5 * 2**20))
    page = laptop.get("/laptop/check/").text
    assert "Only 5 MB is free." in page
    assert "“Cup” is on Pacific/Marquesas" in page


def test_a_forgotten_password_is_set_anew_and_signs_other_devices_out(laptop, owner, desk):
    def set_to(password):
        return laptop.post("/laptop/password/", {"organiser": owner.pk, "password1": password, "password2": password})

    assert "too short" in set_to("abc").text
    set_to("another long one")
    assert (laptop.get("/organise/").status_code, desk.get("/organise/").status_code) == (200, 302)
    assert Client().login(username="owner", password="another long one")


def test_cards_ask_line_for_the_real_browser_and_tell_android_what_to_tap(desk, owner):
    link = referees.issue_link(make_event(2, slug="cup", owner=owner), ORGANISER, None)
    cards = desk.get(reverse("hall:cards", args=["cup"])).text
    assert f"{link.get_absolute_url()}?openExternalBrowser=1" in cards
    assert len(re.findall("choose to stay connected", cards)) == 2
    assert Client().get(f"{link.get_absolute_url()}?openExternalBrowser=1").status_code == 302


def test_the_folder_that_is_shown_is_where_the_files_really_go(tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "redirected").symlink_to("real")
    assert real_folder(tmp_path / "redirected/new") == tmp_path.resolve() / "real/new"


def test_the_server_never_waits_without_a_timeout(monkeypatch):
    timeouts, wait = [], threading.Event.wait
    monkeypatch.setattr(threading.Event, "wait", lambda self, timeout: timeouts.append(timeout) or wait(self, 0))
    event = _Wakeful(lambda: event.set())
    assert event.wait()
    assert timeouts == [0.25, 0.25, 0]
