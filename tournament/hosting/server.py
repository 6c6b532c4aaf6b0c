"""Runs the site on granian, and sees that its workers end when it does."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from functools import partial
from multiprocessing.process import BaseProcess
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import MPServer

from tournament.hosting.address import Address
from tournament.hosting.environment import THREADS
from tournament.hosting.network import is_listening


class Server(MPServer):
    def __init__(self, address: Address, workers: int, on_ready: Callable[[], None]) -> None:
        super().__init__(
            "tournament.wsgi:application",
            address=address.host,
            port=address.port,
            interface=Interfaces.WSGI,
            http=HTTPModes.http1,
            websockets=False,
            workers=workers,
            blocking_threads=THREADS,
            # This counts open connections, and every idle spectator keeps one.
            backpressure=2048,
            backlog=2048,
            workers_kill_timeout=5,
            log_level=LogLevels.error,
        )
        self.address = address
        self.on_ready = on_ready
        self.under_nohup = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN

    def run(self) -> None:
        self.serve(target_loader=partial(load_site, self.address), wrap_loader=False)

    def startup(self, spawn_target: Any, target_loader: Any) -> None:
        """Report ready only once a link would open: on Linux the port is not open until a worker has loaded."""
        super().startup(spawn_target, target_loader)  # type: ignore[no-untyped-call]
        while not self.main_loop_interrupt.wait(0.02):
            if is_listening(self.address.host, self.address.port):
                self.on_ready()
                return

    def signal_handler_reload(self, *args: Any, **kwargs: Any) -> None:
        """Stop when the terminal is closed. granian would take SIGHUP for a reload, and hold the port unseen."""
        if not self.under_nohup:
            self.signal_handler_interrupt()  # type: ignore[no-untyped-call]


def load_site(address: Address) -> WSGIHandler:
    """Runs in each worker. On Windows and macOS that is a new interpreter, which knows only what it is handed."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *address.allowed_hosts]
    settings.LAN_URL = next(iter(address.lan_urls), "")

    from tournament.wsgi import application

    # A save gives way at every query, and by default would wait 5 ms each time behind a thread that is rendering.
    # Any shorter, and the switching itself slows both.
    sys.setswitchinterval(0.001)
    # A full collection stops every thread. Ranking a large event would otherwise set off several.
    gc.freeze()
    gc.set_threshold(20_000)
    return application


def _exit_after(parent: BaseProcess) -> None:
    """granian's workers would outlive a killed parent and keep its port."""
    parent.join()
    os._exit(1)
