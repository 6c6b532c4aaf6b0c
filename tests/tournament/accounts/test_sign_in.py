from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from tournament.throttle import PASSWORDS


def sign_in(client, password="megane-2002", **fields):
    return client.post(reverse("sign_in"), {"username": "河上小鉄", "password": password} | fields)


def change_password(client, old):
    fields = {"old_password": old, "new_password1": "nekomimi-2003", "new_password2": "nekomimi-2003"}
    return client.post(reverse("change_password"), fields)


def test_a_japanese_name_signs_in_with_a_cookie_that_works_over_plain_http(client, member):
    response = sign_in(client)
    assert response.url == reverse("organiser:events")
    assert get_user(client) == member
    assert not response.cookies["sessionid"]["secure"]


def test_signing_in_leads_back_to_the_page_asked_for_but_never_to_another_site(member):
    assert sign_in(Client(), next=reverse("colleagues")).url == reverse("colleagues")
    assert sign_in(Client(), next="https://elsewhere.example/").url == reverse("organiser:events")


def test_after_many_wrong_passwords_that_address_must_wait_and_others_need_not(client, member):
    assert {sign_in(client, "wrong").status_code for _ in range(PASSWORDS.limit)} == {200}
    assert sign_in(client).status_code == 429
    assert get_user(client).is_anonymous
    assert sign_in(Client(REMOTE_ADDR="192.0.2.1")).status_code == 302


def test_right_passwords_are_never_throttled(member):
    assert {sign_in(Client()).status_code for _ in range(PASSWORDS.limit + 1)} == {302}


def test_signing_out_takes_a_post(client, member):
    sign_in(client)
    assert client.get(reverse("sign_out")).status_code == 405
    assert client.post(reverse("sign_out")).url == reverse("sign_in")
    assert get_user(client).is_anonymous


def test_a_new_password_signs_out_the_other_devices_only(client, member):
    phone = Client()
    sign_in(phone)
    sign_in(client)
    change_password(client, "megane-2002")
    assert get_user(client) == member
    assert get_user(phone).is_anonymous
    assert sign_in(Client(), "nekomimi-2003").status_code == 302


def test_guessing_the_old_password_is_throttled_too(client, member):
    sign_in(client)
    for _ in range(PASSWORDS.limit):
        change_password(client, "wrong")
    assert change_password(client, "megane-2002").context["form"].has_error("old_password", "throttled")
