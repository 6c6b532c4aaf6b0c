from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from tournament.hosting.data import make_folder


class DatabaseWrapper(base.DatabaseWrapper):
    """Django's SQLite backend, making its folder on connecting, so that commands with no database write nothing."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        make_folder(Path(conn_params["database"]).parent)
        return super().get_new_connection(conn_params)
