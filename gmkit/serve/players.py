"""The players' screen: a read-only page with no kernel, which follows the campaign by server-sent events."""

import asyncio
import json
import secrets
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path

from tornado.httpserver import HTTPServer
from tornado.web import Application, HTTPError, RequestHandler

from gmkit.campaign import Campaign
from gmkit.campaign.players import PlayersView, players_view
from gmkit.errors import GmkitError
from gmkit.render import draw
from gmkit.serve.reopening import reopen

POLL = 0.05  # seconds between looks at the campaign
BEAT = 2  # seconds between signs of life
RETRY = 1  # seconds between tries at opening a campaign that has failed


class Table:
    """The view is drawn once for each change, however many are watching."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.view, self.stamp = campaign, PlayersView(), object()
        self.path = f"/{secrets.token_hex(16)}"
        self.watchers: set[Events] = set()
        self.next_try = 0.0

    def look(self) -> None:
        try:
            stamp, view = self.campaign.store.stamp, self.view
            view, self.stamp = view if stamp == self.stamp else players_view(self.campaign), stamp
        except GmkitError:  # the GM's own screen says what is wrong
            view, self.stamp = PlayersView(), object()
            self.open_again()
        if view != self.view:
            self.view = view
            self.tell(draw("players-view.html", view=view, path=self.path))

    def open_again(self) -> None:
        """The folder may have been replaced by a copy."""
        if time.monotonic() >= self.next_try:
            self.next_try = time.monotonic() + RETRY
            with suppress(GmkitError):
                self.campaign = reopen(self.campaign)

    def tell(self, html: str) -> None:
        for watcher in list(self.watchers):
            watcher.send(html)

    async def follow(self) -> None:
        beat = time.monotonic()
        while True:
            await asyncio.sleep(POLL)
            if self.watchers:
                self.look()
            if time.monotonic() > beat + BEAT:
                beat = time.monotonic()
                self.tell("")


class Page(RequestHandler):
    SUPPORTED_METHODS = ("GET",)

    def initialize(self, table: Table) -> None:
        self.table = table

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")

    async def get(self) -> None:
        self.table.look()
        self.write(draw("players.html", view=self.table.view, path=self.table.path))


class Picture(Page):
    """Only the one that is on show is served."""

    async def get(self, name: str = "") -> None:
        self.table.look()
        if name != self.table.view.picture:
            raise HTTPError(404)
        campaign = self.table.campaign
        try:
            data = await asyncio.to_thread(campaign.pictures.webp, campaign.world.picture)
        except GmkitError as error:
            raise HTTPError(404) from error
        self.set_header("Content-Type", "image/webp")
        self.write(data)


class Events(Page):
    async def get(self) -> None:
        self.closed = asyncio.Event()
        self.set_header("Content-Type", "text/event-stream")
        self.table.look()
        self.table.watchers.add(self)
        self.send(draw("players-view.html", view=self.table.view, path=self.table.path))
        await self.closed.wait()

    def send(self, html: str) -> None:
        self.write(f"data: {json.dumps(html)}\n\n")
        self.flush().add_done_callback(lambda sent: sent.cancelled() or sent.exception())  # they may just have left

    def on_connection_close(self) -> None:
        self.table.watchers.discard(self)
        self.closed.set()


def start_players_screen(folder: Path, sockets: list[socket.socket]) -> str:
    """Serve the page on a thread of its own, and return its unguessable path."""
    table = Table(Campaign(folder))
    path = table.path

    async def run() -> None:
        handlers = {"/?": Page, "/events": Events, "/picture/([0-9a-f]+)": Picture}
        routes = [(path + ending, handler, {"table": table}) for ending, handler in handlers.items()]
        HTTPServer(Application(routes, log_function=lambda handler: None), max_body_size=1024).add_sockets(sockets)
        await table.follow()

    threading.Thread(target=lambda: asyncio.run(run()), daemon=True).start()
    return path
