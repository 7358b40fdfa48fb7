"""The Time tool."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gmkit.campaign.records import World
from gmkit.campaign.results import Result, Said
from gmkit.dice import Dice
from gmkit.hominid import Creature
from gmkit.hominid.health import Stage, stage, wasting
from gmkit.hominid.world import SEASONS, travel_number
from gmkit.names import count
from gmkit.ui.buttons import button, link
from gmkit.ui.fields import D100
from gmkit.ui.tool import Tool

NEWS = "news"
MOST_LISTED = 40


class Patient(NamedTuple):
    person: Creature
    stage: Stage | None
    loss: Dice  # what the disease takes tomorrow


class TimeTool(Tool):
    """Its value is `campaign.world`, which has the date."""

    title, parts = "Time", ("years",)

    def shown(self) -> World:
        return self.campaign.world

    def view(self) -> dict[str, Any]:
        campaign, rules, world = self.campaign, self.rules, self.shown()
        news = self.result(NEWS)
        mending = campaign.people.mending(settled=True)
        mending.sort(key=lambda each: each.id not in world.party)
        return {
            "world": world,
            "seasons": SEASONS,
            "length": min(max(travel_number("Days in a season", rules), world.day), 150),
            "party": campaign.party.members,
            "patients": [Patient(each, stage(each, rules), wasting(each, rules)) for each in mending[:MOST_LISTED]],
            "unlisted": max(len(mending) - MOST_LISTED, 0),
            "asked": [each for each in campaign.party if isinstance(each, Creature) and each.asked_in == world.season],
            "news": news.lines if news.title == world.date else (),
            "ids": {each.name: each.id for each in [*campaign.people.sick(), *campaign.party]},
        }

    def _pass(self, label: str, passing: Callable[[], list[str]]) -> None:
        with self.campaign.action(label):
            lines = tuple(Said(text=text) for text in passing() or ["Nothing has changed but the date."])
            self.campaign.store.put(Result(id=NEWS, title=self.campaign.world.date, lines=lines))

    @button
    def rest(self, days: int = 1, typed: dict[str, D100] | None = None) -> None:
        self._pass(f"Let {count(days, 'day')} pass", lambda: self.campaign.journey.rest(days, typed=typed))

    @button
    def next_season(self, typed: dict[str, D100] | None = None) -> None:
        self._pass("Next season", lambda: self.campaign.journey.next_season(typed=typed))

    @button
    def next_year(self, typed: dict[str, D100] | None = None) -> None:
        self._pass("Next year", lambda: self.campaign.journey.next_year(typed=typed))

    @link
    def cure(self, who: str) -> None:
        self.campaign.journey.cure(who)
