from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from tournament.models import Invitation, Tournament
from tournament.services import accounts
from tournament.throttle import TOKENS

pytestmark = pytest.mark.django_db


def join(client, token, name="すけぞー", password="megane-2002"):
    return client.post(reverse("join", args=[token]), {"username": name, "password1": password, "password2": password})


def test_the_first_link_creates_an_ordinary_account_and_signs_it_in(client):
    response = join(client, accounts.invite_first_organiser())
    assert response.url == reverse("organiser:events")
    assert get_user(client).username == "すけぞー"
    assert not get_user(client).is_superuser


def test_the_first_organiser_adopts_only_the_events_that_have_none(client):
    script = User.objects.create_user("script")
    script.tournaments.add(Tournament.objects.create(slug="owned", name="Owned"))
    orphan = Tournament.objects.create(slug="orphan", name="Orphan")
    join(client, accounts.invite_first_organiser())
    assert list(get_user(client).tournaments.all()) == [orphan]


def test_a_colleague_adopts_nothing(client, member):
    Tournament.objects.create(slug="orphan", name="Orphan")
    join(client, accounts.invite_colleague(member))
    assert not get_user(client).tournaments.exists()


def test_a_first_link_dies_once_there_is_an_organiser_however_they_came(client):
    token = accounts.invite_first_organiser()
    User.objects.create_user("admin", password="megane-2002")
    assert join(client, token).status_code == 404
    assert accounts.invite_first_organiser() is None


def test_looking_at_a_link_does_not_use_it_but_joining_does(client, member):
    token = accounts.invite_colleague(member)
    assert "no-store" in client.get(reverse("join", args=[token]))["Cache-Control"]
    assert join(client, token).status_code == 302
    assert join(client, token, "another").status_code == 404


def test_an_expired_link_is_dead(client, member):
    token = accounts.invite_colleague(member)
    Invitation.objects.update(expires_at=timezone.now())
    assert join(client, token).status_code == 404


def test_what_the_database_holds_is_not_a_link(client, member):
    token = accounts.invite_colleague(member)
    assert token not in str(Invitation.objects.values().get())
    assert join(client, Invitation.objects.get().digest).status_code == 404


@pytest.mark.parametrize(
    ("name", "password", "field"),
    [
        ("河上小鉄", "megane-2002", "username"),
        ("<b>", "megane-2002", "username"),
        ("すけぞー", "password", "password2"),
    ],
)
def test_a_refused_form_keeps_the_name_and_the_link(client, member, name, password, field):
    token = accounts.invite_colleague(member)
    form = join(client, token, name, password).context["form"]
    assert list(form.errors) == [field]
    assert form["username"].value() == name
    assert accounts.find_invitation(token)


def test_a_name_taken_at_the_last_moment_keeps_the_link(member):
    token = accounts.invite_colleague(member)
    with pytest.raises(accounts.NameTaken):
        accounts.accept_invitation(accounts.find_invitation(token), User(username=member.username))
    assert accounts.find_invitation(token)


def test_after_many_wrong_tokens_even_a_right_one_must_wait(client, member):
    assert {join(client, f"guess-{n}").status_code for n in range(TOKENS.limit)} == {404}
    assert join(client, accounts.invite_colleague(member)).status_code == 429


def race(tokens):
    """How many get an account when all have found their invitation before any accepts."""
    found = Barrier(len(tokens), timeout=60)

    def accept(number, token):
        try:
            invitation = accounts.find_invitation(token)
            found.wait()
            accounts.accept_invitation(invitation, User(username=f"racer{number}"))
        except accounts.InvitationGone:
            pass
        finally:
            connection.close()

    with ThreadPoolExecutor(len(tokens)) as pool:
        list(pool.map(accept, range(len(tokens)), tokens))
    return User.objects.filter(username__startswith="racer").count()


@pytest.mark.django_db(transaction=True)
def test_one_invitation_makes_one_account_under_a_race(member):
    assert race([accounts.invite_colleague(member)] * 6) == 1


@pytest.mark.django_db(transaction=True)
def test_the_links_of_several_starts_make_one_first_organiser_under_a_race():
    assert race([accounts.invite_first_organiser() for _ in range(6)]) == 1
