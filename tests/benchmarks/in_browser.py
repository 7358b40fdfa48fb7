"""Each feature through the dashboard, in Chromium."""

import os
import socket
import statistics
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import nbformat
from benchmarks.figures import campaign_of, report
from playwright.sync_api import sync_playwright
from stage import GM, Server, chromium

from gmkit import ui
from gmkit.serve import network

# From the click to the frame after the answer has been drawn.
TAP = """async (button) => {
    const frame = document.querySelector(".gm .frame"), began = performance.now();
    await new Promise((done, fail) => {
        const state = () => `${button.outerHTML} got no answer. Sent: ${frame.hasAttribute("aria-busy")}.`;
        setTimeout(() => fail(new Error(state())), 20_000);
        const watcher = new MutationObserver(() => frame.hasAttribute("aria-busy") || (watcher.disconnect(), done()));
        watcher.observe(frame, { attributes: true });
        button.click();
    });
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - began;
}"""
TAPS = {
    "Adventure": ["The rescue", "Call for Sneak", "Roll for all", "players", "The homecoming"],
    "Encounter": ["Next turn", "Attack Slaver 1", "Roll it all", "Undo", "Play this turn", "Mossa", "Close Mossa"],
    "Odds": ["One more Slaver", "One fewer Slaver", "Apply: Strike first", "Take back: Strike first"],
    "Party": ["Listen", "Roll for all", "Mossa", "Barter", "Rock", "Magic", "Camp", "Forage", "Stranger"],
    "Tribe": ["Roll a tribe"],
    "Social class": ["Roll the class", "Roll a village"],
    "Characters": ["Make one in a tap", "Roll all seven"],
    "Dandanon characters": ["Roll nine", "Allocate for me", "A non-player character"],
    "World": ["Hills", "Next day"],
    "Time": ["A day passes", "Undo", "A week of rest", "Undo"],
    "Beasts": ["Raptor", "Roll", "Bite", "Keep"],
    "Tables": ["Weapons", "Spirits", "Roll"],
    "Rules": ["Parry", "Weapons"],
    "Dice": ["3D6", "D100"],
    "Players": ["Mossa", "Replace this link", "The shared screen", "Blank the screen", "Blank the screen"],
}


@contextmanager
def playing(folder, scale):
    campaign = campaign_of(folder, scale)
    with sync_playwright() as playwright, Server(folder) as server:
        time.sleep(8)  # as a warm kernel has had
        with GM(chromium(playwright), server.address) as gm:
            time.sleep(8)  # for the next kernel to warm up, which takes a core
            yield campaign, server, gm


def timed(gm, words, within=".gm :is(main, aside, footer, .finder)", pause=0.45):
    """The pause is a quick GM's, in which live odds get going. Any shorter would make a double tap."""
    part = gm.page.locator(within)
    named = part.locator(f"button[aria-label='{words}']")
    is_advice = words.startswith("Apply")  # which comes later than the odds
    button = named if is_advice or named.count() else part.locator("button:visible", has_text=words)
    time.sleep(pause)
    return button.first.evaluate(TAP)


def taps(folder):
    for scale, size in [(1, "usual"), (10, "tenfold")]:
        with playing(folder / size, scale) as (_, _, gm):
            for tab, words in TAPS.items():
                times = {}
                for _ in range(3):
                    gm.open(tab)
                    [place] = [name for name, kinds in ui.PLACES.items() if ui.TOOLS[tab] in kinds]
                    gm.tap("Library" if place != "Library" else "World", gm.page.locator(".places"))
                    times.setdefault("opening it", []).append(timed(gm, place, ".places"))
                    for each in words:
                        times.setdefault(each.strip(), []).append(timed(gm, each))
                slowest = max(times, key=lambda each: statistics.median(times[each]))
                report(
                    f"{tab}, {size} campaign, slowest tap ({slowest})",
                    statistics.median(times[slowest]),
                    "ms",
                    most=100,
                )


