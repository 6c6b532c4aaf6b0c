import shutil
import sqlite3
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from tournament.hosting.backups import copy_database
from tournament.management.database import (
    only_sqlite_file,
    plain_refusals,
    refusal,
    refuse_if_damaged,
    refuse_to_overwrite_database,
)


class Command(BaseCommand):
    help = "Copies the whole SQLite database into one file. It is safe while the site is running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the file to write or replace; - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        database = only_sqlite_file()
        if not database.is_file():
            raise refusal(f"データベース {database} がありません。", f"There is no database at {database}.")
        refuse_to_overwrite_database(file)
        with plain_refusals():
            refuse_if_damaged(database)
        try:
            if file == "-":
                _print(database)
            else:
                copy_database(database, Path(file))
        except (OSError, sqlite3.Error) as error:
            raise refusal(f"{file} にバックアップできません。", f"Cannot back up to {file}.", error) from None


def _print(database: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        copy_database(database, copy := Path(folder) / "copy")
        with copy.open("rb") as file:
            shutil.copyfileobj(file, sys.stdout.buffer)
