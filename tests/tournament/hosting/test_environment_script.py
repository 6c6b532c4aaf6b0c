"""scripts/setup in a checkout of its own, with no package index to reach."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.serving import ROOT


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="A shell script.")
def test_requirements_are_installed_once_and_again_when_they_or_python_change_until_that_works(tmp_path):
    checkout = tmp_path / "my checkout"
    shutil.copytree(ROOT / "scripts", checkout / "scripts")

    def set_up(requirements):
        (checkout / "requirements.txt").write_text(requirements)
        env = os.environ | {"PIP_NO_INDEX": "1"}
        result = subprocess.run([checkout / "scripts/setup"], env=env, capture_output=True, encoding="utf-8")
        return result.returncode, "Installing" in result.stderr

    assert set_up("pip") == (0, True)
    assert set_up("pip") == (0, False)
    (checkout / ".venv/installed.json").write_text('{"python": "3.0", "requirements": "pip"}')
    assert set_up("pip") == (0, True)
    assert set_up("./missing.whl") == (1, True)
    assert set_up("./missing.whl") == (1, True)
