import errno
import multiprocessing
import os
import socket
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from typing import Any
from uuid import UUID

import ifaddr
from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection
from django.urls import reverse
from django.utils.translation import gettext as _

from tournament.hosting.address import Address
from tournament.hosting.backups import PlayBackups
from tournament.hosting.banner import banner
from tournament.hosting.data import using
from tournament.hosting.network import WILDCARDS, check_port, lan_addresses
from tournament.hosting.server import Server, end_with_parent
from tournament.management.database import bring_up_to_date, disconnect, plain_refusals, refusal, sqlite_file
from tournament.management.memory import share_one_heap
from tournament.models import Tournament


class Command(BaseCommand):
    help = "Brings the database up to date, then serves the site."
    # They would load every view into this process too, which only watches over its workers.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1, or all with --lan)")
        parser.add_argument("--port", type=port_number, default=8000, help="the port to listen on (default: 8000)")
        parser.add_argument("--lan", action="store_true", help="serve the venue's network, and print a QR code")
        parser.add_argument("--prefer", metavar="ADDRESS", help="of this computer's addresses, the one for QR codes")

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, **options: Any) -> None:
        share_one_heap()
        address = free_address(host or ("0.0.0.0" if lan else "127.0.0.1"), port).preferring(options.get("prefer"))
        if lan and not (address.lan_urls or settings.PUBLIC_URL):
            raise refusal(
                "スマートフォンから届くアドレスがありません。会場の Wi-Fi につなぎ、--host なしで起動してください。",
                "There is no address that phones could reach. Join the venue's Wi-Fi, and start without --host.",
            )
        with ExitStack() as until_stopped:
            with plain_refusals():
                if database := sqlite_file():
                    until_stopped.enter_context(using(database.parent))
                join_path = _apart(_prepare)
                backups = PlayBackups(database, event_stamps) if database else None
            if backups:
                until_stopped.callback(backups.stop)
            text = "" if settings.LAUNCH_KEY else banner(address, qr_code=lan, join_path=join_path)
            Server(address, worker_count(), on_ready=lambda: self.begin(text, backups)).run()

    def begin(self, text: str, backups: PlayBackups | None) -> None:
        # Not sooner, because a process with threads cannot safely fork its workers.
        if backups:
            backups.start()
        self.stdout.write(text)
        self.stdout.flush()


def port_number(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise ArgumentTypeError(_("must be a number from 1 to 65535"))
    return int(text)


def free_address(host: str, port: int) -> Address:
    try:
        # granian takes only numeric addresses.
        number = host if ":" in host else socket.gethostbyname(host)
        check_port(number, port)
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise refusal(
                f"ポート {port} は使用中です。すでに起動していないか確かめるか、--port で別の番号を指定してください。",
                f"Port {port} is in use. Is MoeMoe Cup already running? If not, choose another with --port.",
            ) from error
        raise refusal(
            f"{host} のポート {port} では起動できません。--host と --port を確かめてください。",
            f"Cannot listen on {host}, port {port}. Check --host and --port.",
            error,
        ) from error
    return Address(number, port, tuple(lan_addresses(ifaddr.get_adapters())) if number in WILDCARDS else ())


def prepare_data() -> str | None:
    """Make the key and the tables. Returns the first organiser's token, if there is no organiser yet."""
    # Not at the top, or the process that only watches over the workers would hold every service for good.
    from tournament.services.accounts import invite_first_organiser
    from tournament.services.example import offer_example

    # Read the key now, so that a bad folder stops the start rather than the first sign-in.
    str(settings.SECRET_KEY)
    try:
        bring_up_to_date()
        offer_example()
        return invite_first_organiser()
    finally:
        disconnect()


def _prepare() -> str | None:
    token = prepare_data()
    return token and reverse("join", args=[token])


def _apart(work: Callable[[], str | None]) -> str | None:
    """In a process of its own where that is cheap, because the views that it loads take 25 MB for good."""
    if sys.platform != "linux":
        return work()
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork"), end_with_parent) as pool:
        return pool.submit(work).result()


def event_stamps() -> set[UUID]:
    """Every write to an event changes these."""
    try:
        return set(Tournament.objects.values_list("stamp", flat=True))
    finally:
        disconnect()


def worker_count() -> int:
    """SQLite has one writer at a time, and granian runs only one worker on Windows."""
    return 1 if connection.vendor == "sqlite" or sys.platform == "win32" else min(os.cpu_count() or 1, 4)
