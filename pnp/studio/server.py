"""Listening on this machine alone."""

import errno
import secrets
import socket
import threading

import uvicorn

from pnp.errors import Location
from pnp.studio.app import make_app
from pnp.studio.guard import Guard
from pnp.studio.studio import Studio

HOST = "127.0.0.1"
USUAL_PORT = 8737


class Server:
    def __init__(self, studio: Studio, port: int | None) -> None:
        """With no port given, it takes the usual one, or else any."""
        self._socket = _listen(port)
        port, token = self._socket.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{HOST}:{port}/{token}/"
        config = uvicorn.Config(
            Guard(make_app(studio, token), token, port),
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            lifespan="off",
            ws="none",
        )
        self._server = uvicorn.Server(config)
        # Signals stay with the main thread, which does not have to wait for a build or a browser.
        self._thread = threading.Thread(target=self._server.run, args=([self._socket],), daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wait(self) -> None:
        while self._thread.is_alive():
            self._thread.join(0.2)  # Windows cannot interrupt an endless wait


def _listen(port: int | None) -> socket.socket:
    # asyncio sends small answers without delay only on a socket that names its protocol.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    # On Windows, the option for a quick restart would let two programs share the port.
    option = getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR)
    listener.setsockopt(socket.SOL_SOCKET, option, 1)
    try:
        listener.bind((HOST, USUAL_PORT if port is None else port))
        listener.listen()
    except OSError as failure:
        listener.close()
        if port is None:
            return _listen(0)
        in_use = failure.errno == errno.EADDRINUSE
        raise Location("--port").error(
            f"port {port} is in use." if in_use else f"port {port} cannot be used ({failure.strerror}).",
            "Choose another, or leave --port out to take any free one.",
        ) from None
    return listener
