"""Voila, set up for a table with no internet: a token, one notebook, a warm kernel, and none left behind."""

import asyncio
import logging
import os
import signal
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jupyter_server import DEFAULT_STATIC_FILES_PATH
from tornado.httpserver import HTTPServer
from traitlets.config import Config
from voila.app import Voila
from voila.notebook_renderer import NotebookRenderer
from voila.utils import get_page_config

from gmkit.render import style
from gmkit.serve import handlers
from gmkit.serve.look import palette
from gmkit.serve.pages import Pages


class Dashboard(Voila):  # type: ignore[misc]
    pictures: dict[str, Path]
    sockets: list[socket.socket]
    ready: Callable[[], object]

    @classmethod
    def run(
        cls,
        notebook: Path,
        pictures: dict[str, Path],
        sockets: list[socket.socket],
        token: str,
        ready: Callable[[], object],
    ) -> None:
        """Serve until Ctrl-C. `ready` is called once pages can be asked for."""
        share = str(Path(__file__).with_name("share"))
        os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [share, os.environ.get("JUPYTER_PATH")]))
        host, port = sockets[0].getsockname()
        settings = {
            "allow_remote_access": host != "127.0.0.1",  # on loopback, no other Host header is accepted
            "static_path": DEFAULT_STATIC_FILES_PATH,  # without it, Jupyter's error page fails with a traceback
            "log_function": lambda handler: None,  # a request's address holds the token
        }
        # Each refusal is a warning, and a tab that is left from the last run is refused for as long as it is open.
        logging.getLogger("tornado").setLevel(logging.ERROR)
        config = Config()
        config.Voila.update(token=token, port=port, log_level="ERROR", tornado_settings=settings)
        config.Voila.config_file_paths = []  # a voila.json or voila.py would override all of this
        config.NotebookNotary.data_dir = str(notebook.parent)  # or else it runs jupyter_config.py to find a folder
        config.VoilaConfiguration.update(
            template="gmkit",
            allow_template_override="NO",
            file_allowlist=[],
            file_denylist=[".*"],
            show_tracebacks=True,
            resources={"gmkit_style": palette() + style("notebook")},
        )
        config.MappingKernelManager.transport_encryption = "auto"
        config.KernelManager.autorestart = False
        app = cls(config=config)
        app.pictures, app.sockets, app.ready = pictures, sockets, ready
        app.initialize([str(notebook)])
        asyncio.set_event_loop(asyncio.new_event_loop())  # of the kind that Voila has just chosen for this system
        app.start()

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        self.kernel_spec_manager.kernel_dirs = []  # so that python3 is this Python, whatever else is installed
        self.pages = Pages(self.kernel_manager, self.render)
        return settings

    def init_handlers(self) -> list[Any]:
        pages = {"pages": self.pages}
        return [
            ("/", handlers.Screen, pages),
            ("/gmkit/alive", handlers.Alive),
            ("/gmkit/kernels/(.*)", handlers.Kernel, pages),
            ("/gmkit/pictures/(.*)", handlers.Picture, {"pictures": self.pictures}),
            ("/voila/api/shutdown/(.*)", handlers.Kernel, pages),
            *super().init_handlers(),
        ]

    async def render(self, kernel_id: str) -> str:
        """Run the notebook in a kernel, and return the page that shows it."""
        page_config = get_page_config(self.base_url, self.app.settings, self.log, self.voila_configuration)
        renderer = NotebookRenderer(
            notebook_path=Path(self.notebook_path).name,
            page_config=page_config | {"kernelId": kernel_id},
            voila_configuration=self.voila_configuration,
            traitlet_config=self.config,
            template_paths=self.template_paths,
            base_url=self.base_url,
            config_manager=self.config_manager,
            contents_manager=self.contents_manager,
            kernel_spec_manager=self.kernel_spec_manager,
        )
        await renderer.initialize()
        return str(await renderer.generate_content_str(kernel_id, self.kernel_manager.get_kernel(kernel_id)))

    def listen(self) -> None:
        loop, stopping = asyncio.get_event_loop(), asyncio.Event()  # a second Ctrl-C must not cut the closing short
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stopping.set))
        HTTPServer(self.app).add_sockets(self.sockets)
        self.pages.sweeper.start()  # which also wakes the loop, as Ctrl-C does not on Windows
        loop.run_in_executor(None, self.ready)
        try:
            loop.run_until_complete(stopping.wait())
        finally:
            loop.run_until_complete(self.pages.close())
            self.stop()
