import pytest
from django.core.management import CommandError, call_command

from tests.events import ORGANISER, make_event, play
from tournament.services import events

pytestmark = pytest.mark.django_db


def refusal(*arguments):
    with pytest.raises(CommandError) as raised:
        call_command("publish", *arguments)
    assert raised.value.returncode == 2
    return str(raised.value)


def test_an_unknown_event_is_refused_with_those_that_exist(tmp_path):
    make_event(2)
    assert "There are: cup" in refusal("cpu", tmp_path)


def test_a_circles_own_front_page_is_not_overwritten(tmp_path):
    make_event(2)
    (tmp_path / "index.html").write_text("mine")
    assert "will not overwrite" in refusal("cup", tmp_path)
    assert "Cannot write" in refusal("cup", tmp_path / "index.html")
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.django_db(transaction=True)
def test_watching_follows_results_until_the_event_is_deleted(tmp_path, monkeypatch):
    event = make_event(["A", "B"])
    seen = []
    steps = iter([lambda: None, lambda: play(event, A=43, B=3), lambda: events.delete_event(event)])

    def meanwhile(seconds):
        seen.append("43-3" in (tmp_path / "index.html").read_text(encoding="utf-8").replace("–", "-"))
        next(steps)()

    monkeypatch.setattr("tournament.management.commands.publish.time.sleep", meanwhile)
    assert "has been deleted" in refusal("cup", tmp_path, "--watch")
    assert seen == [False, False, True]


@pytest.mark.django_db(transaction=True)
def test_watching_publishes_nothing_while_a_public_event_is_turned_into_a_draft(tmp_path, monkeypatch, capsys):
    event, seen = make_event(["A", "B"]), []
    steps = iter(
        [
            lambda: events.update_event(event, ORGANISER, is_public=False),
            lambda: events.update_event(event, ORGANISER, description="A surprise"),
            lambda: events.update_event(event, ORGANISER, is_public=True),
            lambda: events.delete_event(event),
        ]
    )

    def meanwhile(seconds):
        seen.append("A surprise" in (tmp_path / "index.html").read_text(encoding="utf-8"))
        next(steps)()

    monkeypatch.setattr("tournament.management.commands.publish.time.sleep", meanwhile)
    with pytest.raises(CommandError, match="has been deleted"):
        call_command("publish", "cup", tmp_path, "--watch")
    assert seen == [False, False, False, True]
    assert capsys.readouterr().err.count("until it is public again") == 1
