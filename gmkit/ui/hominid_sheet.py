"""The sheet of a Hominid person or beast: rolling their skills, and overruling their numbers."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from gmkit import hominid
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Item, Outcome, gear
from gmkit.hominid.characters import Species
from gmkit.hominid.kin import SEXES
from gmkit.names import plain
from gmkit.person import Person
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.fields import D100, Modifier, Number, Typed
from gmkit.ui.tool import Tool

MOST_SUGGESTED = 8


def lots(person: Creature) -> dict[str, Item]:
    """What someone carries, each under a key that stops matching if their goods change."""
    return {f"{person.id} {place} of {len(person.gear)} {item.name}": item for place, item in enumerate(person.gear)}


class HominidSheet(Tool):
    title = "Hominid sheet"
    receiver = Choice(str, "")  # the id of the one to whom things are handed

    def _can_receive(self, person: Person) -> bool:
        people, giver = self.campaign.people, self.desk.person
        if not isinstance(person, Creature) or not person.alive or not gear.has_hands(person):
            return False
        return person.id != giver and people.rehearsing([person.id]) == people.rehearsing([giver])

    def suggestions(self, choice: str) -> Sequence[Person]:
        """Those in the fight on show come first, and the party's side first of them."""
        typed, fight = self.typing.get(choice, ""), self.desk.tool("person").fight
        near = [*fight.takers, *fight.people.values()] if fight else []
        found = [each for each in near if plain(typed) in plain(each.name)]
        found += self.campaign.people.matching(typed, most=3 * MOST_SUGGESTED)
        return list(islice(filter(self._can_receive, {each.id: each for each in found}.values()), MOST_SUGGESTED))

    def _receiver(self) -> Person | None:
        """The one who was picked, or else the first who is suggested."""
        picked = self.campaign.people.get(self.receiver)
        if picked and self._can_receive(picked) and not self.typing.get("receiver"):
            return picked
        return next(iter(self.suggestions("receiver")), None)

    def view(self) -> dict[str, Any]:
        person, rules = self.campaign.people.hominid(self.desk.person), self.rules
        return {
            "person": person,
            "lots": lots(person),
            "house": rules.house,
            "species": list(filter(None, dict.fromkeys([*rules.rows(Species), person.species]))),
            "sexes": list(filter(None, dict.fromkeys([*SEXES, person.sex]))),
            "wares": list(gear.wares(rules)),
            "receiver": self._receiver() if person.gear else None,
        }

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
        life: dict[str, Typed] | None = None,
    ) -> str:
        """Only what was changed in the form arrives, so another window's changes are not written over."""
        emptied = [name for name, score in (skills or {}).items() if score is None]
        skills = {name: score for name, score in (skills or {}).items() if score is not None}
        if new_skill.strip():
            skills[new_skill] = new_score
        changes: dict[str, Any] = {**(words or {}), **(numbers or {}), **(life or {}), "forget": emptied}
        person = self.campaign.people.edit(who, characteristics=characteristics or {}, skills=skills, **changes)
        return f"{person.name} is saved."

    @button
    def give(self, who: str, item: str, hp: Typed = None) -> None:
        self.campaign.people.give(who, item, hp=hp)

    @button
    def give_new(self, who: str, name: str, value: Typed = None) -> str:
        return self.campaign.people.give_new(who, name, value)

    @link
    def hand_over(self, who: str, lot: str, receiver: str, *, secret: bool = False) -> str:
        return self.campaign.people.hand_over(who, self._item(who, lot), receiver, secret=secret)

    @link
    def drop(self, who: str, lot: str) -> None:
        self.campaign.people.drop(who, self._item(who, lot))

    @button
    def mend(self, who: str, lot: str, hp: Number) -> None:
        self.campaign.people.edit_item(who, self._item(who, lot), hp=hp)
