"""Runs the site on granian, and sees that its workers end when it does."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from multiprocessing.process import BaseProcess
from typing import Any

from django.conf import settings
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server import MPServer

from tournament.hosting.address import Address
from tournament.hosting.gateway import QUIET_SECONDS, Gateway
from tournament.hosting.launching import should_stop
from tournament.hosting.network import is_listening

# For each worker. Every idle spectator keeps one open.
_CONNECTIONS = 2048


class _Wakeful(threading.Event):
    """On Windows before Python 3.14, Ctrl-C cannot end a wait that has no timeout."""

    def __init__(self, on_waking: Callable[[], None]) -> None:
        super().__init__()
        self._on_waking = on_waking

    def wait(self, timeout: float | None = None) -> bool:
        while timeout is None and not super().wait(0.25):
            self._on_waking()
        return super().wait(timeout or 0)


class Server(MPServer):
    def __init__(self, address: Address, workers: int, on_ready: Callable[[], None]) -> None:
        super().__init__(
            "tournament.wsgi:application",
            address=address.host,
            port=address.port,
            interface=Interfaces.RSGI,
            http=HTTPModes.http1,
            http1_settings=HTTP1Settings(header_read_timeout=QUIET_SECONDS * 1000),
            websockets=False,
            workers=workers,
            backpressure=_CONNECTIONS,
            backlog=_CONNECTIONS,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.error,
        )
        self.main_loop_interrupt = _Wakeful(self._obey_launcher)
        self.address = address
        self.on_ready = on_ready
        self.under_nohup = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN

    def run(self) -> None:
        _allow_open_files(2 * _CONNECTIONS)
        self.serve(target_loader=partial(load_site, self.address), wrap_loader=False)

    def startup(self, spawn_target: Any, target_loader: Any) -> None:
        """Report ready only once a link would open: on Linux the port is not open until a worker has loaded."""
        super().startup(spawn_target, target_loader)  # type: ignore[no-untyped-call]
        while not self.main_loop_interrupt.wait(0.02):
            if is_listening(self.address.host, self.address.port):
                self.on_ready()
                return

    def _obey_launcher(self) -> None:
        if settings.LAUNCH_KEY and should_stop():
            self.signal_handler_interrupt()  # type: ignore[no-untyped-call]

    def signal_handler_reload(self, *args: Any, **kwargs: Any) -> None:
        """Stop when the terminal is closed. granian would take SIGHUP for a reload, and hold the port unseen."""
        if not self.under_nohup:
            self.signal_handler_interrupt()  # type: ignore[no-untyped-call]


def load_site(address: Address) -> Gateway:
    """Runs in each worker. On Windows and macOS that is a new interpreter, which knows only what it is handed."""
    end_with_parent()
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *address.allowed_hosts]
    settings.LAN_URL = next(iter(address.lan_urls), "")
    settings.LOCAL_URL = address.local_url

    from tournament.middleware import LARGEST_UPLOAD
    from tournament.wsgi import rechecker, site

    # Or the first visitor would wait for every view to be imported.
    import_module(settings.ROOT_URLCONF)
    # The code is never garbage, and walking it every ten seconds is a pause that live tables feel.
    gc.freeze()
    # Only now that Django is set up can the models be imported.
    import_module("tournament.play.services.sweeping").start()
    return Gateway(site, recall=lambda each: rechecker.recall(each) or site.recall(each), largest=LARGEST_UPLOAD)


def _allow_open_files(count: int) -> None:
    """Each connection is an open file. macOS starts a program with room for 256, and Linux often for 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if most == resource.RLIM_INFINITY else min(count, most)
        if allowed != resource.RLIM_INFINITY and allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(parent: BaseProcess) -> None:
    """granian's workers would outlive a killed parent and keep its port."""
    parent.join()
    os._exit(1)
