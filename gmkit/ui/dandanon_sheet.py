"""The sheet of a Dandanon character: stat rolls, hobbies, and overruling their numbers."""

from typing import Annotated, Any

from gmkit.dandanon import Character
from gmkit.dandanon.classes import ClassBonus
from gmkit.dandanon.statistics import StatRoll
from gmkit.errors import GmkitError
from gmkit.ui.buttons import button
from gmkit.ui.choices import Choice
from gmkit.ui.fields import D100, Number, Typed, whole_number
from gmkit.ui.tool import Tool


class DandanonSheet(Tool):
    title = "Dandanon sheet"
    multiplier = Choice(Annotated[int, whole_number(1, 20, needed=True)], 3)

    def _saved(self, who: str) -> Character:
        if not isinstance(character := self.campaign.people[who], Character):
            raise GmkitError(f"{character.name} is not a Dandanon character.")
        return character

    def view(self) -> dict[str, Any]:
        person = self._saved(self.desk.person)
        return {
            "person": person,
            "classes": list(dict.fromkeys([person.social_class.name, *self.rules.rows(ClassBonus)])),
        }

    @button
    def stat_roll(self, who: str, stat: str, d100: D100 = None, increase_roll: D100 = None) -> StatRoll:
        with self.campaign.action(f"{stat} roll by {self._saved(who).name}"):
            after, result = self._saved(who).stat_roll(stat, self.multiplier, roll=d100, increase_roll=increase_roll)
            self.campaign.people.save_dandanon(after)
        return result

    @button
    def award(self, who: str, skill: str, bonus: Number) -> None:
        with self.campaign.action(f"Award {self._saved(who).name} a hobby"):
            self.campaign.people.save_dandanon(self._saved(who).award(skill, bonus))

    @button
    def edit(
        self,
        who: str,
        words: dict[str, str] | None = None,
        numbers: dict[str, Number] | None = None,
        stats: dict[str, Number] | None = None,
        life: dict[str, Typed] | None = None,
    ) -> str:
        """Only what was changed in the form arrives, so another window's changes are not written over."""
        changes: dict[str, Any] = {**(words or {}), **(numbers or {}), **({"stats": stats} if stats else {})}
        changes |= life or {}
        return f"{self.campaign.people.edit(who, **changes).name} is saved."
