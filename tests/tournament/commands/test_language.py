import ctypes
import io
import json
import os
import plistlib
import subprocess
import sys
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from tests.tournament.commands.test_standings import MANAGE
from tournament.management.language import system_language

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
PLAN = ["plan", "--players", "4", "--minutes", "10", "--dealer-turns", "2"]


@pytest.fixture
def system(monkeypatch):
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
    return monkeypatch


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "ja:en"}, "ja"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
    ],
)
def test_the_environment_gives_the_language(system, variables, language):
    for name, value in variables.items():
        system.setenv(name, value)
    assert system_language() == language


@pytest.mark.parametrize(("identifier", "language"), [(0x0411, "ja"), (0x0409, "en")])
def test_windows_gives_its_display_language(system, identifier, language):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: identifier)
    system.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    system.setattr(sys, "platform", "win32")
    assert system_language() == language


def test_macos_gives_its_preferred_language(system, tmp_path):
    system.setenv("HOME", str(tmp_path))
    system.setattr(sys, "platform", "darwin")
    assert system_language() == "en"
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    (folder / ".GlobalPreferences.plist").write_bytes(plistlib.dumps({"AppleLanguages": ["ja-JP", "en"]}))
    assert system_language() == "ja"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "variables", "status", "sentence"),
    [
        (["standings", "-"], {}, 2, "ファイルが空です"),
        (["standings"], {}, 2, "次の引数が必要です: FILE"),
        (["standing"], {}, 1, "「standing」というコマンドはありません"),
        (["serve"], {"MOEMOE_URL": "cup"}, 2, "MOEMOE_URL は"),
    ],
)
def test_a_failure_on_a_japanese_system_is_in_japanese(system, tmp_path, arguments, variables, status, sentence):
    environment = {**os.environ, "LANG": "ja_JP.UTF-8", "MOEMOE_DATA": str(tmp_path), **variables}
    command = [sys.executable, MANAGE, *arguments]
    run = subprocess.run(command, input="", capture_output=True, encoding="utf-8", env=environment)
    assert (run.returncode, sentence in run.stderr) == (status, True)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["ratings", "missing.csv"], "missing.csv を読めません"),
        (["standings", "-", "--points=3/1"], "勝ち/引き分け/負け"),
        ([*PLAN, "--groups", "3"], "6人以上"),
        (["api_token", "a b"], "名前に使えません"),
        (["changepassword", "nobody"], "「nobody」というアカウントはありません"),
    ],
)
def test_each_command_fails_in_the_active_language(arguments, sentence):
    with translation.override("ja"), pytest.raises(CommandError, match=sentence):
        call_command(*arguments)


def test_output_for_programs_stays_in_english(tmp_path):
    (file := tmp_path / "records.jsonl").write_text("[]")
    output, errors, plan = io.StringIO(), io.StringIO(), io.StringIO()
    with translation.override("ja"):
        call_command(*PLAN, "--groups", "1", "--format", "json", stdout=plan)
        with pytest.raises(CommandError, match="1件") as caught:
            call_command("validate", str(file), stdout=output, stderr=errors)
    assert json.loads(output.getvalue()) == {"valid": False, "error": "A record must be a JSON object."}
    assert (caught.value.returncode, errors.getvalue()[:3]) == (1, "1行目")
    assert json.loads(plan.getvalue())["fixes"][0]["change"].startswith("Turns each as dealer")
