"""The Social class tool."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any

from gmkit import dandanon
from gmkit.campaign.results import Result
from gmkit.dandanon import Race, SocialClass
from gmkit.dandanon.classes import LARGEST_VILLAGE, ClassBonus, class_table
from gmkit.dandanon.races import UPBRINGINGS
from gmkit.errors import GmkitError
from gmkit.names import find
from gmkit.rules import Rules
from gmkit.ui.buttons import button
from gmkit.ui.choices import Choice
from gmkit.ui.fields import D100, Typed, whole_number
from gmkit.ui.tool import Tool

if TYPE_CHECKING:
    import pandas as pd

CLASS, VILLAGE = "social class", "village"


def _fault(race: Race, rules: Rules) -> str:
    """Why a race cannot even be shown. A class that has no bonuses only stops the roll that finds it."""
    try:
        race.check(rules)
        rules.table(race.classes)
    except GmkitError as error:
        return str(error)
    return ""


class DandanonTool(Tool):
    """A tool that makes people of one race."""

    race = Choice(str, "Human", lambda tool, name: dandanon.race(name, tool.rules), bookmark=True)
    upbringing = Choice(str, "mixed", lambda tool, name: find(name, UPBRINGINGS, "upbringing"))

    @property
    def kind(self) -> Race:
        """The chosen race, or the first if that has left the GM's tables or cannot be used."""
        races = self.races
        if not races:
            raise GmkitError(f"No race can be used. {' '.join(self.left_out[:1])}")
        return races.get(self.race) or next(iter(races.values()))

    @property
    def races(self) -> dict[str, Race]:
        rules = self.rules
        return {name: race for name, race in rules.rows(Race).items() if not _fault(race, rules)}

    @property
    def left_out(self) -> list[str]:
        """Why some races are not offered."""
        rules = self.rules
        faults = {name: _fault(race, rules) for name, race in rules.rows(Race).items()}
        return [f"{name} is left out. {fault}" for name, fault in faults.items() if fault]

    def view(self) -> dict[str, Any]:
        rules = self.rules
        return {
            "races": list(self.races),
            "race": self.kind,
            "upbringings": UPBRINGINGS if "Human" in rules.rows(Race) else [self.upbringing],
            "rows": list(rules.rows(ClassBonus)),
        }


class SocialClassTool(DandanonTool):
    """Its value is the `dandanon.SocialClass` that was last rolled for the chosen race."""

    title = "Social class"
    player = Choice(bool, False)
    people = Choice(Annotated[int, whole_number(1, LARGEST_VILLAGE, needed=True)], 100)

    def shown(self) -> SocialClass | None:
        rank, table = self.result(CLASS).rank, class_table(self.kind, self.upbringing, self.rules)
        return rank if rank and (rank.race, rank.table) == (self.kind.name, table.name) else None

    def view(self) -> dict[str, Any]:
        village = self.result(VILLAGE)
        counts = Counter(row[village.headings.index("class")] for row in village.rows)
        return super().view() | {
            "table": class_table(self.kind, self.upbringing, self.rules),
            "rank": self.shown(),
            "left_out": self.left_out,
            "village": village,
            "counts": dict(counts.most_common()),
        }

    def frame(self) -> tuple[str, "pd.DataFrame"]:
        if not (village := self.result(VILLAGE)).rows:
            raise GmkitError("Roll a village first.")
        return village.title, village.to_frame()

    @button
    def roll(self, d100: D100 = None, counts_as: str = "", money: Typed = None) -> None:
        options: dict[str, Any] = {"player": self.player, "upbringing": self.upbringing, "rules": self.rules}
        rank = dandanon.social_class(self.kind.name, d100, counts_as=counts_as or None, money=money, **options)
        with self.campaign.action(f"Roll a social class: {rank.name}"):
            self.campaign.store.put(Result(id=CLASS, rank=rank))

    @button
    def roll_village(self) -> None:
        folk = dandanon.village(self.kind.name, self.people, upbringing=self.upbringing, rules=self.rules)
        with self.campaign.action("Roll a village"):
            self.campaign.store.put(Result.of_frame(VILLAGE, f"{self.kind.name} village", folk))
