"""The players' pages: read-only, with no kernel. They follow the campaign by server-sent events."""

import asyncio
import json
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path

from tornado.httpserver import HTTPServer
from tornado.web import Application, HTTPError, RequestHandler

from gmkit.campaign import Campaign
from gmkit.campaign.addresses import SHARED
from gmkit.campaign.players import PlayersView, own_view, pictures_in_view, players_view
from gmkit.campaign.sheets import sheet_of
from gmkit.errors import GmkitError
from gmkit.render import draw, players_parts
from gmkit.serve.reopening import reopen

POLL = 0.05  # seconds between looks at the campaign
BEAT = 2  # seconds between signs of life
RETRY = 1  # seconds between tries at opening a campaign that has failed

Parts = dict[str, str]
"""The HTML of each part of a page, by name."""


class Table:
    """Each page is drawn once for each change, however many are watching it."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.view, self.stamp = campaign, PlayersView(), object()
        self.seats: dict[str, str] = {}  # whose each path is
        self.watchers: set[Events] = set()
        self.next_try = 0.0
        self.is_sound = True
        self._drawn: dict[str, Parts] = {}

    def look(self) -> None:
        campaign = self.campaign
        try:
            keys = campaign.addresses.keys
            if (stamp := (campaign.store.stamp, keys)) == self.stamp:
                return
            self.seats = {keys.path(who): who for who in [SHARED, *campaign.world.party]}
            self.view, self.stamp, self.is_sound = players_view(campaign), stamp, True
        except GmkitError:  # the GM's own screen says what is wrong
            self.view, self.stamp, self.is_sound = PlayersView(), object(), False
            self.open_again()
        self._drawn = {}
        for watcher in list(self.watchers):
            watcher.update()

    def parts(self, path: str) -> Parts:
        if path not in self._drawn:
            view, sheet, who = self.view, None, self.seats[path]
            with suppress(GmkitError):
                if self.is_sound:
                    view, sheet = own_view(self.campaign, view, who), sheet_of(self.campaign, who)
            self._drawn[path] = players_parts(view, sheet, path)
        return self._drawn[path]

    def open_again(self) -> None:
        """The folder may have been replaced by a copy."""
        if time.monotonic() >= self.next_try:
            self.next_try = time.monotonic() + RETRY
            with suppress(GmkitError):
                self.campaign = reopen(self.campaign)

    async def follow(self) -> None:
        beat = time.monotonic()
        while True:
            await asyncio.sleep(POLL)
            if self.watchers:
                self.look()
            if time.monotonic() > beat + BEAT:
                beat = time.monotonic()
                self.stamp = object()  # a picture or a table can change with no action
                for watcher in list(self.watchers):
                    watcher.send({})


class Page(RequestHandler):
    SUPPORTED_METHODS = ("GET",)

    def initialize(self, table: Table) -> None:
        self.table = table

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")

    def prepare(self) -> None:
        self.table.look()
        self.seat = self.path_args[0]
        if self.seat not in self.table.seats:
            raise HTTPError(404)

    def write_error(self, status_code: int, **details: object) -> None:
        self.finish(draw("players-gone.html") if status_code == 404 else "")

    async def get(self, *path: str) -> None:
        self.write(draw("players.html", drawn=self.table.parts(self.seat)))


class Picture(Page):
    async def get(self, *path: str) -> None:
        campaign = self.table.campaign
        try:
            data = await asyncio.to_thread(campaign.pictures.webp, pictures_in_view(campaign)[path[1]])
        except (GmkitError, KeyError) as error:
            raise HTTPError(404) from error
        self.set_header("Content-Type", "image/webp")
        self.write(data)


class Events(Page):
    """Each message has the parts that have changed. The last is null, if the link has ended."""

    async def get(self, *path: str) -> None:
        self.closed = asyncio.Event()
        self.sent: Parts = {}
        self.set_header("Content-Type", "text/event-stream")
        self.table.watchers.add(self)
        self.update()
        await self.closed.wait()

    def update(self) -> None:
        if self.seat not in self.table.seats:
            self.send(None)
            self.on_connection_close()
            return
        parts = self.table.parts(self.seat)
        if changed := {name: html for name, html in parts.items() if html != self.sent.get(name)}:
            self.sent = parts
            self.send(changed)

    def send(self, parts: Parts | None) -> None:
        self.write(f"data: {json.dumps(parts)}\n\n")
        self.flush().add_done_callback(lambda sent: sent.cancelled() or sent.exception())  # they may just have left

    def on_connection_close(self) -> None:
        self.table.watchers.discard(self)
        if hasattr(self, "closed"):
            self.closed.set()


def start_players_screen(folder: Path, sockets: list[socket.socket]) -> str:
    """Serve the pages on a thread of their own, and return the unguessable path of the one that is shared."""
    table = Table(Campaign(folder))
    path = table.campaign.addresses.keys.path()

    async def run() -> None:
        handlers = {"/?": Page, "/events": Events, "/picture/([0-9a-f]+)": Picture}
        routes = [("(/[0-9a-f]{32})" + ending, handler, {"table": table}) for ending, handler in handlers.items()]
        HTTPServer(Application(routes, log_function=lambda handler: None), max_body_size=1024).add_sockets(sockets)
        await table.follow()

    threading.Thread(target=lambda: asyncio.run(run()), daemon=True).start()
    return path
