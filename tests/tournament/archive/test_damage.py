"""Whatever the file, an import ends in an event whose pages open, or in a sentence and nothing written."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scoring.models import Sheet
from tournament.archive import limits
from tournament.archive.export import export_event
from tournament.archive.importing import import_event
from tournament.archive.reading import read_archive
from tournament.models import Tournament
from tournament.publishing.site import Site
from tournament.services.events import delete_event
from tournament.services.writing import Refused

pytestmark = pytest.mark.django_db

SOUND = (Path(__file__).parent / "frozen/1-troubled.json").read_bytes()
seeded = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))


def changed(path, value):
    archive = inner = json.loads(SOUND)
    *steps, last = path
    for step in steps:
        inner = inner[step]
    inner[last] = value
    return json.dumps(archive).encode()


def refusal(content):
    with pytest.raises(Refused) as raised:
        import_event(content)
    assert not (Tournament.objects.exists())
    assert not (Sheet.objects.exists())
    return str(raised.value)


def paths_in(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [found for step, each in inner for found in [(*path, step), *paths_in(each, (*path, step))]]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not an event's archive"),
        (b"name,score\n", "not an event's archive"),
        (b"[" * 100_000, "not an event's archive"),
        (SOUND[:2000], "cut short"),
        (SOUND.decode().encode("cp932", "replace"), "is not UTF-8"),
        (b"[" + b"0," * limits.MOST_VALUES, "too large"),
        (changed(["event", "rules"], {f'{n}"': 0 for n in range(limits.MOST_KEYS)}), "20000 different keys"),
        (b'"' + b'\\"' * 500_000, "not an event's archive"),
        (changed(["version"], 99), "newer release"),
        (changed(["players", 1, "name"], "x" * 61), "players 2, name"),
        (changed(["players", 1, "name"], "a\0"), "players 2, name"),
        (changed(["players", 1, "name"], "<b>"), "same name or number"),
        (changed(["players", 0, "password"], "x"), "'password' does not belong"),
        (changed(["event", "time_zone"], "Mars/Olympus"), "event, time_zone"),
        (changed(["event", "rules"], {"dealer_turns": 0}), "dealer_turns"),
        (changed(["event", "equipment"], json.loads("[" * 20 + "]" * 20)), "nested more than 12"),
        (changed(["event", "description"], "x" * 2001), "at most 2000 characters"),
        (changed(["history", 0, "details"], {"name": "x" * limits.LONGEST_DOCUMENT}), "longer than 250000"),
        (changed(["entries", 0, "data"], {"x": [0] * limits.LONGEST_DOCUMENT}), "longer than 250000"),
        (changed(["seats", 0, "player"], 99), "seats 1, player”. It must be a whole number from 1 to 7"),
        (changed(["seats", 0, "source_match"], 1), "seats 1, source_match"),
        (changed(["sheets", 0, "scores"], [99, 0]), "sheets 1, scores"),
        (changed(["sheets", 0, "rules"], {}), "sheets 1, rules"),
        (changed(["entries"], []), "sheets 1, is_begun"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_refusal_names_the_fault(content, words):
    assert words in refusal(content)


def test_rows_are_counted_over_all_tables():
    absences = [{"player": 1, "until": None}] * limits.MOST_ROWS
    assert "200000 rows" in refusal(changed(["absences"], absences))


def test_a_page_that_would_fail_stops_the_import(monkeypatch):
    monkeypatch.setattr("tournament.display.sheets.describe", lambda *arguments: 1 / 0)
    assert "cannot be shown (ZeroDivisionError" in refusal(SOUND)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_archive_saved_again_by_notepad_or_powershell_is_the_same(encoding):
    resaved = SOUND.decode().replace("\n", "\r\n").encode(encoding)
    assert export_event(import_event(resaved)) == export_event(import_event(SOUND, may_replace=bool))


@settings(seeded, max_examples=60)
@given(st.binary(max_size=40), st.integers(0, len(SOUND)), st.integers(0, 40), st.booleans())
def test_arbitrary_bytes_are_read_or_refused(junk, start, length, alone):
    with suppress(Refused):
        rows = read_archive(junk if alone else SOUND[:start] + junk + SOUND[start + length :])
        assert len(rows["event"]) == 1


ODD_VALUES = [None, True, -1, 0, 1, 2, 3, 29_999, 2**63, 1.5, "", "x", "%(x", "\ud800", [], [[]], [1], {}, {"x": []}]


@settings(seeded, max_examples=20)
@given(st.sampled_from(paths_in(json.loads(SOUND))), st.sampled_from(ODD_VALUES))
def test_with_any_value_changed_it_is_refused_or_every_page_opens(path, value):
    try:
        event = import_event(changed(path, value))
    except Refused:
        assert not Sheet.objects.exists()
    else:
        assert "rules.html" in dict(Site(event, "en").files())
        delete_event(event)
