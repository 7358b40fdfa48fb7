"""The one widget. It draws the open panel as HTML, runs each tap, and redraws when the campaign changes."""

import asyncio
import inspect
import logging
import sys
import threading
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import anywidget
import traitlets
from pydantic import ValidationError, validate_call

from gmkit.campaign import Campaign, Encounter, default_folder
from gmkit.campaign.history import Action, FileInTheWayError
from gmkit.errors import GmkitError
from gmkit.hominid.fight import Fight
from gmkit.names import find, match
from gmkit.record import explain
from gmkit.render import draw, style, templates
from gmkit.rules import Row
from gmkit.ui.connection import Connection, Download, Message, script
from gmkit.ui.jobs import Jobs
from gmkit.ui.panel import BUTTONS, Notice, Panel, button

POLL = 0.1  # seconds between looks at the campaign
_checked = cache(validate_call)
logging.getLogger("gmkit").addHandler(logging.StreamHandler(sys.__stderr__))  # a kernel's own stderr is shown nowhere


class Screen(anywidget.AnyWidget):
    """Some panels, as tabs in named groups."""

    _esm = script()
    _css = style()
    html = traitlets.Unicode().tag(sync=True)
    checksum = traitlets.Int().tag(sync=True)  # of the HTML; it gives away a browser that has missed a drawing
    reply: Any = traitlets.Dict().tag(sync=True)
    memory = traitlets.Unicode().tag(sync=True)  # under which the browser remembers the panels' fields

    def __init__(
        self, groups: Mapping[str, Sequence[type[Panel]]], campaign: Campaign | str | Path | None = None
    ) -> None:
        super().__init__()
        self.groups, self.kinds = groups, {kind.slug(): kind for group in groups.values() for kind in group}
        self._campaign, self._panels = campaign or default_folder(), dict[str, Panel]()
        self.memory = ascii([str(getattr(campaign, "folder", self._campaign)), *self.kinds])
        self.lock = threading.RLock()
        self.jobs, self.notice, self.fight_id = Jobs(self.lock), Notice(""), ""
        self.tab, self._drawn = next(iter(self.kinds)), object()
        with suppress(GmkitError):  # drawing shows what is wrong
            if "adventure" in self.kinds and not self.campaign.store.history(1):
                self.tab = "adventure"
        self.redraw()
        self.connection = Connection(self, self._answer, lambda: None)
        with suppress(RuntimeError):  # a script has no event loop, and calls `redraw` itself
            self._poller = asyncio.get_running_loop().create_task(self._poll())

    def __repr__(self) -> str:
        return f"<gmkit screen: {', '.join(self.kinds)}>"

    @property
    def campaign(self) -> Campaign:
        if not isinstance(self._campaign, Campaign):
            self._campaign = Campaign(self._campaign)
        return self._campaign

    @property
    def panel(self) -> Panel:
        return self._panel(self.tab)

    def _panel(self, slug: str, fields: Any = None) -> Panel:
        if slug not in self._panels or fields is not None:
            self._panels[slug] = self.kinds[slug].model_validate(fields or {})
            self._panels[slug]._screen = self
        return self._panels[slug]

    @property
    def fight(self) -> Encounter | None:
        """The fight that was last opened here, or else the one being played, or else the newest of the GM's own."""
        campaign = self.campaign
        if found := next((id for id in (self.fight_id, campaign.world.shown) if campaign.store.get(Fight, id)), None):
            return Encounter(campaign, found)
        prepared = {id for each in campaign.adventures.saved.values() for id in each.fights.values()}
        return next((each for each in reversed(campaign.encounters.values()) if each.id not in prepared), None)

    def tap(self, action: str, /, **values: Any) -> Any:
        """Do what a button does, and return its result. Errors are raised here, where a button would show them."""
        with self.lock:
            try:
                return self._run(self.panel, action, values)
            finally:
                self.redraw()

    def _run(self, panel: Panel, action: str, values: dict[str, Any]) -> Any:
        """Values that name one of the panel's fields set it, and those that the method takes are passed to it."""
        self.notice = Notice("")
        owner: Any = panel if hasattr(type(panel), action) else self
        if not inspect.isfunction(method := getattr(type(owner), action, None)) or method not in BUTTONS:
            raise GmkitError(f"{panel.title} has no button called “{action}”.")
        takes = inspect.signature(method).parameters
        try:
            for name in (name for name in values if name in type(panel).model_fields and name not in takes):
                old, new = getattr(panel, name), values[name]
                setattr(panel, name, old | new if isinstance(old, dict) else new)
            result = _checked(method)(owner, **{name: value for name, value in values.items() if name in takes})
        except ValidationError as error:
            raise GmkitError(explain(error)) from error
        if result is not None and not isinstance(result, Download):
            self.notice = result if isinstance(result, Notice) else Notice(str(result))
        return result

    def _answer(self, tap: Message) -> Message:
        self.jobs.give_way()
        fields, result = tap.get("fields", []), None
        with self.lock:
            try:
                values = nested(fields) | tap["values"]
                result = self._run(self._panel(tap.get("tool") or self.tab), tap["action"], values)
            except Exception as error:
                self.notice = Notice(
                    _message_for(error), error=True, past=isinstance(error, FileInTheWayError) and tap["action"]
                )
            used = [] if self.notice.error else [field["name"] for field in fields]
            self.redraw()
            panels = {
                slug: panel.model_dump(mode="json", exclude_defaults=True) for slug, panel in self._panels.items()
            }
        self.jobs.give_way()
        return {
            "used": used,
            "refused": [],
            "download": result if isinstance(result, Download) else None,
            "state": {"tab": self.tab, "fight": self.fight_id, "panels": panels},
        }

    def _stamp(self) -> object:
        try:
            return self.campaign.store.stamp, self.campaign.library.tables, self.jobs.stamp, self.campaign.warnings
        except GmkitError as error:
            return str(error)

    def redraw(self) -> None:
        with self.lock, self.hold_sync():
            self.jobs.wanted.clear()
            stamp, page = (
                self._stamp(),
                {"screen": self, "body": "", "undo": [], "redo": [], "problems": [], "warnings": []},
            )
            try:
                store, page["warnings"] = self.campaign.store, self.campaign.warnings
                with store.transaction():
                    page |= {"undo": store.history(1), "redo": store.history(1, undone=True)}
                    page["problems"] = self.campaign.library.problems()
                    page["body"] = draw(f"panels/{self.tab}.html", p=self.panel, **self.panel.view())
                    page["undo"] = [Action(0, self.panel.half_done)] if self.panel.half_done else page["undo"]
            except Exception as error:
                self.notice = Notice(_message_for(error), error=True)
            # A file's name can hold bytes that are not text, and a message to the browser cannot.
            html = draw("screen.html", **page).encode(errors="replace")
            self.html, self.checksum, self._drawn = html.decode(), zlib.crc32(html), stamp

    async def _poll(self) -> None:
        warming = self._warm_up()
        while self.comm is not None:
            await asyncio.sleep(POLL)
            self.connection.tick()
            with self.lock, suppress(GmkitError):
                if (self.connection.watched or self.connection.heard is None) and self._stamp() != self._drawn:
                    self.redraw()
                if time.monotonic() > self.jobs.quiet_from:
                    next(warming, None)

    def _warm_up(self) -> Iterator[object]:
        """Load, a piece at a time, what first taps would otherwise wait for."""
        yield [import_module(name) for name in ("pandas", "bs4", "gmkit.hominid.simulator")]
        rules = self.campaign.rules
        yield [rules.rows(kind) for kind in Row.kinds()]
        yield [rules.table(name) for name in rules.tables.names if name not in rules.tables.own_tables]
        yield [kind.model_rebuild() for kind in self.kinds.values()], [_checked(each) for each in BUTTONS]
        yield from map(templates().get_template, templates().list_templates(["html"]))

    @button
    def open_tab(self, tab: str) -> None:
        self.tab = find(tab, self.kinds, "tab")

    @button
    def resume(
        self, tab: str = "", fight: str = "", panels: dict[str, Any] | None = None, unfinished: bool | None = None
    ) -> None:
        """Return to where a reloaded page was."""
        self.tab, self.fight_id = match(tab, self.kinds) or self.tab, fight
        for slug in self.kinds.keys() & (panels or {}):
            with suppress(ValidationError):
                self._panel(slug, (panels or {})[slug])
        if unfinished:
            raise GmkitError("Your last tap may not have finished. Undo names the last action that was saved.")

    @button
    def start_over(self) -> None:
        self._panel(self.tab, {})

    @button
    def undo(self, expect: int | None = None, keep_files: bool = False) -> str:
        return f"Undone: {self.campaign.undo(expect, keep_files=keep_files)}"

    @button
    def redo(self, expect: int | None = None, keep_files: bool = False) -> str:
        return f"Redone: {self.campaign.redo(expect, keep_files=keep_files)}"

    @button
    def blank(self, blank: bool) -> None:
        self.campaign.blank(blank)

    @button
    def read_aloud(self, text: str = "") -> str | None:
        self.campaign.read_aloud(text.strip())
        return "The text is sent, but you have blanked the players’ screen." if self.campaign.world.blank else None

    @button
    def fail(self, message: str) -> None:
        raise GmkitError(message)


def nested(fields: list[Message]) -> dict[str, Any]:
    """`a.b` nests, and `a[]` lists the ticked boxes."""
    values: dict[str, Any] = {}
    for field in fields:
        *parents, last = map(unquote, field["name"].removesuffix("[]").split("."))
        inner = values
        for parent in parents:
            inner = inner.setdefault(parent, {})
        inner[last] = inner.get(last, []) + field["value"] if field["name"].endswith("[]") else field["value"]
    return values


def _message_for(error: Exception) -> str:
    if isinstance(error, GmkitError):
        return str(error)
    logging.getLogger("gmkit").exception("A tap failed")
    return f"gmkit has a fault, and nothing was saved: {type(error).__name__}: {error}"
