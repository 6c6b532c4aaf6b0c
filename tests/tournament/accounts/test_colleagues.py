from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from tournament.models import Invitation
from tournament.services import accounts


def revoke(client):
    return client.post(reverse("revoke_invitation", args=[Invitation.objects.get().pk]))


def test_an_invitation_is_shown_once_with_its_qr_code(client, member):
    client.force_login(member)
    response = client.post(reverse("colleagues"))
    link = response.context["link"]
    assert link in response.text
    assert 'class="qr"' in response.text
    assert "no-store" in response["Cache-Control"]
    assert Client().get(link).status_code == 200
    assert link not in client.get(reverse("colleagues")).text


def test_a_link_that_no_phone_can_open_says_so_in_place_of_a_qr_code(client, member):
    client.force_login(member)
    page = client.post(reverse("colleagues"), headers={"Host": "127.0.0.1:8000"}).text
    assert "--lan" in page
    assert 'class="qr"' not in page


def test_an_organiser_revokes_their_invitation(client, member):
    token = accounts.invite_colleague(member)
    client.force_login(member)
    revoke(client)
    assert accounts.find_invitation(token) is None


def test_another_organiser_neither_sees_nor_revokes_it(client, member):
    token = accounts.invite_colleague(member)
    client.force_login(User.objects.create_user("another"))
    assert not client.get(reverse("colleagues")).context["invitations"]
    revoke(client)
    assert accounts.find_invitation(token)


def test_an_outsider_neither_invites_nor_revokes(client, member):
    accounts.invite_colleague(member)
    assert client.post(reverse("colleagues")).url.startswith(reverse("sign_in"))
    assert revoke(client).url.startswith(reverse("sign_in"))
    assert Invitation.objects.count() == 1
