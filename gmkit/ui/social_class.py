"""The Social class tool."""

from contextlib import suppress
from math import ceil
from typing import TYPE_CHECKING, Annotated, Any

from traitlets import observe

from gmkit import dandanon
from gmkit.campaign.records import SavedVillage
from gmkit.campaign.results import Result
from gmkit.dandanon import Race, SocialClass, Village
from gmkit.dandanon.classes import ClassBonus, class_table
from gmkit.dandanon.races import UPBRINGINGS
from gmkit.dandanon.villages import LARGEST_VILLAGE
from gmkit.errors import GmkitError
from gmkit.names import find, plain
from gmkit.rules import Rules
from gmkit.ui.buttons import button, link, on_paper
from gmkit.ui.choices import Choice
from gmkit.ui.connection import Download
from gmkit.ui.fields import D100, Typed, whole_number
from gmkit.ui.tool import Tool

if TYPE_CHECKING:
    import pandas as pd

CLASS = "social class"
NAMELESS = "village"  # the result that an older gmkit saved, which has only classes and money
PAGE = 12  # households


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
    others = Choice[dict[str, int | None]](dict[str, Annotated[int | None, whole_number(0, 100)]], {})  # % by race
    village = Choice(str, "", lambda tool, name: tool.campaign.villages.record(name), bookmark=True)  # or the newest
    search = Choice(str, "")
    page = Choice(Annotated[int, whole_number(1, LARGEST_VILLAGE, needed=True)], 1)

    @observe("village", "search")
    def _to_the_first_page(self, change: object) -> None:
        self.page = 1

    def show(self, village: str, sought: str = "") -> None:
        """Open a village, at those of its people who were `sought`, if there are any."""
        found = self.campaign.villages[village]
        is_a_villager = plain(sought) not in plain(found.name) and found.matching(sought)
        self.choose({"village": village, "search": sought if is_a_villager else ""})

    @property
    def saved(self) -> SavedVillage | None:
        with suppress(GmkitError):
            return self.campaign.villages.record(self.village)
        return next(reversed(self.campaign.villages.saved), None)

    def _on_show(self) -> Village:
        if (saved := self.saved) is None:
            raise GmkitError("Roll a village first.")
        return self.campaign.villages[saved.id]

    @property
    def minorities(self) -> dict[str, int]:
        """The percentage of each race but the chosen one."""
        others = self.races.keys() - {self.kind.name}
        return {name: share for name, share in self.others.items() if share and name in others}

    def _listing(self, village: Village) -> dict[str, Any]:
        """One page of the households in which anyone is found."""
        found = village.matching(self.search)
        houses = list(dict.fromkeys(village.people[number].household for number in found))
        pages = max(ceil(len(houses) / PAGE), 1)
        page = min(self.page, pages)
        shown = set(houses[(page - 1) * PAGE : page * PAGE])
        listed = village.by_household(number for number in found if village.people[number].household in shown)
        return {"found": len(found), "page": page, "pages": pages, "households": listed}

    def shown(self) -> SocialClass | None:
        rank, table = self.result(CLASS).rank, class_table(self.kind, self.upbringing, self.rules)
        return rank if rank and (rank.race, rank.table) == (self.kind.name, table.name) else None

    def view(self) -> dict[str, Any]:
        saved = self.saved
        village = self._on_show() if saved else None
        return super().view() | {
            "table": class_table(self.kind, self.upbringing, self.rules),
            "rank": self.shown(),
            "left_out": self.left_out,
            "villages": {each.id: each.name for each in self.campaign.villages.saved},
            "saved": saved,
            "village": village,
            "listing": self._listing(village) if village else None,
            "nameless": self.result(NAMELESS),
        }

    def frame(self) -> "tuple[str, pd.DataFrame]":
        if (nameless := self.result(NAMELESS)).rows and not self.saved:
            return nameless.title, nameless.to_frame()
        village = self._on_show()
        return village.name, village.to_frame()

    @button
    def roll(self, d100: D100 = None, counts_as: str = "", money: Typed = None) -> None:
        options: dict[str, Any] = {"player": self.player, "upbringing": self.upbringing, "rules": self.rules}
        rank = dandanon.social_class(self.kind.name, d100, counts_as=counts_as or None, money=money, **options)
        with self.campaign.action(f"Roll a social class: {rank.name}"):
            self.campaign.store.put(Result(id=CLASS, rank=rank))

    @button
    def roll_village(self) -> None:
        others = self.minorities
        if (share := sum(others.values())) > 100:
            raise GmkitError(f"The other races add up to {share}%, and can be at most 100%.")
        with self.campaign.action("Roll a village"):
            self.campaign.store.delete(*self.campaign.store.many(Result, [NAMELESS]))
            self.campaign.villages.roll({self.kind.name: 100 - share} | others, self.people, upbringing=self.upbringing)
        self.reset("village", "search", "page")

    @link
    def turn_to(self, number: int) -> None:
        self.page = number

    @link
    def meet(self, id: str, number: int) -> None:
        self.desk.tool("person").show(self.campaign.villages.meet(id, number).id)

    @link
    def keep_village(self, id: str) -> str:
        self.campaign.villages.keep(id)
        return "The village is kept."

    @button
    def rename_village(self, id: str, name: str) -> None:
        self.campaign.villages.rename(id, name)

    @link
    def delete_village(self, id: str) -> None:
        self.campaign.villages.delete(id)

    @link
    def print_village(self, suffix: str) -> Download:
        village = self._on_show()
        return on_paper(village.name, suffix, self.rules.house, village)
