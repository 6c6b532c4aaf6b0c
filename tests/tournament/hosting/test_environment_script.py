"""scripts/setup in a checkout of its own, with no package index to reach."""

import os
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.serving import ROOT


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="A shell script.")
def test_requirements_are_installed_once_and_again_when_they_or_python_change_until_that_works(tmp_path):
    checkout = tmp_path / "my checkout"
    shutil.copytree(ROOT / "scripts", checkout / "scripts")

    def set_up(requirements):
        (checkout / "requirements.lock").write_text(requirements)
        env = os.environ | {"PIP_NO_INDEX": "1"}
        result = subprocess.run([checkout / "scripts/setup"], env=env, capture_output=True, encoding="utf-8")
        return result.returncode, "Installing" in result.stderr

    assert set_up("pip") == (0, True)
    assert set_up("pip") == (0, False)
    (checkout / ".venv/installed.json").write_text('{"python": "3.0", "requirements": "pip"}')
    assert set_up("pip") == (0, True)
    assert set_up("./missing.whl") == (1, True)
    assert set_up("./missing.whl") == (1, True)


def test_python_for_windows_on_arm_is_told_which_python_to_take(monkeypatch):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-arm64")
    with pytest.raises(SystemExit, match=re.escape("Windows installer (64-bit)")):
        runpy.run_path(ROOT / "scripts/environment.py")["main"]([])


def test_the_lock_meets_every_requirement_and_has_hashes_for_all_that_it_lists():
    lock = (ROOT / "requirements.lock").read_text()
    pins = re.findall(r"^([\w.-]+)==(\S+).*\\\n +--hash=sha256:", lock, re.MULTILINE)
    assert len(pins) == len(re.findall(r"^\w", lock, re.MULTILINE))
    for wanted in map(Requirement, (ROOT / "requirements.txt").read_text().splitlines()):
        versions = [version for name, version in pins if name == canonicalize_name(wanted.name)]
        assert versions, f"{wanted} is not locked. Run scripts/lock."
        assert all(version in wanted.specifier for version in versions), wanted
