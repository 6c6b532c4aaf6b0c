import re
from pathlib import Path

import polib

import tournament
from tournament.display.history import ACTIONS

PACKAGE = Path(tournament.__file__).parent
CATALOGUE = PACKAGE / "locale/ja/LC_MESSAGES/django"


def texts(entries):
    return {(each.msgctxt, each.msgid): each.msgstr or each.msgstr_plural for each in entries}


def test_every_message_has_its_japanese():
    catalogue = polib.pofile(f"{CATALOGUE}.po")
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_the_compiled_catalogue_matches_its_source():
    assert texts(polib.mofile(f"{CATALOGUE}.mo")) == texts(polib.pofile(f"{CATALOGUE}.po").translated_entries())


def test_every_kind_of_write_has_a_line_for_the_history():
    source = "".join(file.read_text("utf-8") for file in PACKAGE.rglob("*.py"))
    actions = set(re.findall(r'\bwriting\(\s*[\w.]+,\s*\w+,\s*"(\w+)"', source))
    assert len(actions) > 20
    assert actions - set(ACTIONS) == set()
