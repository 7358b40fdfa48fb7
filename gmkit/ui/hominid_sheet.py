"""The sheet of a Hominid person or beast: rolling their skills, and overruling their numbers."""

from collections.abc import Callable
from typing import Any

from gmkit import hominid
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Item, Outcome, gear
from gmkit.ui.buttons import button, link
from gmkit.ui.fields import D100, Modifier, Number, Typed
from gmkit.ui.tool import Tool


def lots(person: Creature) -> dict[str, Item]:
    """What someone carries, each under a key that stops matching if their goods change."""
    return {f"{person.id} {place} {item.name}": item for place, item in enumerate(person.gear)}


class HominidSheet(Tool):
    title = "Hominid sheet"

    def view(self) -> dict[str, Any]:
        person, rules = self.campaign.people.hominid(self.desk.person), self.rules
        return {"person": person, "lots": lots(person), "house": rules.house, "wares": list(gear.wares(rules))}

    def _play(self, rule: Callable[..., Outcome], who: str, **options: Any) -> Outcome:
        """In a fight, the roll also goes into its log."""
        fight = self.desk.tool("person").fight
        outcome: Outcome = (fight or self.campaign.people).play(rule, who, **options)
        return outcome

    def _item(self, who: str, lot: str) -> Item:
        person = self.campaign.people.hominid(who)
        if lot not in lots(person):
            raise GmkitError("Their goods have just changed, so nothing was done.")
        return lots(person)[lot]

    @button
    def roll_skill(self, who: str, skill: str, modifier: Modifier = 0, d100: D100 = None) -> Outcome:
        return self._play(hominid.roll_skill, who, skill=skill, modifier=modifier, roll=d100)

    @button
    def roll_attack(
        self, who: str, weapon: str, modifier: Modifier = 0, d100: D100 = None, damage: Typed = None
    ) -> Outcome:
        return self._play(hominid.roll_attack, who, weapon=weapon, modifier=modifier, roll=d100, damage_roll=damage)

    @button
    def edit(
        self,
        who: str,
        words: dict[str, str] | None = None,
        numbers: dict[str, Number] | None = None,
        characteristics: dict[str, Number] | None = None,
        skills: dict[str, Typed] | None = None,
        new_skill: str = "",
        new_score: Typed = None,
    ) -> str:
        """Only what was changed in the form arrives, so another window's changes are not written over."""
        emptied = [name for name, score in (skills or {}).items() if score is None]
        skills = {name: score for name, score in (skills or {}).items() if score is not None}
        if new_skill.strip():
            skills[new_skill] = new_score
        changes: dict[str, Any] = {**(words or {}), **(numbers or {}), "forget": emptied}
        person = self.campaign.people.edit(who, characteristics=characteristics or {}, skills=skills, **changes)
        return f"{person.name} is saved."

    @button
    def give(self, who: str, item: str, hp: Typed = None) -> None:
        self.campaign.people.give(who, item, hp=hp)

    @link
    def drop(self, who: str, lot: str) -> None:
        self.campaign.people.drop(who, self._item(who, lot))

    @button
    def mend(self, who: str, lot: str, hp: Number) -> None:
        self.campaign.people.edit_item(who, self._item(who, lot), hp=hp)
