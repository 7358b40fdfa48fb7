"""Tools that are drawn only when a test looks at them, and whose slow work waits until a test does it."""

import json

from bs4 import BeautifulSoup

from gmkit import hominid, ui
from gmkit.ui.desk import Desk
from gmkit.ui.jobs import Job, Jobs


class HeldJobs(Jobs):
    def ask(self, place, key, work):
        if place not in self.by_place or self.by_place[place].key != key:
            self.by_place[place] = Job(key, work)
        return self.by_place[place]


def finish(job):
    job.result, job.done = job.work(lambda progress: None), True
    return job.result


def opened(campaign, slug, *tabs):
    """Any tool or part of one, in a widget that has those `tabs` and is open at Dice."""
    desk = Desk(campaign, ui._KINDS, {"Tools": ["dice", *(ui.TOOLS[name].slug() for name in tabs)]})
    desk.jobs = HeldJobs(desk.lock)
    return desk.tool(slug)


def drawn(tool):
    return BeautifulSoup(tool.draw(), "html.parser")


def text_of(element):
    return " ".join(element.get_text(" ").split())


def says(tool):
    return text_of(drawn(tool))


def texts(tool, selector):
    return [text_of(each) for each in drawn(tool).select(selector)]


def press(tool, name):
    """Tap the first button whose words start so, with none of its form's fields."""
    buttons = drawn(tool).select("button[data-do]")
    button = next(each for each in buttons if (each.get("aria-label") or text_of(each)).startswith(name))
    return tool.tap(button["data-do"], **json.loads(button.get("data-with", "{}")))


def fishers(*names, **changes):
    """Typical ones: 11 HP, See 60%, a wood spear at 55% and a wood knife."""
    fisher = hominid.beast("fisher", typical=True)
    return [hominid.edit(fisher, name=name, **changes) for name in names]
