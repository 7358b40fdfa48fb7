"""Voila, set up for a table with no internet: a token, one notebook, a warm kernel, and none left behind."""

import asyncio
import os
import signal
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.web import RequestHandler
from traitlets.config import Config
from voila.app import Voila


class Alive(JupyterHandler):
    """Tells a page that has lost its kernel whether a reload would bring it back."""

    def get(self) -> None:
        self.set_status(204 if self.current_user else 403)


class Dashboard(Voila):  # type: ignore[misc]
    sockets: list[socket.socket]
    ready: Callable[[], object]

    @classmethod
    def run(
        cls, notebook: Path, sockets: list[socket.socket], token: str, largest: int, ready: Callable[[], object]
    ) -> None:
        """Serve until Ctrl-C. `ready` is called once pages can be asked for."""
        share = str(Path(__file__).with_name("share"))
        os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [share, os.environ.get("JUPYTER_PATH")]))
        host, port = sockets[0].getsockname()
        settings = {
            "allow_remote_access": host != "127.0.0.1",  # on loopback, no other Host header is accepted
            "websocket_max_message_size": largest,
            "log_function": lambda handler: None,  # a request's address holds the token
        }
        config = Config()
        config.Voila.update(token=token, port=port, log_level="ERROR", tornado_settings=settings)
        config.VoilaConfiguration.update(
            template="gmkit",
            allow_template_override="NO",
            preheat_kernel=True,
            default_pool_size=1,
            file_allowlist=[],
            file_denylist=[".*"],
            show_tracebacks=True,
        )
        config.MappingKernelManager.update(cull_idle_timeout=300, cull_interval=60)
        config.MappingKernelManager.transport_encryption = "auto"
        config.KernelManager.autorestart = False
        app = cls(config=config)
        app.sockets, app.ready = sockets, ready
        app.initialize([str(notebook)])
        asyncio.set_event_loop(asyncio.new_event_loop())  # of the kind that Voila has just chosen for this system
        app.start()

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        self.kernel_spec_manager.kernel_dirs = []  # so that python3 is this Python, whatever else is installed
        return settings

    def init_handlers(self) -> list[tuple[str, type[RequestHandler]]]:
        return [("/gmkit/alive", Alive), *super().init_handlers()]

    def listen(self) -> None:
        loop = asyncio.get_event_loop()
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(loop.stop))
        HTTPServer(self.app).add_sockets(self.sockets)
        PeriodicCallback(lambda: None, 500).start()  # on Windows, Ctrl-C does not wake a waiting loop
        loop.run_in_executor(None, self.ready)
        try:
            loop.run_forever()
        finally:
            # At once, since a kernel holds nothing unsaved, and one that is still starting cannot be asked.
            loop.run_until_complete(self.kernel_manager.shutdown_all(now=True))
            self.stop()
