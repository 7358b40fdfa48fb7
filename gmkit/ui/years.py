"""A tribe's year, as it is offered to the GM. The tribe does not change until it is accepted."""

from random import Random
from typing import Any

from markupsafe import Markup

from gmkit.campaign.disk import digest_of
from gmkit.campaign.records import SavedTribe
from gmkit.campaign.results import Result, Said
from gmkit.errors import GmkitError
from gmkit.hominid.years import Year
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.tool import Tool, new_seed


def _digest(year: Year) -> str:
    """It tells one telling of a year from another."""
    return digest_of(repr([event.text for event in year.events]).encode())[:12]


class YearsTool(Tool):
    title = "Years"
    asked_for = Choice(str, "")  # the id of a tribe whose year is wanted, due or not

    def _offered(self) -> SavedTribe | None:
        return self.campaign.store.get(SavedTribe, self.asked_for) or next(iter(self.campaign.years.due), None)

    def _draft(self, saved: SavedTribe) -> Result:
        """Which roll of the year is on offer, with a line for each event that is struck."""
        which = f"{saved.id} {saved.lived_to} {saved.tribe.years}"
        draft = self.result(f"year of {saved.id}")
        return draft if draft.title == which else Result(id=draft.id, title=which)

    def _telling(self, saved: SavedTribe) -> tuple[str, dict[str, str]]:
        """The seed, and the words of each struck event by its key."""
        draft = self._draft(saved)
        return f"{draft.title} {draft.roll}", {line.who: line.text for line in draft.lines}

    def _year(self, saved: SavedTribe) -> Year:
        seed, struck = self._telling(saved)
        key = seed, list(struck), self.campaign.store.stamp
        return self.remembered(
            "year", key, lambda: self.campaign.years.offer(saved.id, Random(seed), struck=list(struck))
        )

    def shown(self) -> Year | None:
        return self._year(saved) if (saved := self._offered()) else None

    def draw(self) -> Markup:
        return super().draw() if self._offered() else Markup()

    def view(self) -> dict[str, Any]:
        saved = self._offered()
        assert saved is not None
        year, tribe, due = self._year(saved), self.campaign.tribes[saved.id], self.campaign.years.due
        is_due = saved.is_behind(self.campaign.world)
        return {
            "saved": saved,
            "tribe": tribe,
            "year": year,
            "seen": _digest(year),
            "struck": self._telling(saved)[1],
            "is_due": is_due,
            "waiting": sum(self.campaign.world.years_gone - each.lived_to for each in due) - is_due,
            "ids": {each.name: each.id for each in tribe.members},
        }

    @link
    def ask_for(self, tribe: str = "") -> None:
        self.asked_for = tribe

    @link
    def strike(self, tribe: str, event: str) -> None:
        """Strike an event out by its key, or let it stand again."""
        saved = self.campaign.tribes.record(tribe)
        draft = self._draft(saved)
        others = tuple(line for line in draft.lines if line.who != event)
        events = [each for each in self._year(saved).events if each.key == event and each.can_be_struck]
        with self.campaign.action("Strike a line of the year" if events else "Let a line of the year be"):
            self.campaign.store.put(draft.but(lines=(*others, *(Said(who=event, text=it.text) for it in events))))

    @link
    def roll_again(self, tribe: str) -> None:
        with self.campaign.action("Roll the year again"):
            self.campaign.store.put(self._draft(self.campaign.tribes.record(tribe)).but(roll=new_seed(), lines=()))

    @button
    def accept(self, tribe: str, seen: str | None = None) -> str:
        """`seen` is the digest of the year that was on the screen."""
        with self.campaign.action(f"A year of {self.campaign.tribes.record(tribe).tribe.name}"):
            saved = self.campaign.tribes.record(tribe)
            seed, struck = self._telling(saved)
            year = self.campaign.years.accept(saved.id, Random(seed), struck=list(struck))
            if seen not in (None, _digest(year)):
                raise GmkitError("The tribe has just changed, and so has its year. Read it again.")
        self.asked_for = ""
        return f"The year of {saved.tribe.name} is in the journal."

    @link
    def skip(self, tribe: str, year: int | None = None) -> str:
        saved = self.campaign.tribes.record(tribe)
        if year not in (None, saved.lived_to):
            raise GmkitError("That year has passed already.")
        self.campaign.years.skip(saved.id)
        self.asked_for = ""
        return f"Everyone in {saved.tribe.name} is a year older."
