"""One page, left open for an evening of taps and idling: `uv run python tests/benchmarks/long_evening.py [MINUTES]`."""

import itertools
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Error
from playwright.sync_api import TimeoutError as NotOffered

sys.path[0] = str(Path(__file__).parents[1])
from benchmarks.in_browser import TAPS, playing, timed  # noqa: E402

BREAKS = [2, 5, 1, 20, 3, 10]  # minutes of talk between rounds of taps
TOOLS = ["Encounter", "Odds", "Party", "World", "Time", "Beasts", "Tables", "Dice"]


def round_of_taps(gm):
    times = []
    for tool in TOOLS:
        gm.open(tool)
        for words in TAPS[tool]:
            try:
                times.append(timed(gm, words))
            except NotOffered:  # as when the foe has fallen
                continue
            except Error as error:
                print(error.message, flush=True)
    return times


def processor_time(process):
    return sum(process.cpu_times()[:2])


def play(folder, minutes):
    with playing(folder, 1) as (campaign, server, gm):
        kernel, member = server.kernels[0], campaign.party.members[0]
        phone, sockets = gm.context.browser.new_page(), []
        phone.goto(server.link_of(campaign, member))
        gm.page.on("websocket", sockets.append)
        gm.page.set_default_timeout(10_000)
        probe = gm.context.new_cdp_session(gm.page)
        began = time.monotonic()
        print("| Minute | Taps | Median, ms | Processor, ms | Kernel, MB | Page, MB | Nodes | Reconnections |")
        for number, rest in enumerate(itertools.cycle(BREAKS)):
            before = processor_time(kernel)
            times = round_of_taps(gm)
            spent = 1000 * (processor_time(kernel) - before) / len(times)
            campaign.people.edit(member, max_hp=700 + number)
            phone.wait_for_function("(text) => document.body.innerText.includes(text)", arg=f"/ {700 + number}")
            probe.send("HeapProfiler.collectGarbage")
            heap, nodes = probe.send("Runtime.getHeapUsage")["usedSize"], probe.send("Memory.getDOMCounters")["nodes"]
            minute = (time.monotonic() - began) / 60
            memory = kernel.memory_info().rss / 1e6, heap / 1e6
            row = [minute, len(times), statistics.median(times), spent, *memory, nodes]
            print("|", " | ".join(f"{each:.0f}" for each in [*row, len(sockets)]), "|", flush=True)
            assert not gm.errors, gm.errors
            if minute >= minutes:
                return
            gm.page.wait_for_timeout(60_000 * min(rest, minutes - minute))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        play(Path(home), float(sys.argv[1]) if sys.argv[1:] else 180)
