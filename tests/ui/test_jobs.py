"""Slow work, with a clock and a thread that move only when the test says."""

import sys
import threading
from types import SimpleNamespace

import pytest
from stage import wait_for

from gmkit import GmkitError
from gmkit.ui import jobs as module
from gmkit.ui.jobs import Jobs


class Clock:
    now = 100.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    wait_for(lambda: sys.getswitchinterval() > 0.001)  # until no other test's job is running
    monkeypatch.setattr(module, "time", clock := Clock())
    return clock


@pytest.fixture
def threads(monkeypatch, clock):
    started = []

    def thread(target, daemon):
        assert daemon, "it would keep a script from ending"
        return SimpleNamespace(start=lambda: started.append(target))

    monkeypatch.setattr(module, "threading", SimpleNamespace(Thread=thread))
    return started


@pytest.fixture
def jobs(threads):
    jobs = Jobs(threading.RLock())
    yield jobs
    jobs.working = False


def test_one_thread_does_every_job_once_and_says_when_each_ends(jobs, threads):
    stamps = [jobs.stamp]
    jobs.on_done = lambda: stamps.append(jobs.stamp)
    odds = jobs.ask("odds", 1, lambda watch: "even")
    advice = jobs.ask("advice", 1, lambda watch: "run")
    assert (odds.done, odds.progress, odds.result, len(threads)) == (False, 0, None, 1)
    threads.pop()()
    assert (odds.done, odds.result, odds.error, odds.progress, advice.result) == (True, "even", "", 0, "run")
    assert stamps == [(0, []), (1, []), (2, [])]
    assert jobs.ask("odds", 1, lambda watch: "other") is odds and not threads and not jobs.working


def test_the_last_result_shows_until_the_next_is_ready(jobs, threads):
    jobs.ask("odds", 1, lambda watch: "even")
    threads.pop()()
    job = jobs.ask("odds", 2, lambda watch: "poor")
    assert (job.done, job.result) == (False, "even")
    threads.pop()()
    assert job.result == "poor"
    jobs.forget()
    assert not jobs.ask("odds", 2, lambda watch: "poor").done


def test_stopping_leaves_finished_jobs_alone(jobs, threads):
    finished = jobs.ask("odds", 1, lambda watch: "even")
    threads.pop()()
    waiting = jobs.ask("advice", 1, lambda watch: "run")
    jobs.stop()
    threads.pop()()
    assert (finished.result, finished.error) == ("even", "")
    assert (waiting.done, waiting.result, waiting.error) == (True, None, "Stopped.")


@pytest.mark.parametrize(
    "interrupt",
    [Jobs.stop, lambda jobs: jobs.wanted.clear(), lambda jobs: jobs.ask("odds", 2, lambda watch: "newer")],
    ids=["stopped", "out of sight", "replaced"],
)
def test_a_job_that_nobody_waits_for_goes_no_further(jobs, threads, interrupt):
    def work(watch):
        watch(0.25)
        interrupt(jobs)
        watch(0.5)
        return "even"

    job = jobs.ask("odds", 1, work)
    threads.pop()()
    assert (job.progress, job.result) == (0.25, None)


@pytest.mark.parametrize(("error", "logged"), [(GmkitError("No foes."), 0), (ValueError("No foes."), 1)])
def test_a_failure_is_shown_and_only_a_fault_is_logged(jobs, threads, caplog, error, logged):
    def work(watch):
        raise error

    job = jobs.ask("odds", 1, work)
    threads.pop()()
    assert (job.done, job.error, len(caplog.records)) == (True, "No foes.", logged)


def test_a_job_waits_a_moment_after_a_tap_and_not_otherwise(jobs, threads, clock):
    def work(watch):
        began = clock.now
        jobs.give_way()
        watch(0.5)
        return began, clock.now

    job = jobs.ask("odds", 1, work)
    threads.pop()()
    assert job.result == pytest.approx((100, 100.12))


def test_progress_shows_in_twentieths_once_a_job_is_slow(jobs, clock):
    job = jobs.ask("odds", 1, lambda watch: None)
    job.asked, job.progress = clock.now, 0.95
    clock.sleep(0.6)
    assert not job.slow and jobs.stamp == (0, [])
    clock.sleep(0.2)
    assert job.slow and jobs.stamp == (0, [19])
    jobs.stop()
    assert not job.slow


def test_threads_take_short_turns_until_the_last_widgets_job_ends(jobs, threads):
    usual, other = sys.getswitchinterval(), Jobs(threading.RLock())

    def work(watch):
        alone = sys.getswitchinterval()
        other.ask("odds", 1, lambda watch: None)
        threads.pop()()
        return max(alone, sys.getswitchinterval())

    job = jobs.ask("odds", 1, work)
    threads.pop()()
    assert job.result < usual / 5
    assert sys.getswitchinterval() == pytest.approx(usual, abs=1e-5)
