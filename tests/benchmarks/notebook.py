"""The campaign notebook at its largest: searching, an idle screen, and editing one table among many."""

import itertools
import random
import statistics
import time
from contextlib import contextmanager

from benchmarks.figures import report, seconds
from benchmarks.in_browser import TAP
from playwright.sync_api import sync_playwright
from stage import GM, Server, chromium, furnish

from gmkit import Campaign, hominid, rulebook
from gmkit.campaign.search.words import words_of

PEOPLE, PAGES, TABLES, LINES = 2000, 500, 500, 50_000
WORDS_IN_A_PAGE, ROWS_IN_A_TABLE = 600, 20
SEARCHES = ["mossa", "msosa", "the spear", "slaver hits mossa", "wolf tusk river", "parry a throw", "xyzzy rule"]

# From the key to the frame after the answer has been drawn.
KEYSTROKE = """async (box, text) => {
    const frame = document.querySelector(".gm .frame"), began = performance.now();
    await new Promise((done) => {
        const watcher = new MutationObserver(() => frame.hasAttribute("aria-busy") || (watcher.disconnect(), done()));
        watcher.observe(frame, { attributes: true });
        box.value = text;
        box.dispatchEvent(new Event("input", { bubbles: true }));
    });
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - began;
}"""


class Prose:
    """The rules' words, as often as the rules use them, with one in ten from 20,000 rare ones."""

    def __init__(self):
        self.random = random.Random(1)
        common = [word for topic in rulebook.topics().values() for word in words_of(topic.text)]
        syllables = [first + second for first in "bdfghklmnprstvwz" for second in "aeiou"]
        rare = ["".join(self.random.choices(syllables, k=self.random.randint(2, 4))) for _ in range(20_000)]
        self.words = rare + self.random.choices(common, k=9 * len(rare))

    def __call__(self, length):
        return " ".join(self.random.choices(self.words, k=length))