@contextmanager
def watching(addresses):
    """Some players' phones, each of which reads all that it is sent."""
    links = [urlsplit(each) for each in addresses]
    screens = [socket.create_connection((each.hostname, each.port)) for each in links]

    def read(screen):
        with suppress(ConnectionError):
            screen.makefile("rb").read()

    for each, parts in zip(screens, links, strict=True):
        each.sendall(f"GET {parts.path}/events HTTP/1.1\r\nHost: {parts.netloc}\r\n\r\n".encode())
        assert each.recv(12) == b"HTTP/1.1 200"
        threading.Thread(target=read, args=[each], daemon=True).start()
    yield
    for each in screens:
        each.shutdown(socket.SHUT_RDWR)
        each.close()


def evening(folder):
    with playing(folder, 1) as (campaign, server, gm):
        kernel, table = server.kernels[0], gm.context.new_page()
        report("A kernel at rest", kernel.memory_info().rss / 1e6, "MB", most=200)
        party = campaign.party.members
        phones = [server.link_of(campaign, party[number % len(party)]) for number in range(20)]
        table.goto(phones[0])
        delays = []
        with watching(phones[1:]):
            for number in range(15):
                began = time.perf_counter()
                campaign.people.edit(party[0], max_hp=700 + number)
                table.wait_for_function("(text) => document.body.innerText.includes(text)", arg=f"/ {700 + number}")
                delays.append(1000 * (time.perf_counter() - began))
        report("One of 20 phones follows a change, at worst", max(delays), "ms", most=300)
        table.close()
        gm.open("Encounter")

        times = {0: [], 20: []}
        for count in [0, 20] * 8:
            with watching(phones[:count]):
                times[count] += [timed(gm, "Next turn") for _ in range(10)]
        alone, watched = map(statistics.median, times.values())
        report("A tap with 20 phones, to one with none", watched / alone, "×", most=1.2)

        before = kernel.memory_info().rss
        for _ in range(1000):
            gm.press("n")
        report("Kernel memory after 1,000 taps, to before", kernel.memory_info().rss / before, "×", most=1.1)


def page_load(folder):
    campaign_of(folder / "campaign", 1)
    cell = nbformat.v4.new_code_cell("import ipywidgets\nipywidgets.Button(description='One')")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), folder / "one.ipynb")
    [free], port = network.listen(0, public=False)
    free.close()
    line = [
        sys.executable,
        "-m",
        "voila",
        "one.ipynb",
        f"--port={port}",
        "--Voila.ip=127.0.0.1",
        "--no-browser",
        "--preheat_kernel=True",
    ]
    # Voila's own template, less its two links to a CDN, which would make the yardstick slow.
    stock = (share := folder / "voila" / "templates" / "offline") / "index.html.j2"
    share.mkdir(parents=True)
    (share / "conf.json").write_text('{"base_template": "lab"}')
    stock.write_text(
        '{% extends "voila/templates/lab/index.html.j2" %}'
        '{% block notebook_css %}{{ resources.include_js("static/voila-style.js") }}{% endblock %}'
    )
    plain = subprocess.Popen(
        [*line, "--template=offline"],
        cwd=folder,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"JUPYTER_PATH": str(folder)},
    )
    try:
        with sync_playwright() as playwright, Server(folder / "campaign") as server:
            page, times = chromium(playwright).new_page(), {"ours": [], "plain": []}
            for _ in range(6):
                for name, address, mark in [
                    ("plain", f"http://127.0.0.1:{port}/", ".jupyter-button"),
                    ("ours", server.address, ".gm .people"),
                ]:
                    time.sleep(7)  # for the last page's kernel to be replaced
                    page.goto(address, wait_until="commit")
                    times[name].append(
                        page.wait_for_function(
                            "(mark) => document.querySelector(mark)?.checkVisibility() && performance.now()", arg=mark
                        ).json_value()
                    )
                    page.goto("about:blank")
    finally:
        plain.terminate()
    ours, plain = (statistics.median(times[name][1:]) for name in ("ours", "plain"))
    report("A warm page load", ours, "ms")
    report("A warm page load, to a one-button Voila page", ours / plain, "×", most=1.5)


BENCHMARKS = [taps, evening, page_load]
