"""What the dashboard answers, besides Voila's files and the kernels' sockets."""

import asyncio
import time
from pathlib import Path

from jupyter_server.base.handlers import APIHandler, JupyterHandler
from tornado.web import authenticated

from gmkit.errors import GmkitError
from gmkit.serve.look import palette
from gmkit.serve.pages import Pages
from gmkit.serve.prose import read_picture

POLL = 0.05  # seconds between looks for a page
PATIENCE = 1.0  # seconds for which a browser is kept waiting with nothing to show


class Screen(JupyterHandler):
    """The dashboard itself. While its kernel starts, a browser gets a page that says so and asks again."""

    def initialize(self, pages: Pages) -> None:
        self.pages, self.has_left = pages, False

    def on_connection_close(self) -> None:
        self.has_left = True

    @authenticated
    async def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        try:
            self.write(await self._html())
        except GmkitError as error:
            self.set_status(500)
            self.write(self._waiting(str(error)))

    async def _html(self) -> str:
        is_browser = "text/html" in self.request.headers.get("Accept", "")
        deadline = time.monotonic() + PATIENCE
        while not self.has_left and not (is_browser and time.monotonic() > deadline):
            if page := await self.pages.take():
                return page.html
            await asyncio.sleep(POLL)
        self.set_header("Refresh", "0")
        return self._waiting("Lighting the fire…")

    def _waiting(self, message: str) -> str:
        template = self.settings["voila_jinja2_env"].get_template("waiting.html")
        return str(template.render(message=message, palette=palette()))


class Kernel(APIHandler):
    """A page asks whether its kernel runs, busy or not, and says when it has done with it."""

    def initialize(self, pages: Pages) -> None:
        self.pages = pages

    @authenticated
    async def get(self, kernel_id: str) -> None:
        self.set_status(204 if await self.pages.keep(kernel_id) else 410)

    @authenticated
    async def post(self, kernel_id: str) -> None:
        await self.pages.release(kernel_id)
        self.set_status(204)


class Picture(JupyterHandler):
    """One of the pictures that the notebook names, as it is on the disk now."""

    def initialize(self, pictures: dict[str, Path]) -> None:
        self.pictures = pictures

    @property
    def content_security_policy(self) -> str:
        """An SVG that is opened by itself could otherwise run a script, with the GM's cookie."""
        return "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'"

    @authenticated
    async def get(self, key: str) -> None:
        found = await asyncio.to_thread(read_picture, self.pictures[key]) if key in self.pictures else None
        if found is None:
            self.set_status(404)
            return
        kind, data = found
        self.set_header("Content-Type", kind)
        self.set_header("Cache-Control", "private, no-cache")
        self.write(data)


class Alive(JupyterHandler):
    """Tells a page that has lost its kernel whether a reload would bring it back."""

    def get(self) -> None:
        self.set_status(204 if self.current_user else 403)
