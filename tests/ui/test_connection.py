"""The kernel's end of the line, with a widget that only keeps what is sent, and a clock that is moved by hand."""

import time
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from stage import wait_for

from gmkit import GmkitError
from gmkit.ui import connection
from gmkit.ui.connection import Connection, Download

NOON = 5000.0


class Line:
    """It stands for both the widget and its frame."""

    checksum, hold_sync = 7, nullcontext

    def __init__(self):
        self.reply, self.sent, self.resent, self.taps, self.answered = {}, [], [], [], 0
        self.work = dict
        self.connection = Connection(self, self.answer, self.afterwards, self.look_up)

    def on_msg(self, receive):
        self.receive = receive

    def send(self, message, buffers=()):
        self.sent.append((message, *buffers))

    def send_state(self, names):
        self.resent += names

    def answer(self, tap):
        self.taps.append(tap)
        return self.work()

    def afterwards(self):
        self.answered += 1

    def look_up(self, what, words):
        if what == "picture":
            raise GmkitError(f"There is no {words}.")
        return words.upper().encode()

    def say(self, kind, *buffers, **message):
        self.receive(self, {"kind": kind, **message}, buffers)

    def beat(self, waiting=None, checksum=7):
        self.say("beat", waiting=waiting, checksum=checksum)

    def tap(self, **more):
        self.say("tap", tap="1", action="roll", values={}, **more)

    def pulses(self):
        return [message for message, *_ in self.sent if message["kind"] == "pulse"]


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=NOON, sleep=time.sleep)
    clock.time = clock.monotonic = lambda: clock.now
    monkeypatch.setattr(connection, "time", clock)
    monkeypatch.setattr(connection, "_keep_pulsing", lambda connection: None)
    return clock


@pytest.fixture
def line(clock):
    return Line()


def test_a_widget_is_watched_for_ninety_seconds_after_each_message(line, clock):
    assert not line.connection.watched
    line.beat()
    clock.now += 89.5
    assert line.connection.watched
    clock.now += 0.5
    assert not line.connection.watched


def test_a_heartbeat_is_answered_with_the_clock_and_nothing_more(line):
    line.tap()
    line.beat()
    assert (line.sent, line.resent, len(line.taps), line.answered) == ([({"kind": "beat", "clock": NOON},)], [], 1, 2)


@pytest.mark.parametrize("missed", [{"waiting": "1"}, {"checksum": 6}, {"checksum": 8}])
def test_a_reply_or_a_drawing_that_was_lost_is_sent_again(line, missed):
    line.tap()
    line.beat(**missed)
    assert (line.resent, len(line.taps)) == (["html", "checksum", "reply"], 1)


@pytest.mark.parametrize("lost", ["0", "2"])
def test_a_tap_that_never_arrived_is_answered_with_an_error(line, lost):
    line.tap()
    line.beat(waiting=lost)
    assert (line.taps[-1]["action"], line.reply) == ("fail", {"tap": lost})
    assert "never arrived" in line.taps[-1]["values"]["message"]


@pytest.mark.parametrize(("age", "action"), [(0, "roll"), (8, "roll"), (8.5, "fail")])
def test_a_tap_that_is_over_eight_seconds_old_is_ignored(line, age, action):
    line.tap(clock=NOON - age)
    assert [tap["action"] for tap in line.taps] == [action]


def test_signs_of_life_are_sent_only_while_the_kernel_is_held_up_and_someone_looks(line, clock):
    line.connection.tick()
    clock.now += 1
    line.connection.pulse()
    line.beat()
    line.connection.tick()
    clock.now += 0.25
    line.connection.pulse()
    assert line.pulses() == []
    clock.now += 0.25
    line.connection.pulse()
    assert line.pulses() == [{"kind": "pulse", "clock": pytest.approx(NOON + 1.5 - 0.4), "seconds": 0.5}]


def test_a_tap_that_waited_for_long_work_is_not_stale(line, clock):
    def twelve_seconds():
        for _ in range(24):
            clock.now += 0.5
            line.connection.pulse()
        return {}

    line.work = twelve_seconds
    line.tap()
    assert line.pulses()[-1]["seconds"] == 12
    line.work = dict
    line.tap(clock=NOON)
    clock.now += 1
    line.connection.pulse()
    assert (line.taps[-1]["action"], len(line.pulses())) == ("roll", 24)


def test_a_thread_sends_the_signs_of_life(monkeypatch):
    monkeypatch.setattr(connection, "PULSE", 0.01)
    line = Line()
    line.connection.tick()
    line.beat()
    assert wait_for(line.pulses)


def test_an_upload_comes_in_pieces_and_goes_to_one_tap(line):
    line.say("upload", b"given up", file="old", at=0)
    for at, piece in [(0, b"abc"), (3, b"xx"), (3, b"def")]:
        line.say("upload", piece, file="new", at=at)
    line.say("upload", file="new", at=6)
    for file in ("new", "new", "old"):
        line.tap(file=file)
    assert [tap["values"]["data"] for tap in line.taps] == [b"abcdef", b"", b""]
    assert line.sent[-1] == ({"kind": "piece", "file": "new", "at": 6, "clock": NOON},)


def test_a_download_is_announced_and_then_fetched_in_pieces(line):
    line.work = lambda: {"download": Download("Recap.md", b"abcdefgh")}
    line.tap()
    assert line.reply == {"tap": "1", "download": {"name": "Recap.md", "size": 8}}
    for file, at in [("1", 3), ("unknown", 0), ("1", 6)]:
        line.say("download", file=file, at=at, size=3)
    assert [(message["at"], piece) for message, piece in line.sent] == [(3, b"def"), (6, b"gh")]


def test_a_question_gets_its_answer_or_the_reason_why_not(line, monkeypatch):
    monkeypatch.setattr(connection, "_questions", SimpleNamespace(submit=lambda work, question: work(question)))
    line.say("question", file="q", what="links", words="ash")
    line.say("question", file="q", what="picture", words="map.png")
    piece = {"kind": "piece", "file": "q", "at": 0, "clock": NOON}
    assert line.sent == [(piece, b"ASH"), (piece | {"error": "There is no map.png."},)]


def test_the_browsers_half_is_one_module():
    script = connection.script()
    assert "export default" in script and "\nimport " not in script
