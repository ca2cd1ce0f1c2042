import socket
from contextlib import suppress
from threading import Lock, Thread


class Relay:
    """The network between a browser and a server, for its service worker as well as its pages."""

    def __init__(self, server):
        self.server = server  # None while the network is off.
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._open, self._lock = [], Lock()
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        Thread(target=self._accept, daemon=True).start()

    def lead_to(self, server):
        """Breaks every connection. New ones go to this server, or with None nowhere."""
        with self._lock:
            self.server = server
            _hang_up(*self._open)
            for end in self._open:
                end.close()
            self._open = []

    def close(self):
        _hang_up(self._listener)
        self._listener.close()
        self.lead_to(None)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                with self._lock:
                    if self.server is None:
                        near.close()
                        continue
                    far = socket.create_connection(("127.0.0.1", self.server.port))
                    self._open += [near, far]
                for ends in (near, far), (far, near):
                    Thread(target=_copy, args=ends, daemon=True).start()


def _copy(source, target):
    with suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
    _hang_up(source, target)


def _hang_up(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