def large_campaign(folder):
    campaign, prose = Campaign(folder), Prose()
    with campaign.action("Prepare"):
        furnish(campaign)
        while len(campaign.people.settled()) < PEOPLE:
            campaign.tribes.add(hominid.tribe(seed=len(campaign.tribes.saved)))
    names = campaign.people.names()
    party = [each.name for each in campaign.party.members]
    for _ in range(LINES // 500):
        with campaign.action("An evening"):
            for _ in range(500):
                who, whom = prose.random.choice(party), prose.random.choice(names)
                campaign.journal.write("note", f"{who} hits {whom} with the spear, {prose(8)}.")
    (folder / "pages").mkdir(exist_ok=True)
    for number in range(PAGES):
        scenes = [f"## {prose(2)}\n[[{prose.random.choice(names)}]] {prose(WORDS_IN_A_PAGE // 4)}" for _ in range(4)]
        (folder / "pages" / f"{prose(2)} {number}.md").write_text("\n\n".join(scenes), encoding="utf-8")
    for number in range(TABLES):
        rows = [f"{roll + 1},{prose(6)}" for roll in range(ROWS_IN_A_TABLE)]
        (folder / "tables" / f"Finds {number}.csv").write_text("\n".join(["Roll,Find", *rows]), encoding="utf-8")
    return campaign


def as_typed(searches):
    return [text[:length] for text in searches for length in range(1, len(text) + 1)]


def once(work):
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def search(folder):
    campaign, prose = large_campaign(folder), Prose()
    report("The first search, with nothing warmed up", once(lambda: campaign.search("mossa")), "ms")
    texts = as_typed([*SEARCHES, *(prose(length % 3 + 1) for length in range(30))])
    times = [1000 * seconds(lambda text=text: campaign.search(text), 3) for text in texts]
    report(f"`campaign.search`, median of {len(texts)} texts", statistics.median(times), "ms", most=30)
    report("`campaign.search`, the slowest of them", max(times), "ms", most=30)

    times = []
    for change in [lambda: campaign.journey.next_day(seed=1), campaign.undo] * 5:
        change()
        times.append(once(lambda: campaign.search("mossa")))
    report("`campaign.search`, just after an action or an undo", statistics.median(times), "ms", most=30)


def table_edit(folder):
    campaign, numbers = large_campaign(folder), itertools.count()

    def outside():
        (folder / "tables" / "Finds 7.csv").write_text(f"Roll,Find\n1,bead {next(numbers)}\n2,shell", encoding="utf-8")
        campaign.problems()

    def inside():
        campaign.library.edit("Finds 7.csv", f"Roll,Find\n1,bead {next(numbers)}\n2,shell")
        campaign.problems()

    report(f"Reading and checking one edited table of {TABLES}", 1000 * seconds(outside), "ms", most=100)
    report(f"Saving and checking one table of {TABLES}", 1000 * seconds(inside), "ms", most=100)


@contextmanager
def on_screen(folder):
    """The large campaign in Chromium, once the page's kernel and the spare one have warmed up."""
    campaign = large_campaign(folder)
    with sync_playwright() as playwright, Server(folder) as server, GM(chromium(playwright), server.address) as gm:
        while share_of_a_core(server.kernels, 2) > 0.1:
            pass
        yield campaign, server, gm


def share_of_a_core(processes, duration):
    def used():
        return sum(times.user + times.system for times in (each.cpu_times() for each in processes))

    before = used()
    time.sleep(duration)
    return (used() - before) / duration


def large_screen(folder):
    with on_screen(folder) as (_, server, gm):
        report("An idle screen's kernel", 100 * share_of_a_core(server.kernels[:1], 20), "% of a core", most=2)
        report("Its memory", server.kernels[0].memory_info().rss / 1e6, "MB")
        for tab in ("Encounter", "Party", "Tables"):
            gm.open(tab)
            times = [gm.field("Search").evaluate(KEYSTROKE, text) for text in as_typed(SEARCHES)]
            report(f"A keystroke in the search, drawn over {tab}, median", statistics.median(times), "ms", most=100)
            report("The same, 95th percentile", statistics.quantiles(times, n=20)[-1], "ms", most=100)
            gm.field("Search").evaluate(KEYSTROKE, "")

        gm.tap("Finds 0")
        times = []
        for number in range(10):
            time.sleep(0.37)  # out of step with the screen's looks
            (folder / "tables" / "Finds 0.csv").write_text(f"Roll,Find\n1,bead {number}\n2,shell", encoding="utf-8")
            shown = "(text) => document.querySelector('.gm main').textContent.includes(text)"
            times.append(once(lambda text=f"bead {number}", shown=shown: gm.page.wait_for_function(shown, arg=text)))
        report("A table edited outside is on the screen, at worst", max(times), "ms", most=700)


def long_page(prose, names):
    """About 5,000 words, with 100 links, 20 dice, 10 quotes, 10 rolls and 5 fights, all on show at once."""
    blocks = []
    for number in range(50):
        links = [f"[[{name}]]" for name in prose.random.sample(names, 2)]
        blocks.append(f"{prose(40)} {links[0]} **{prose(2)}** {prose(40)} {links[1]}.")
        if number % 5 == 0:
            blocks += [f"### {prose(2)}", f"> {prose(75)}", "- `roll: See -20` `dice: 2D6` `dice: [[Spirits]]`"]
        if number % 10 == 0:
            blocks.append(f"`fight: {number // 10 + 1} slavers`")
    return "\n\n".join(blocks)


def pages(folder):
    with on_screen(folder) as (campaign, _, gm):
        prose, names, opening, odds = Prose(), campaign.people.names(), [], []
        gm.open("Adventure")
        for number in range(7):
            (folder / "pages" / f"Long {number}.md").write_text(long_page(prose, names), encoding="utf-8")
            if gm.main.get_by_role("button", name="Pages", exact=True).count():
                gm.tap("Pages")
            time.sleep(1.5)
            opening.append(gm.main.get_by_role("button", name=f"Long {number} ").evaluate(TAP))
            done = "() => !document.querySelector('.fight .stale')"
            odds.append(once(lambda done=done: gm.page.wait_for_function(done)))
        report("A new page of 5,000 words opens, median", statistics.median(opening), "ms", most=100)
        report("The odds of its five fights follow after", statistics.median(odds), "ms")


BENCHMARKS = [search, table_edit, large_screen, pages]
