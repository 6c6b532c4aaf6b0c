"""The real settings, pointed away from the user's data."""

import atexit
import hashlib
import os
import shutil
import tempfile

# Through the environment, so that the commands which tests start are kept away too.
_folder = tempfile.mkdtemp(prefix="moemoe-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["MOEMOE_DATA"] = _folder
os.environ.pop("MOEMOE_URL", None)
os.environ.pop("MOEMOE_SECRET_KEY", None)

from tournament.settings import *  # noqa: E402, F403
from tournament.settings import DATA_FOLDER, DATABASES, PACKAGE  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

_database = DATABASES["default"]
if "pool" in _database["OPTIONS"]:
    # Runs from several checkouts, or several from one, can share a server.
    _checkout = hashlib.sha256(bytes(PACKAGE)).hexdigest()[:8]
    _database["TEST"] = {"NAME": f"test_moemoe_{_checkout}_{os.getpid()}"}
    # Tests of races use more threads than the server does.
    _database["OPTIONS"]["pool"] |= {"max_size": 40, "timeout": 10}
    # No test here cuts the power.
    _database["OPTIONS"]["options"] = "-c synchronous_commit=off"
else:
    # A file, so that threads and the live server lock as they do in production.
    _database["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}
