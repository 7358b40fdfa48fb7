"""Slow work, such as odds, on a thread that gives way to every tap."""

import logging
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from gmkit.errors import GmkitError
from gmkit.hominid.forecast import Watch

HEAD_START = 0.12  # seconds for a tap's repaint to reach the browser first


class _DroppedError(Exception):
    pass


class _SwitchingOften:
    """A tap crosses several threads, and by default each would wait 5 ms for a job's. It lasts while any job runs."""

    def __init__(self) -> None:
        self._lock, self._jobs, self._usual = threading.Lock(), 0, 0.0

    def __enter__(self) -> None:
        with self._lock:
            if not self._jobs:
                self._usual = sys.getswitchinterval()
                sys.setswitchinterval(0.0005)
            self._jobs += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._jobs -= 1
            if not self._jobs:
                sys.setswitchinterval(self._usual)


_switching_often = _SwitchingOften()


@dataclass
class Job:
    """While it runs, `result` is still that of the job before it, so that the page does not flicker."""

    key: object
    work: Callable[[Watch], Any]
    result: Any = None
    error: str = ""
    done: bool = False
    progress: float = 0
    asked: float = field(default_factory=time.monotonic)

    @property
    def slow(self) -> bool:
        return not self.done and time.monotonic() - self.asked > 0.7


class Jobs:
    """Each place on the page has at most one job. It is dropped when a drawing no longer asks for it."""

    def __init__(self, lock: threading.RLock) -> None:
        self.lock = lock
        self.by_place: dict[str, Job] = {}
        self.wanted: set[str] = set()
        self.quiet_from = 0.0
        self.working = False
        self.finished = 0
        self.on_done: Callable[[], object] = lambda: None

    @property
    def stamp(self) -> object:
        """It changes when a job ends, and as a slow one gets on."""
        with self.lock:
            return self.finished, [round(job.progress * 20) for job in self.by_place.values() if job.slow]

    def give_way(self) -> None:
        self.quiet_from = time.monotonic() + HEAD_START

    def ask(self, place: str, key: object, work: Callable[[Watch], Any]) -> Job:
        """The job for a place, which starts again if its key has changed."""
        old = self.by_place.get(place)
        self.wanted.add(place)
        if old is None or old.key != key:
            self.by_place[place] = Job(key, work, old and old.result)
        if not self.working and not self.by_place[place].done:
            self.working = True
            threading.Thread(target=self._run, daemon=True).start()
        return self.by_place[place]

    def stop(self) -> None:
        for job in self.by_place.values():
            if not job.done:
                job.done, job.result, job.error = True, None, "Stopped."

    def forget(self) -> None:
        """Have every job start again."""
        for job in self.by_place.values():
            job.key = None

    def _run(self) -> None:
        while True:
            with self.lock:
                jobs = [(place, job) for place, job in self.by_place.items() if place in self.wanted and not job.done]
                if not jobs:
                    self.working = False
                    return
            self._work(*jobs[0])

    def _work(self, place: str, job: Job) -> None:
        def watch(progress: float) -> None:
            while (wait := self.quiet_from - time.monotonic()) > 0:
                time.sleep(wait)
            with self.lock:
                if job.done or self.by_place[place] is not job or place not in self.wanted:
                    raise _DroppedError
            job.progress = progress

        try:
            with _switching_often:
                watch(0)
                job.result = job.work(watch)
        except _DroppedError:
            return
        except Exception as error:
            job.result, job.error = None, str(error)
            if not isinstance(error, GmkitError):
                logging.getLogger("gmkit").exception("A background job failed")
        with self.lock:
            job.done = True
            self.finished += 1
        self.on_done()
