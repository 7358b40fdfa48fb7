"""What goes round the outermost tool: it draws the page, answers the browser, and follows the campaign."""

import asyncio
import gc
import json
import logging
import os
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from itertools import count
from typing import Any, NamedTuple

from markupsafe import Markup

from gmkit.campaign.database import DamagedError
from gmkit.errors import GmkitError
from gmkit.rules import Row
from gmkit.ui.bar import way_on
from gmkit.ui.bookmark import Bookmark, leave_off
from gmkit.ui.buttons import BUTTONS, Notice
from gmkit.ui.connection import Connection, Download, Message
from gmkit.ui.drawing import draw, templates
from gmkit.ui.fields import Field, blame, nested
from gmkit.ui.tool import Tool

POLL = 0.1  # seconds between looks at the campaign
BREATH = 0.005  # seconds between pieces of preparing the search, in which a tap can get in
FILES_EVERY = 5  # looks. One at the GM's files takes a few milliseconds for each thousand.
_numbers = count()
logging.getLogger("gmkit").addHandler(logging.StreamHandler(sys.__stderr__))  # a kernel's own stderr is shown nowhere


class _Stamp(NamedTuple):
    """It changes whenever a drawing could."""

    saved: object
    files: object


class Frame:
    def __init__(self, widget: Tool) -> None:
        self.widget, self.desk = widget, widget.desk
        self.connection = Connection(widget, self.answer, self._publish_drawn, self.look_up)
        self._drawn = _Stamp(None, None)
        self._parts: dict[str, Any] = {}  # of the last drawing
        self._unpublished = False
        self._prepared: _Stamp | None = None  # what the search is ready for
        self._is_loading = "GMKIT_SERVING" in os.environ  # a notebook's kernel is the GM's, and is left as it is
        self.redraw()
        widget.memory = ascii([str(self.desk.folder), widget.title, next(_numbers)])
        widget.open()
        self.publish()
        self.desk.on_change = self.refresh
        try:
            self._poller = asyncio.get_running_loop().create_task(self._poll())
        except RuntimeError:  # a script has no loop, and sees others' changes at its next tap
            self.desk.jobs.on_done = self.refresh

    def refresh(self) -> None:
        self.redraw()
        self.publish()

    def _publish_drawn(self) -> None:
        """The value changes only with the drawing, so a heartbeat need not work it out."""
        if self._unpublished:
            self.publish()

    def publish(self) -> None:
        self._unpublished = False
        with suppress(GmkitError):  # the drawing shows what is wrong
            self.widget.publish()

    def answer(self, tap: Message) -> Message:
        """Run a tap from the browser. A button gets those of the fields that it or its tool takes."""
        desk, fields = self.desk, [Field(**each) for each in tap.get("fields", [])]
        used: list[Field] = []
        refused: list[Field] = []
        result = None
        desk.jobs.give_way()
        with desk.changing(quietly=True):
            try:
                tool, pressed = desk.tool(tap.get("tool") or desk.tab).find_button(tap["action"])
                takes = {*pressed.takes, *tool.choices} - tap["values"].keys() if pressed.reads_fields else set()
                fields = [field for field in fields if field.path[0] in takes]
                values = nested(fields) | tap["values"]
                if "was" not in pressed.takes:  # only a text that is saved in the campaign needs its earlier version
                    values.pop("was", None)
                result = tool.tap(tap["action"], **values)
                used = fields
            except GmkitError as error:
                message, refused = blame(error, fields)
                desk.notice = Notice(message, way_on(error), error=True)
            except Exception as error:
                desk.notice = Notice(_fault(error), error=True)
            self.redraw(only_the_finder=(tap.get("tool"), tap["action"]) == ("finder", "set"))
            if len(desk.places) > 1:
                leave_off(desk)
            state = Bookmark.of(desk).model_dump()
        desk.jobs.give_way()
        return {
            "used": [field.name for field in used],
            "refused": [field.name for field in refused],
            "download": result if isinstance(result, Download) else None,
            "state": state,
            "address": desk.tab if len(desk.tabs) > 1 else "",
        }

    def look_up(self, what: str, words: str) -> bytes:
        """What the browser asks for by itself: a picture, or the names that could finish a link."""
        campaign = self.desk.campaign
        if what == "picture":
            return campaign.pictures.webp(words)
        return json.dumps(campaign.links.suggestions(words)).encode()

    def _saved(self) -> object:
        try:
            campaign = self.desk.campaign
            return campaign.warnings, campaign.store.stamp, self.desk.jobs.stamp
        except GmkitError as error:
            return str(error)

    def _files(self) -> object:
        try:
            campaign = self.desk.campaign
            return campaign.library.tables, campaign.pages.folder.signatures, campaign.addresses.version
        except GmkitError as error:
            return str(error)

    def _page(self) -> dict[str, Any]:
        desk = self.desk
        page: dict[str, Any] = dict.fromkeys(["body", "person", "card", "failure"], "")
        page |= {"bar": None, "damaged": False, "warnings": []}
        try:
            page |= {"warnings": desk.campaign.warnings, "damaged": bool(desk.campaign.store.damage())}
            with desk.campaign.store.transaction():
                page["bar"] = desk.tool("bar").view()
                page["body"] = desk.tool(desk.tab).draw()
                page["person"] = desk.tool("person").draw() if desk.person else ""
                page["card"] = desk.tool("card").draw() if desk.card and not page["person"] else ""
        except GmkitError as error:
            page |= {"failure": str(error), "damaged": page["damaged"] or isinstance(error, DamagedError)}
        except Exception as error:
            page["failure"] = _fault(error)
        return page

    def _finder(self) -> Markup:
        """If the search fails, the rest of the page still works."""
        if len(self.desk.places) == 1 or not self._parts["bar"]:
            return Markup()
        finder: Tool = self.desk.tool("finder")
        try:
            return finder.draw()
        except Exception as error:
            self.desk.notice = Notice(str(error) if isinstance(error, GmkitError) else _fault(error), error=True)
            finder.reset()
            return finder.draw()

    def redraw(self, *, only_the_finder: bool = False) -> None:
        """A keystroke in the search leaves the rest as it was, unless the campaign has changed too."""
        with self.desk.changing(quietly=True), self.widget.hold_sync():
            stamp = _Stamp(self._saved(), self._files())
            if not only_the_finder or stamp != self._drawn:
                self.desk.jobs.wanted.clear()
                self._parts, self._unpublished = self._page(), True
            html = draw("frame.html", desk=self.desk, finder=self._finder(), **self._parts)
            data = str(html).encode(errors="replace")  # a file's name can hold bytes that no message can
            self.widget.html, self.widget.checksum, self._drawn = data.decode(), zlib.crc32(data), stamp

    async def _poll(self) -> None:
        warming, connection = self._warm_up(), self.connection
        preparing = False
        for turn in count():
            await asyncio.sleep(BREATH if preparing else POLL)
            if self.widget.comm is None:
                return
            connection.tick()
            if (connection.watched or connection.heard is None) and self._is_outdated(turn):
                self._follow()
            preparing = False
            if time.monotonic() > self.desk.jobs.quiet_from:
                with suppress(GmkitError):
                    preparing = next(warming, None) is None and self._prepare_search()
            if connection.watched and self.desk.is_open:
                self.desk.campaign.backups.make_in_the_background()

    def _is_outdated(self, turn: int) -> bool:
        return self._saved() != self._drawn.saved or (turn % FILES_EVERY == 0 and self._files() != self._drawn.files)

    def _prepare_search(self) -> bool:
        """A piece at a time, so that a keystroke in the box finds nothing left to read. True while there is more."""
        if len(self.desk.places) > 1 and self._prepared != self._drawn:
            self._prepared = self._drawn  # so one that fails is not tried again until something changes
            if self._is_loading:
                gc.freeze()  # what is loaded stays, and looking through it for garbage would hold up a tap
            if self.desk.campaign.search.prepare():
                self._prepared = None
                return True
            self._is_loading = False
        return False

    def _follow(self) -> None:
        self.redraw()
        if self.connection.watched:
            self.connection.nudge()  # what an observer displays reaches its Output only in answer to the browser
            return
        try:
            self.publish()
        except Exception:
            logging.getLogger("gmkit").exception("An observer of %s failed", self.widget.title)

    def _warm_up(self) -> Iterator[object]:
        """Load, a piece at a time, what first taps would otherwise wait for."""
        yield [import_module(name) for name in ("pandas", "bs4", "gmkit.hominid.simulator")]
        rules = self.desk.campaign.rules
        yield [rules.rows(kind) for kind in Row.kinds()]
        yield [rules.table(name) for name in rules.tables.names if name not in rules.tables.own_tables]
        yield [each.checked for each in BUTTONS.values()]
        yield [
            choice.adapter for kind in self.desk.kinds.values() for choice in kind.class_traits(choice=True).values()
        ]
        names = templates().list_templates(["html"])
        for start in range(0, len(names), 4):
            yield [templates().get_template(name) for name in names[start : start + 4]]


def _fault(error: Exception) -> str:
    logging.getLogger("gmkit").exception("A tap failed")
    return f"gmkit has a fault, and nothing was saved: {type(error).__name__}: {error}"
