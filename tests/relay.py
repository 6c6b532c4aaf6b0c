"""A TCP relay on loopback, which takes a database away from one server and leaves it to everybody else."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, host, port):
        self.target = host, port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.sockets = []
        self.is_stopped = False
        self.flowing = threading.Event()
        self.flowing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def stop(self):
        """As when the database shuts down: every connection ends, and so does each new one."""
        self.is_stopped = True
        while self.sockets:
            _end(self.sockets.pop())

    def freeze(self):
        """As when its machine hangs: connections stay open, and nothing comes back."""
        self.flowing.clear()

    def resume(self):
        self.is_stopped = False
        self.flowing.set()

    def close(self):
        _end(self.listener)
        self.stop()
        self.flowing.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                if self.is_stopped:
                    near.close()
                    continue
                far = socket.create_connection(self.target)
                self.sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(2**16):
                self.flowing.wait()
                sink.sendall(data)
        _end(sink)


def _end(connection):
    with connection, suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
