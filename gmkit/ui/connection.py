"""The kernel's end of the line to a browser: a heartbeat, signs of life during long work, and files in pieces."""

import re
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakSet

from gmkit.errors import GmkitError

PULSE = 0.4  # seconds between signs of life, while the kernel cannot answer
STALE = 8  # seconds after which a tap is one that waited out a lost connection
UNWATCHED = 90  # seconds without a heartbeat, after which nobody is looking
SCRIPTS = (
    "fields",
    "memory",
    "drafts",
    "morph",
    "connection",
    "status",
    "hits",
    "keys",
    "taps",
    "pictures",
    "editor",
    "main",
)

Message = dict[str, Any]


class Download(NamedTuple):
    filename: str
    data: bytes


def script() -> str:
    """The browser's half. A widget takes one module, so the files are joined, and their imports left out."""
    folder = Path(__file__).with_name("browser")
    joined = "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in SCRIPTS)
    return re.sub(r"(?m)^import .*\n", "", joined)


class Connection:
    """It gives each tap to `answer`, and sets the widget's `reply` to what that returns.

    `afterwards` is called once a tap or a heartbeat has been answered. `look_up` answers questions, which need no
    drawing, on a thread of their own.
    """

    def __init__(
        self,
        widget: Any,
        answer: Callable[[Message], Message],
        afterwards: Callable[[], object],
        look_up: Callable[[str, str], bytes],
    ) -> None:
        self.widget, self.answer, self.afterwards, self.look_up = widget, answer, afterwards, look_up
        self.heard: float | None = None
        self._free_at = float("inf")  # when the kernel's loop last came round
        self._working_since: float | None = None
        self._excused = 0.0  # seconds in which the kernel was at work, so that a tap had to wait
        self._uploads: dict[str, bytearray] = {}
        self._downloads: dict[str, bytes] = {}
        widget.on_msg(self._message)

    @property
    def clock(self) -> float:
        return time.time() - self._excused

    @property
    def watched(self) -> bool:
        """Whether a browser shows the widget."""
        return self.heard is not None and self.clock - self.heard < UNWATCHED

    def tick(self) -> None:
        """The kernel's loop is free."""
        self._free_at = time.monotonic()

    def nudge(self) -> None:
        """Ask the browser for a heartbeat now."""
        self.widget.send({"kind": "nudge"})

    def pulse(self) -> None:
        """Called on another thread. While the kernel cannot answer heartbeats, it tells the browser so."""
        seconds = time.monotonic() - (self._working_since or self._free_at)
        if seconds > PULSE and self.watched:
            self._excused += PULSE
            self.widget.send({"kind": "pulse", "clock": self.clock, "seconds": seconds})

    def _message(self, widget: object, message: Message, buffers: Sequence[bytes]) -> None:
        if self.heard is None:
            _keep_pulsing(self)
        self.heard = self.clock
        match message["kind"]:
            case "beat":
                self._beat(message["waiting"], message["checksum"])
            case "upload":
                self._take_piece(message["file"], message["at"], buffers[0] if buffers else b"")
            case "download":
                self._give_piece(message["file"], message["at"], message["size"])
            case "question":
                _questions.submit(self._look_up, message)
            case "tap":
                self._tap(message)

    def _beat(self, waiting: str | None, checksum: int) -> None:
        """Answer a heartbeat, and make good what a short drop of the connection has swallowed."""
        self.widget.send({"kind": "beat", "clock": self.clock})
        if waiting and waiting != self.widget.reply.get("tap"):  # messages keep their order, so it will not come now
            never = "The connection dropped for a moment, and your last tap never arrived. Make it again."
            self._tap(_failed(waiting, never))
        elif waiting or checksum != self.widget.checksum:
            self.widget.send_state(["html", "checksum", "reply"])
        self.afterwards()

    def _look_up(self, question: Message) -> None:
        reply = {"kind": "piece", "file": question["file"], "at": 0, "clock": self.clock}
        try:
            self.widget.send(reply, [self.look_up(question["what"], question["words"])])
        except GmkitError as error:
            self.widget.send(reply | {"error": str(error)})

    def _take_piece(self, file: str, at: int, piece: bytes) -> None:
        self._uploads = {file: self._uploads.get(file, bytearray())}  # an earlier one has been given up
        self._uploads[file][at:] = piece
        self.widget.send({"kind": "piece", "file": file, "at": at, "clock": self.clock})

    def _give_piece(self, file: str, at: int, size: int) -> None:
        if file in self._downloads:
            piece = self._downloads[file][at : at + size]
            self.widget.send({"kind": "piece", "file": file, "at": at, "clock": self.clock}, [piece])

    def _tap(self, tap: Message) -> None:
        if self.clock - (tap.get("clock") or self.clock) > STALE:
            tap = _failed(tap["tap"], "That tap was made while the connection was lost, so it was ignored.")
        if "file" in tap:
            tap["values"]["data"] = bytes(self._uploads.pop(tap["file"], b""))
        self._working_since = time.monotonic()
        try:
            with self.widget.hold_sync():
                reply = self.answer(tap) | {"tap": tap["tap"]}
                if download := reply.get("download"):
                    self._downloads = {tap["tap"]: download.data}
                    reply["download"] = {"name": download.filename, "size": len(download.data)}
                self.widget.reply = reply
        finally:
            self._working_since = None
        self.afterwards()


def _failed(tap: str, message: str) -> Message:
    return {"tap": tap, "action": "fail", "values": {"message": message}}


_connections: WeakSet[Connection] = WeakSet()
_pulsing = threading.Lock()
_questions = ThreadPoolExecutor(2, "gmkit questions")


def _keep_pulsing(connection: Connection) -> None:
    """One thread serves every widget, since long work in any of them holds up all."""

    def run() -> None:
        while True:
            time.sleep(PULSE)
            for each in list(_connections):
                each.pulse()

    _connections.add(connection)
    if _pulsing.acquire(blocking=False):
        threading.Thread(target=run, name="gmkit pulse", daemon=True).start()
