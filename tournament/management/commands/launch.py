import errno
import os
import secrets
import subprocess
import sys
import time
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from tournament.hosting import launching
from tournament.hosting.backups import stored_backups
from tournament.hosting.banner import launched_banner
from tournament.hosting.damage import damage_in
from tournament.hosting.launching import Laptop, Order
from tournament.hosting.network import check_port, is_listening
from tournament.management.commands.serve import port_number
from tournament.management.database import plain_refusals, refusal, sqlite_file

_PORTS_TRIED = 50
# Upgrading a large database on a slow disk.
_LONGEST_START = 180


class Command(BaseCommand):
    help = "Starts the site and opens it in a browser, where the rest is done. If it is running, only opens it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=port_number, help="the first port to try (default: the last one used)")
        parser.add_argument("--no-browser", action="store_true", help="only print the address")

    def handle(self, *args: Any, port: int | None, no_browser: bool, **options: Any) -> None:
        self.opens_browser = not no_browser
        with plain_refusals(), launching.sole_launcher() as is_alone, suppress(KeyboardInterrupt):
            if not is_alone:
                self._join_the_running_one()
                return
            Laptop.update(key="", port=port or Laptop.read().port)
            self._say("起動しています… / Starting…")
            self._offer_a_backup_if_damaged()
            self._supervise(secrets.token_urlsafe(32))

    def _supervise(self, key: str) -> None:
        while True:
            launching.clear_order()
            status = self._serve(key)
            order = launching.standing_order()
            if order is Order.RESTORE:
                _restore(chosen := launching.file("chosen.sqlite3"))
                chosen.unlink(missing_ok=True)
            elif order is not Order.RESTART:
                break
        if status and order is None:
            raise CommandError("起動できませんでした / It could not run.", returncode=max(status, 1))
        self._say("終了しました / Stopped.")

    def _serve(self, key: str) -> int:
        laptop = Laptop.read()
        host = "0.0.0.0" if laptop.lets_phones_in else "127.0.0.1"
        port = _free_port(host, laptop.port)
        command = _moemoe("serve", "--host", host, "--port", str(port), "--prefer", laptop.address)
        with subprocess.Popen(command, env=os.environ | {"MOEMOE_LAUNCH_KEY": key}, stdin=subprocess.DEVNULL) as server:
            try:
                while server.poll() is None and not is_listening(host, port):
                    time.sleep(0.1)
                # After a restart at the same address, the page that asked for it finds its own way back.
                if server.poll() is None and (laptop.key, laptop.port) != (key, port):
                    self._open(Laptop.update(key=key, port=port))
                while server.poll() is None:
                    time.sleep(0.1)
            except KeyboardInterrupt:
                launching.give(Order.STOP)
            return server.wait()

    def _join_the_running_one(self) -> None:
        deadline = time.monotonic() + _LONGEST_START
        while not ((laptop := Laptop.read()).key and is_listening("127.0.0.1", laptop.port)):
            if time.monotonic() > deadline:
                raise refusal(
                    "起動中の MoeMoe Cup が応答しません。その窓を閉じてから、もう一度開いてください。",
                    "MoeMoe Cup is running but does not answer. Close its window, and start it again.",
                )
            time.sleep(0.2)
        self._open(laptop)

    def _open(self, laptop: Laptop) -> None:
        entrance = f"http://127.0.0.1:{laptop.port}/laptop/enter/?key={laptop.key}"
        self._say(launched_banner(entrance))
        if self.opens_browser:
            webbrowser.open(entrance)

    def _offer_a_backup_if_damaged(self) -> None:
        """The site cannot run on a damaged database, so its own page cannot ask."""
        backups, database = stored_backups(settings.DATA_FOLDER), sqlite_file()
        if not (backups and database and damage_in(database)):
            return
        if backup := next((each for each in backups if not damage_in(each)), None):
            made = f"{datetime.fromtimestamp(backup.stat().st_mtime).astimezone():%Y-%m-%d %H:%M}"
            self._say(
                f"データが壊れています。Enter キーを押すと {made} のバックアップに戻します。壊れたデータも残します。\n"
                f"The data is damaged. Press Enter to go back to the backup from {made}. The damaged file is kept."
            )
            if sys.stdin.readline():
                _restore(backup)

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _moemoe(*arguments: str) -> list[str]:
    """The same interpreter and the same code, from a checkout, a wheel or the portable folder."""
    root = str(settings.PACKAGE.parent)
    program = f"import sys; sys.path.insert(0, {root!r}); from tournament.cli import main; main()"
    return [sys.executable, *(["-I"] if sys.flags.isolated else []), "-c", program, *arguments]


def _restore(backup: Path) -> None:
    done = subprocess.run(_moemoe("restore", str(backup)), capture_output=True, encoding="utf-8", errors="replace")
    Laptop.update(restored_at=time.time(), failure=done.stderr.strip()[-500:] if done.returncode else "")


def _free_port(host: str, first: int) -> int:
    for port in range(first, min(first + _PORTS_TRIED, 65536)):
        try:
            check_port(host, port)
        except OSError as error:
            # Windows keeps some ports for itself, and says that access is denied.
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
        else:
            return port
    raise refusal(f"{first} 番以降に空いているポートがありません。", f"No port from {first} on is free.")
