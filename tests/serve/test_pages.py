"""How long kernels last, with imagined kernels and an imagined clock."""

import asyncio
from types import SimpleNamespace

import pytest

from gmkit import GmkitError
from gmkit.serve import pages


class Kernels(dict):
    """The part of Jupyter's kernel manager that is used."""

    started = 0

    async def start_kernel(self, **options):
        self.started += 1
        self[str(self.started)] = {"connections": 0, "execution_state": "idle", "alive": True}
        return str(self.started)

    async def shutdown_kernel(self, kernel_id, now=False):
        del self[kernel_id]

    async def shutdown_all(self, now):
        self.clear()

    def kernel_model(self, kernel_id):
        return self[kernel_id]

    def get_kernel(self, kernel_id):
        return SimpleNamespace(is_alive=lambda: asyncio.sleep(0, self[kernel_id]["alive"]))


class Rig:
    def __init__(self, run):
        self.run, self.now, self.kernels = run, 100.0, Kernels()
        self.pages = pages.Pages(self.kernels, lambda kernel_id: asyncio.sleep(0, "<html>"))

    def wait(self, seconds):
        for _ in range(int(seconds)):
            self.now += 1
            self.run(self.pages.sweep())

    def load(self):
        for _ in range(50):
            if page := self.run(self.pages.take()):
                return page.kernel_id
            self.wait(1)
        pytest.fail("No page came.")


@pytest.fixture
def rig(monkeypatch):
    loop = asyncio.new_event_loop()
    rig = Rig(loop.run_until_complete)
    monkeypatch.setattr(pages, "time", SimpleNamespace(monotonic=lambda: rig.now))
    yield rig
    rig.wait(5)
    loop.close()


def test_a_spare_that_has_waited_long_outlives_being_handed_out(rig):
    rig.wait(3 * pages.ABSENCE)
    kernel_id = rig.load()
    rig.wait(pages.ARRIVAL - 1)
    assert kernel_id == "1" and rig.run(rig.pages.keep(kernel_id))


def test_a_page_that_never_arrives_soon_loses_its_kernel(rig):
    loaded = [rig.load() for _ in range(8)]
    rig.wait(pages.ARRIVAL + 1)
    assert len(rig.kernels) == 1 and not any(rig.run(rig.pages.keep(each)) for each in loaded)


@pytest.mark.parametrize("use", [{"connections": 1}, {"execution_state": "busy"}])
def test_a_kernel_stays_while_connected_or_busy_and_for_a_while_after(rig, use):
    kernel_id = rig.load()
    rig.kernels[kernel_id].update(use)
    rig.wait(3 * pages.ABSENCE)
    rig.kernels[kernel_id].update(connections=0, execution_state="idle")
    rig.wait(pages.ABSENCE - 1)
    assert kernel_id in rig.kernels
    rig.wait(2)
    assert kernel_id not in rig.kernels


def test_a_page_may_say_twice_that_it_has_gone_and_cannot_end_the_spare(rig):
    kernel_id = rig.load()
    rig.wait(5)
    for each in (kernel_id, kernel_id, "2"):
        rig.run(rig.pages.release(each))
    assert list(rig.kernels) == ["2"]


def test_a_notebook_that_always_ends_its_kernel_is_reported_and_not_run_forever(rig):
    async def crash(kernel_id):
        raise RuntimeError("Kernel died")

    rig.pages.render = crash
    with pytest.raises(GmkitError, match="Python stops each time"):
        rig.load()
    rig.wait(60)
    assert rig.kernels.started == pages.TRIES + 1 and not rig.kernels


def test_closing_waits_for_a_kernel_that_is_being_launched(rig):
    launch = rig.kernels.start_kernel

    async def launch_slowly(**options):
        await asyncio.sleep(0.05)
        return await launch(**options)

    rig.kernels.start_kernel = launch_slowly
    rig.wait(1)
    rig.run(rig.pages.close())
    assert rig.kernels.started == 1 and not rig.kernels


@pytest.mark.parametrize(("state", "started"), [("idle", 2), ("busy", 1)])
def test_a_kernel_that_idles_with_its_page_unfinished_is_replaced(rig, monkeypatch, state, started):
    async def render(kernel_id):
        rig.kernels[kernel_id]["execution_state"] = state
        while kernel_id == "1" and rig.now < 140:
            await asyncio.sleep(0)
        return "<html>"

    monkeypatch.setattr(pages, "SWEEP", 0)
    rig.pages.render = render
    assert rig.load() == str(started)
