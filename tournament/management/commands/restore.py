import shutil
import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.db.migrations.loader import MigrationLoader

from tournament.hosting.backups import contents_of, draft_of, set_aside
from tournament.hosting.damage import log_of
from tournament.hosting.data import using
from tournament.management.database import only_sqlite_file, plain_refusals, refusal, refuse_if_newer
from tournament.management.files import open_input
from tournament.models import LiveMatch


class Command(BaseCommand):
    help = "Replaces the whole SQLite database with a backup, keeping a copy of what it replaces. Stop serve first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="made by backup, or from the data folder's backups; - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        database = only_sqlite_file()
        if file != "-" and (log := Path(f"{file}-wal")).is_file() and log.stat().st_size:
            raise refusal(
                f"最新の記録が {log} に残っています。元のフォルダーで backup を実行し、そのファイルを使ってください。",
                f"The latest results are still in {log}. Run backup on that data folder, and restore its file.",
            )
        with (
            open_input(file) as backup,
            plain_refusals(),
            using(database.parent, alone=True),
            draft_of(database) as draft,
        ):
            with draft.open("wb") as copy:
                shutil.copyfileobj(backup, copy)
            _check(draft, file)
            _drop_live_deals(draft)
            replaced = set_aside(database) if database.exists() or log_of(database).exists() else None
        self.stdout.write("復元しました / Restored.")
        if replaced and replaced.exists():
            self.stdout.write(f"復元前のデータベース / The database from before: {replaced}")


def _drop_live_deals(backup: Path) -> None:
    """Since the backup, its unfinished hands have been played on or shown in full. They are dealt again."""
    table = LiveMatch._meta.db_table
    with closing(sqlite3.connect(backup)) as opened, opened:
        if opened.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone():
            opened.execute(f"DELETE FROM {table}")


def _check(backup: Path, name: str) -> None:
    try:
        applied = contents_of(backup).migrations
    except sqlite3.DatabaseError as error:
        raise refusal(
            f"{name} は MoeMoe Cup のバックアップではないか、壊れています。何も変更していません。",
            f"{name} is not a MoeMoe Cup backup, or is damaged. Nothing was changed.",
            error,
        ) from None
    refuse_if_newer(applied, MigrationLoader(None))
