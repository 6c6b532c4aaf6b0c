"""Opening the database, for the commands that need it."""

import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from tournament.hosting.backups import Reason, back_up, stored_backups, unknown_migrations
from tournament.hosting.damage import damage_in, is_blank, log_of
from tournament.hosting.data import InUse
from tournament.management.files import UNUSABLE_INPUT
from tournament.models import Tournament


def refusal(japanese: str, english: str, cause: object = "") -> CommandError:
    """In both languages, because a terminal does not say who is reading it."""
    return CommandError(f"{japanese}\n{english}\n{cause}".strip(), returncode=UNUSABLE_INPUT)


@contextmanager
def plain_refusals() -> Iterator[None]:
    """Turn trouble with the data folder or the database into a sentence."""
    try:
        yield
    except InUse:
        raise refusal(
            "データベースは使用中です。serve を止めるか、restore が終わるのを待ってから、やり直してください。",
            "The database is in use. Stop serve, or wait for restore to finish, and try again.",
        ) from None
    except OSError as error:
        raise refusal(
            "データの保存先に書き込めません。MOEMOE_DATA で別のフォルダーを指定してください。",
            "Cannot write to the data folder. Name another in MOEMOE_DATA.",
            error,
        ) from error
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise refusal("データベースを使えません。", "Cannot use the database.", error) from error


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def only_sqlite_file() -> Path:
    if database := sqlite_file():
        return database
    raise refusal(
        "このコマンドは SQLite 専用です。PostgreSQL では pg_dump と pg_restore を使ってください。",
        "This command is for SQLite. With PostgreSQL, use pg_dump and pg_restore.",
    )


def bring_up_to_date() -> None:
    """Refuse a damaged database, and migrate a sound one."""
    if database := sqlite_file():
        refuse_if_damaged(database)
    _migrate()


def refuse_if_damaged(database: Path) -> None:
    """A blank database is a new install, unless backups or a log show that there was one before."""
    backups, log = stored_backups(database.parent), log_of(database)
    if is_blank(database) and not backups and not (log.exists() and log.stat().st_size):
        return
    if damage := damage_in(database):
        japanese, english, command = _way_back(database.parent, backups)
        raise refusal(
            f"データベース {database} が壊れているか、なくなっています。何も変更していません。\n{japanese}",
            f"The database {database} is damaged or missing. Nothing was changed. ({damage})\n{english}",
            command,
        )


def _way_back(folder: Path, backups: list[Path]) -> tuple[str, str, str]:
    """Advice in Japanese and in English, and the command that follows it."""
    japanese = f"空の状態から始めるには、フォルダー {folder} の名前を変えてください。"
    english = f"To start afresh, rename the folder {folder}."
    backup = next((file for file in backups if not damage_in(file)), None)
    if backup is None:
        return (
            f"使えるバックアップがありません。別の場所に控えがあれば restore で戻せます。{japanese}",
            f"There is no sound backup here. If you kept one elsewhere, give it to restore. {english}",
            "",
        )
    made = f"{datetime.fromtimestamp(backup.stat().st_mtime, UTC):%Y-%m-%d %H:%M} UTC"
    program = f"{_quoted(sys.executable)} {_quoted(sys.argv[0])}" if sys.argv[0].endswith(".py") else "moemoe"
    return (
        f"下のコマンドで、壊れていない最新のバックアップ（{made}）に戻せます。"
        f"それより後の結果は入力し直してください。{japanese}",
        f"The command below restores the newest sound backup, from {made}. Enter later results again. {english}",
        f"\n    {program} restore {_quoted(str(backup))}",
    )


def _quoted(path: str) -> str:
    return f'"{path}"' if " " in path else path


def refuse_to_overwrite_database(file: str) -> None:
    database = sqlite_file()
    if database and Path(file).resolve() in (database.with_name(database.name + end) for end in ("", "-wal", "-shm")):
        raise refusal(f"{file} はデータベース本体です。", f"{file} is the database itself. Name another file.")


def _migrate() -> None:
    """After a backup, if there is anything to lose."""
    _check_postgresql()
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    refuse_if_newer(applied, executor.loader)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if applied and (database := sqlite_file()):
            back_up(database, Reason.UPGRADE)
        call_command("migrate", interactive=False, verbosity=0)


def refuse_if_newer(applied: Iterable[tuple[str, str]], loader: MigrationLoader) -> None:
    if unknown := unknown_migrations(applied, loader):
        raise refusal(
            "このデータベースは新しい版の MoeMoe Cup のものです。MoeMoe Cup を更新してください。何も変更していません。",
            "This database is from a newer release of MoeMoe Cup. Upgrade MoeMoe Cup to open it. Nothing was changed.",
            ", ".join(f"{app}.{name}" for app, name in unknown),
        )


def event_at(slug: str) -> Tournament:
    with plain_refusals():
        # Damage elsewhere in the file is no reason not to rescue an event that can still be read.
        if (database := sqlite_file()) and is_blank(database):
            refuse_if_damaged(database)
        _migrate()
        if event := Tournament.objects.filter(slug=slug).first():
            return event
        slugs = ", ".join(Tournament.objects.values_list("slug", flat=True)[:20])
    raise refusal(
        f"アドレスが「{slug}」の大会はありません。",
        f"There is no event with the address “{slug}”.",
        slugs and f"ある大会 / There are: {slugs}",
    )


def disconnect() -> None:
    """Forked workers must not share this process's connections."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]


def _check_postgresql() -> None:
    """Connect once without the pool, which would retry for a while and then hide the cause."""
    if connection.vendor == "postgresql":
        with connection.wrap_database_errors:
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
