"""The Time panel."""

from typing import Any

from gmkit.hominid.health import stage, wasting
from gmkit.ui.panel import D100, Panel, button


class TimePanel(Panel):
    title = "Time"
    news: list[str] = []

    def view(self) -> dict[str, Any]:
        campaign, rules = self.campaign, self.rules
        world = campaign.world
        settled = campaign.people.settled()
        mending = [each for each in campaign.people.mending() if each.id in settled]
        mending.sort(key=lambda each: each.id not in world.party)
        return {
            "world": world,
            "mending": [(each, stage(each, rules), wasting(each, rules)) for each in mending],
            "asked": [each.name for each in campaign.party if each.asked_in == world.season],
        }

    @button
    def rest(self, days: int, typed: dict[str, D100] | None = None) -> None:
        self.news = self.campaign.journey.rest(days, typed=typed) or ["Nothing has changed but the date."]

    @button
    def next_season(self) -> None:
        self.news = self.campaign.journey.next_season()

    @button
    def cure(self, who: str) -> None:
        self.campaign.journey.cure(who)
