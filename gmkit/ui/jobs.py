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
        self.lock, self.by_place, self.wanted = lock, dict[str, Job](), set[str]()
        self.quiet_from, self.working = 0.0, False

    @property
    def stamp(self) -> object:
        return [(job.done, job.slow, round(job.progress * 20) * job.slow) for job in self.by_place.values()]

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

    def _run(self) -> None:
        sys.setswitchinterval(0.0005)  # a tap crosses several threads, and by default each would wait 5 ms for this one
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
            watch(0)
            job.result = job.work(watch)
        except _DroppedError:
            return
        except Exception as error:
            job.result, job.error = None, str(error)
            if not isinstance(error, GmkitError):
                logging.getLogger("gmkit").exception("A background job failed")
        job.done = True
