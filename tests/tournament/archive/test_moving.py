"""Through the pages and the commands."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from tests.events import champion, make_event, play
from tournament.archive.export import export_event
from tournament.models import Tournament
from tournament.models.series import Series

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def backups(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    return tmp_path / "backups"


@pytest.fixture
def event(owner):
    return make_event(["A", "B"], owner=owner)


def upload(client, content, **fields):
    return client.post(
        reverse("publishing:import_event"), {"archive": SimpleUploadedFile("cup.json", content), **fields}
    )


def test_a_downloaded_archive_opens_as_a_copy(event, desk, owner):
    play(event, A=5, B=4)
    content = desk.get(reverse("publishing:export_event", args=["cup"])).content
    assert "already has the address" in upload(desk, content).text
    assert upload(desk, content, slug="again").url == reverse("organiser:desk", args=["again"])
    assert champion(owner.tournaments.get(slug="again")) == "A"


def test_replacing_backs_up_and_keeps_the_events_series(event, desk, backups):
    earlier = export_event(event)
    play(event, A=5, B=4)
    later = export_event(event)
    Series.objects.create(slug="all").events.add(event)
    upload(desk, earlier, replace="on")
    assert export_event(Series.objects.get().events.get()) == earlier
    assert [file.read_bytes() for file in backups.iterdir()] == [later]


def test_without_a_backup_nothing_is_replaced(event, desk, backups):
    backups.touch()
    assert "could not be backed up" in upload(desk, export_event(event), replace="on").text
    assert Tournament.objects.get().uuid == event.uuid


def test_somebody_elses_event_can_be_neither_exported_nor_replaced(desk, client):
    event = make_event(2)
    assert desk.get(reverse("publishing:export_event", args=["cup"])).status_code == 404
    assert "already has the address" in upload(desk, export_event(event), replace="on").text
    assert upload(client, export_event(event), slug="again").url.startswith(reverse("sign_in"))
    assert Tournament.objects.get().uuid == event.uuid


def test_the_commands_copy_and_replace_only_when_told_to(event, owner, tmp_path):
    def run(*arguments):
        call_command(*arguments, stdout=io.StringIO(), stderr=io.StringIO())

    file = str(tmp_path / "cup.json")
    run("export_event", "cup", file)
    for arguments, words in [([], "--replace"), (["--slug", "a b"], "An address can"), (["--owner", "a b"], "--owner")]:
        with pytest.raises(CommandError, match=words) as raised:
            run("import_event", file, *arguments)
        assert raised.value.returncode == 2
    run("import_event", file, "--slug", "mine")
    run("import_event", file, "--slug", "hers", "--owner", "かいと")
    run("import_event", file, "--slug", "hers", "--replace")
    assert set(Tournament.objects.values_list("slug", "organisers__username")) == {
        ("cup", "owner"),
        ("mine", "owner"),
        ("hers", "かいと"),
    }
