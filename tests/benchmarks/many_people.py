"""Each tool's slowest tap with 20,000 people: `uv run python tests/benchmarks/run.py many_people`.

Taps go through the screen's HTML. What is timed is the processor's work on the answer, drawing included.
"""

import os
import statistics
import sys
import threading
import time
from collections import defaultdict
from unittest.mock import patch

import browserless
from benchmarks.figures import report
from benchmarks.in_browser import TAPS
from stage import TOUR, furnish

from gmkit import Campaign, dandanon, hominid, ui
from gmkit.campaign.players import players_view
from gmkit.campaign.store import new_id

PEOPLE = 20_000
ROUNDS = 3
SLUGS = {tool: kind.slug() for tool, kind in ui.TOOLS.items() if tool in TOUR}
SHAPES = {"young tribes": (30, 30), "old tribes": (200, 35)}  # the members of each, and how many of them live


def populous(folder, members, living):
    campaign = Campaign(folder)
    models = [hominid.tribe(seed=seed) for seed in range(20)]
    folk = [member for tribe in models for member in tribe.members]
    with campaign.action("Prepare"):
        furnish(campaign)
        for first in range(0, PEOPLE, members):
            people = [newcomer(folk, first + place, alive=place < living) for place in range(members)]
            campaign.tribes.add(models[first // members % 20].but(name=f"Tribe {first}", members=tuple(people)))
        campaign.people.keep(*(newcomer(folk, PEOPLE + number, alive=True) for number in range(300)))
        campaign.people.keep(*(dandanon.npc(seed=seed) for seed in range(100)))
        for number in range(100):
            campaign.encounter(f"Old fight {number}").add("4 apes")
        names = campaign.people.names()[::100]
        for number in range(100):
            links = " ".join(f"[[{name}]]" for name in names[number : number + 30])
            campaign.pages.write(f"Tale {number}", f"{links}\n\n`fight: {names[-1]}, 2 slavers` `fight: Misspelt`")
        battle = campaign.encounter("Battle")
        battle.add_party()
        battle.add("6 slavers", seed=1)
        battle.next_turn()
    campaign.change_world("Stock up", food=100)  # so that a backup is made now
    campaign.close()


def newcomer(folk, number, *, alive):
    """One in 400 is wounded, and one in 1,000 is sick."""
    model = folk[number % len(folk)]
    hp = max(model.hp - (number % 400 == 0), 1) if alive else 0
    sick_days = 1 if alive and number % 1000 == 1 else None
    return model.but(name=f"{model.name} {number}", hp=hp, sick_days=sick_days)


def milliseconds(work, clock=time.thread_time):
    began = clock()
    work()
    return 1000 * (clock() - began)


class Player:
    """It uses a screen, and notes what each answer took."""

    def __init__(self, campaign):
        self.campaign, self.screen = campaign, ui.gm_screen(campaign)
        self.times = defaultdict(list)
        self.doing = "", ""

    def time(self, tool, what, work):
        self.times[tool].append((milliseconds(work), what))

    def _handle_custom_msg(self, message, buffers):
        self.time(*self.doing, lambda: self.screen._handle_custom_msg(message, buffers))
        notice = self.screen.desk.notice
        if notice and notice.error:
            print(f"{self.doing} was refused, and is not counted: {notice.text}", file=sys.stderr)
            self.times[self.doing[0]].pop()

    @property
    def reply(self):
        return self.screen.reply

    def send(self, tool, slug, action, **values):
        self.doing = tool, action
        browserless.send(self, action, values, slug)

    def tap(self, tool, words):
        """The first button with these words. Some are there only as the dice fall."""
        for button in browserless.page(self.screen).select(":is(main, aside, footer, .finder) button[data-do]"):
            if words in (button.get("aria-label") or "") + " ".join(button.text.split()):
                self.doing = tool, words
                browserless.use(self, button)
                return
        print(f"{tool} has no button for “{words}”.", file=sys.stderr)

    def open(self, tool):
        self.send(tool, "bar", "close_person")
        self.send(tool, "bar", "open_tab", tab=SLUGS[tool])


def usual_taps(player):
    for tool in SLUGS:
        player.open(tool)
        if tool == "Adventure":
            player.send(tool, "adventure", "open_page", name="The Disease")
        for words in TAPS.get(tool, []):
            player.tap(tool, words)


def changes(player, other):
    """Each is followed by what has to notice it."""
    campaign = player.campaign
    someone = campaign.tribes.saved[50].members[1]
    player.open("Encounter")
    player.send("Encounter", "encounter", "add", who=f"2 apes, {campaign.people[someone].name}")
    player.send("Person", "bar", "open_person", who=someone)
    player.send("Person", "person", "note", who=someone, text="See [[Tale 1]].")
    player.time("Person", "rename", lambda: campaign.people.edit(someone, name=f"Ug {new_id()}"))
    player.open("Tribe")
    player.send("Tribe", "tribe", "roll")
    player.tap("Tribe", "Keep")
    player.send("Tribe", "bar", "undo")
    player.open("Adventure")
    player.send("Adventure", "adventure", "open_page", name="Tale 1")
    other.journey.rest(1)
    player.time("Adventure", "another window's save", player.screen.desk.on_change)
    for text in ("", "a", "sto"):
        player.time("Link suggestions", f"[[{text}", lambda text=text: campaign.links.suggestions(text))
    player.send("Search", "finder", "stranger", game="Hominid")
    for text in ("s", "sto", "warrior", "tribe 600"):
        player.send("Search", "finder", "set", text=text)
    player.send("Search", "finder", "set", text="")
    player.time("The players' view", "drawing", lambda: players_view(campaign))


def play(folder, shape):
    opened = []
    report(f"{shape}: opening the campaign", milliseconds(lambda: opened.append(Campaign(folder))), "ms")
    [campaign], other = opened, Campaign(folder)
    with patch.dict(os.environ, GMKIT_SERVING=str(folder)):
        player, more, pieces = Player(campaign), [True], []
    frame = player.screen.desk.on_change.__self__
    list(frame._warm_up())  # this and the search are what a served screen does by itself, between taps
    while more[-1]:
        pieces.append(milliseconds(lambda: more.append(frame._prepare_search())))
    report(f"{shape}: preparing the search", sum(pieces), "ms")
    report(f"{shape}: the longest piece of that", max(pieces), "ms", most=100)
    for _ in range(ROUNDS):
        usual_taps(player)
        changes(player, other)
    for tool, times in player.times.items():
        by_tap = defaultdict(list)
        for taken, what in times:
            by_tap[what].append(taken)
        taken, what = max((statistics.median(each), what) for what, each in by_tap.items())
        report(f"{shape}: {tool}, {what} (once, {max(times)[0]:.0f} ms for {max(times)[1]})", taken, "ms", most=100)
    during_a_backup(player, shape)
    player.screen.desk.jobs.stop()


def during_a_backup(player, shape):
    """By the clock, since what counts here is waiting for the other thread."""
    player.open("Time")
    backup = threading.Thread(target=player.campaign.backups.make, args=["kept"])
    began, waits = time.perf_counter(), []
    backup.start()
    while backup.is_alive():
        waits.append(milliseconds(lambda: player.send("Time", "time", "rest"), time.perf_counter))
        time.sleep(0.2)
    report(f"{shape}: a backup, in the background", 1000 * (time.perf_counter() - began), "ms")
    report(f"{shape}: A day passes, meanwhile", statistics.median(waits), "ms", most=100)


def many_people(folder):
    for shape, sizes in SHAPES.items():
        populous(folder / shape, *sizes)
        play(folder / shape, f"{PEOPLE:,} in {shape}")


BENCHMARKS = [many_people]
