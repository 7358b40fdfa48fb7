"""Real servers and a real browser, for the tests, the benchmarks and the screenshots."""

import http.client
import math
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import Error

from gmkit import dandanon, hominid, ui

ROOT = Path(__file__).parents[1]
LAPTOP, TABLET, PHONE = (1366, 768), (820, 1100), (390, 800)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
NO_BROWSER = "There is no Chromium. Install it with your system's packages, or run: uv run playwright install chromium"


def chromium(playwright):
    """The system's Chromium, or else Playwright's own, or else None."""
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    try:
        return playwright.chromium.launch(executable_path=found, args=QUIET)
    except Error:
        return None


def ask(address, method="GET", headers=None):
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.netloc, timeout=60)
    connection.request(method, f"{parts.path}?{parts.query}", headers=headers or {})
    return connection.getresponse()


class Server:
    """`gmkit serve` or `gmkit lab`, on a free port of loopback."""

    def __init__(self, folder, *arguments, command=(sys.executable, "-m", "gmkit"), **options):
        self.home = tempfile.TemporaryDirectory()
        self.log = Path(self.home.name) / "log"
        private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        options["env"] = options.get("env", os.environ) | dict.fromkeys(private, self.home.name)
        verb, *rest = arguments or ["serve"]
        with self.log.open("wb") as log:
            line = [*command, verb, "--campaign", str(folder), "--port", "0", "--no-browser", *rest]
            self.process = subprocess.Popen(line, stdout=log, stderr=log, stdin=subprocess.DEVNULL, **options)
        wait_for(lambda: re.search(r"token=\w+\s", self.output) or self.process.poll() is not None, 90)
        assert self.process.poll() is None, self.output
        self.address, *others = re.findall(r"http://127\S+", self.output)
        self.players = others[0] if others else None
        self.port = int(self.address.split(":")[2].partition("/")[0])
        wait_for(lambda: any(each.laddr.port == self.port for each in self.listening), 60)

    def link_of(self, campaign, member):
        return self.players.rpartition("/")[0] + campaign.addresses.keys.path(member.id)

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    @property
    def listening(self):
        return [each for each in psutil.Process(self.process.pid).net_connections() if each.status == "LISTEN"]

    @property
    def kernels(self):
        """Oldest first."""
        children = psutil.Process(self.process.pid).children(recursive=True)
        return sorted((each for each in children if is_running(each)), key=lambda each: each.create_time())

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
            self.process.wait(60)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_for(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


class GM:
    """Uses a screen as a GM does: by the words on its buttons and fields."""

    def __init__(self, browser, address, size=LAPTOP, dark=False, tab=None):
        viewport = dict(zip(["width", "height"], size, strict=True))
        self.context = browser.new_context(viewport=viewport, color_scheme="dark" if dark else "light")
        self.page, self.errors, self.requests = self.context.new_page(), [], []
        self.page.set_default_timeout(15_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(address + (f"&tab={tab}" if tab else ""))
        self.main, self.notice = self.page.locator(".gm main"), self.page.locator(".notice")
        self.person, self.last_tap, self.actions = self.page.locator(".gm .person"), (0, "", 0, 0), 0
        if "/lab/" not in address:
            self.settle()

    def settle(self):
        try:
            self.page.locator(".gm .frame:not([aria-busy]) main").first.wait_for(timeout=60_000)
        except Exception as error:
            error.add_note(f"The page says {self.page.inner_text('body')[:300]!r}, with the errors {self.errors}")
            raise

    def tap(self, name, within=None, nth=0):
        """A name that ends in … matches the start of a button's words."""
        words = re.compile("^" + re.escape(name[:-1]).replace("/", r"\/")) if name.endswith("…") else name
        self.click((within or self.page).get_by_role("button", name=words, exact=True).nth(nth), name)

    def aim(self, control, name=""):
        """The spot to tap. It waits where the screen would take the tap for the second half of a double one."""
        control.scroll_into_view_if_needed()
        box, (then, last, x, y) = control.bounding_box(), self.last_tap
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if (name == last and name not in ui.PLACES) or math.dist(spot, (x, y)) < 60:
            time.sleep(max(then + 0.42 - time.monotonic(), 0))
        return spot

    def click(self, button, name=""):
        spot = self.aim(button, name)
        button.click()
        self.last_tap, self.actions = (time.monotonic(), name, *spot), self.actions + 1
        self.settle()

    def field(self, label, within=None):
        labels = (within or self.page).locator("label:visible").filter(has=self.page.get_by_text(label, exact=True))
        return labels.locator("input, select, textarea").first

    def type(self, label, text, then="Tab", within=None):
        self.field(label, within).fill(str(text))
        self.page.keyboard.press(then)
        self.actions += 1
        self.settle()

    def choose(self, label, option, within=None):
        self.field(label, within).select_option(label=option)
        self.actions += 1
        self.settle()

    def unfold(self, summary, within=None):
        fold = (within or self.page).locator("summary", has_text=summary).first
        self.aim(fold, summary)
        fold.click()

    def open(self, tool):
        [place] = [name for name, kinds in ui.PLACES.items() if ui.TOOLS[tool] in kinds]
        self.tap(place, self.page.locator(".places"))
        if self.main.get_attribute("aria-label") != tool:
            self.tap(tool, self.page.locator(".tabs"))

    def row(self, name):
        return self.main.locator(".people > li").filter(has=self.page.locator(".who > b").get_by_text(name, exact=True))

    def download(self, name, within=None):
        with self.page.expect_download() as waiting:
            self.tap(name, within)
        return Path(waiting.value.path()).read_bytes()

    def press(self, key):
        self.page.keyboard.press(key)
        self.settle()

    def too_wide(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.page.goto("about:blank")  # as when a tab is closed, which shuts its kernel down
        self.context.close()


def furnish(campaign):
    """A campaign in mid-play, so that every tab has something to show."""
    campaign.adventures.add(hominid.the_disease())
    campaign.people.keep(hominid.beast("sabretooth", 1))
    campaign.people.save_dandanon(dandanon.character("hill elf", seed=1))
    campaign.journey.next_day("Lake", encounter_roll=100, seed=1)
    campaign.journey.set_trap("Elkorn", roll=1)
    fight = campaign.adventures.fight("The Disease", "The pursuers")
    fight.next_turn()
    fight.attack("Swifoot", "Slaver 1", defence="evade", attack_roll=21, defence_roll=77, damage_roll=5)
    fight.attack("Slaver 2", "Elkorn", defence="parry", attack_roll=34, defence_roll=12, damage_roll=3)
    fight.attack("Slaver 3", "Rainong", defence="none", attack_roll=8, damage_roll=5)
    fight.condition("Slaver 1", "stunned", rounds=2)


# For each tool that has a tab, the taps that unfold the most of it.
TOUR = {
    "Adventure": ["The rescue", "Call for Sneak", "Roll for Mossa"],
    "Journal": ["The pursuers…", "Correct this line"],
    "Encounter": ["Rainong…"],
    "Odds": [],
    "Party": ["Listen", "Roll for all", "Mossa…", "Barter", "Camp", "Magic"],
    "Tribe": ["Family tree", "Let a year pass", "One-eye"],
    "Social class": ["Roll the class", "Roll a village"],
    "Characters": ["Make one in a tap"],
    "Dandanon characters": ["Allocate for me", "Save the character"],
    "World": ["Barrens"],
    "Time": ["A day passes"],
    "Beasts": ["Mammoth", "Roll"],
    "Tables": ["Roll"],
    "Rules": ["Weapons", "Throwing…"],
    "Dice": ["3D6", "1D20"],
    "Campaign": ["Back up now"],
    "Players": ["Mossa"],
}
