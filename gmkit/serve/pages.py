"""The dashboard's pages. Each has a kernel, which lasts as long as the page, and one page is made in advance."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from tornado.ioloop import PeriodicCallback

from gmkit.errors import GmkitError

ARRIVAL = 10.0  # seconds for a page that has been sent to ask after its kernel, which is the first thing it does
ABSENCE = 300.0  # seconds for a page that is cut off to come back
HEAD_START = 1.0  # seconds for a page to load, before the next one's kernel competes with it
STALL = 15.0  # seconds for which a kernel may be idle while its page is unfinished
SWEEP = 0.25  # seconds between looks at the kernels
TRIES = 3  # kernels that may die in a row, before the notebook is blamed

log = logging.getLogger(__name__)


class Page(NamedTuple):
    kernel_id: str
    html: str


class Pages:
    def __init__(self, kernels: Any, render: Callable[[str], Awaitable[str]]) -> None:
        """`kernels` is Jupyter's manager of them. `render` runs the notebook in the kernel of that id."""
        self.kernels, self.render = kernels, render
        self.spare: asyncio.Task[Page] | None = None
        self.deadlines: dict[str, float] = {}  # of the kernels that have been handed out, and so not of the spare
        self.last_taken = 0.0
        self.deaths = 0
        self.starting = asyncio.Lock()
        self.sweeper = PeriodicCallback(self.sweep, SWEEP * 1000)

    async def take(self) -> Page | None:
        """The spare page, if it is ready and its kernel lives. Until then, ask again."""
        if self.spare is None or not self.spare.done():
            return None
        spare, self.spare = self.spare, None
        page = spare.result()
        self.deadlines[page.kernel_id] = time.monotonic() + ARRIVAL
        if not await self._is_alive(page.kernel_id):
            await self.release(page.kernel_id)
            self._count_death()
            return None
        self.deaths, self.last_taken = 0, time.monotonic()
        return page

    async def keep(self, kernel_id: str) -> bool:
        """Note that a kernel's page is open, and say whether the kernel still runs."""
        if kernel_id not in self.deadlines:
            return False
        self.deadlines[kernel_id] = time.monotonic() + ABSENCE
        return await self._is_alive(kernel_id)

    async def release(self, kernel_id: str) -> None:
        """Shut down the kernel of a page that has gone. A page may say so twice."""
        if self.deadlines.pop(kernel_id, None) is not None and kernel_id in self.kernels:
            await self.kernels.shutdown_kernel(kernel_id)

    async def close(self) -> None:
        """End every kernel at once, since none holds anything unsaved, and one that is starting cannot be asked."""
        self.sweeper.stop()
        async with self.starting:  # Jupyter cannot shut down a kernel that it is still launching
            await self.kernels.shutdown_all(now=True)

    def _count_death(self) -> None:
        self.deaths += 1
        if self.deaths >= TRIES:
            self.deaths = 0
            raise GmkitError("Python stops each time that it runs this notebook. The terminal may say why.")

    async def _make(self) -> Page:
        async with self.starting:
            kernel_id = await self.kernels.start_kernel(kernel_name="python3", path="")
        try:
            return Page(kernel_id, await self._render_unless_stalled(kernel_id))
        except Exception:
            log.exception("The notebook could not be run.")
            await self.kernels.shutdown_kernel(kernel_id, now=True)
            return Page(kernel_id, "")  # which is never sent, since its kernel is dead

    async def _render_unless_stalled(self, kernel_id: str) -> str:
        """Voila would wait for ever for a kernel that has missed a message, and so would every later page."""
        rendering, at_work = asyncio.ensure_future(self.render(kernel_id)), time.monotonic()
        while not rendering.done():
            if kernel_id not in self.kernels or self.kernels.kernel_model(kernel_id)["execution_state"] != "idle":
                at_work = time.monotonic()
            elif time.monotonic() > at_work + STALL:
                rendering.cancel()
                raise TimeoutError("Its kernel stopped answering, so another is started.")
            await asyncio.wait([rendering], timeout=SWEEP)
        return rendering.result()

    async def _is_alive(self, kernel_id: str) -> bool:
        return kernel_id in self.kernels and await self.kernels.get_kernel(kernel_id).is_alive()

    async def _is_in_use(self, kernel_id: str) -> bool:
        if not await self._is_alive(kernel_id):
            return False
        kernel = self.kernels.kernel_model(kernel_id)
        return bool(kernel["connections"] or kernel["execution_state"] == "busy")

    async def sweep(self) -> None:
        """Start a spare if there is none, and shut down the kernels whose pages are overdue."""
        if self.spare is None and time.monotonic() > self.last_taken + HEAD_START:
            self.spare = asyncio.create_task(self._make())
        for kernel_id in list(self.deadlines):
            if await self._is_in_use(kernel_id):
                await self.keep(kernel_id)
        now = time.monotonic()
        for kernel_id in [each for each, deadline in self.deadlines.items() if deadline < now]:
            await self.release(kernel_id)
