"""The buttons of a person's sheet, which several panels show."""

from collections.abc import Callable
from typing import Any

from gmkit import hominid
from gmkit.campaign.records import SavedTribe
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Item, Outcome, gear
from gmkit.ui.panel import D100, Download, Modifier, Notice, Panel, Typed, button, chosen, on_paper


def lots(person: Creature) -> dict[str, Item]:
    """What someone carries, each under a key that stops matching if their goods change."""
    return {f"{person.id} {place} {item.name}": item for place, item in enumerate(person.gear)}


class PeoplePanel(Panel):
    opened: str = ""  # whose sheet is unfolded
    tribe: str = ""  # whose members can be picked
    results: list[tuple[bool, str]] = []  # of the last roll for the whole party

    def apply(self, rule: Callable[..., Outcome], *who: str, **options: Any) -> Outcome:
        return self.campaign.people.play(rule, *who, **options)

    @property
    def wares(self) -> list[str]:
        return list(gear.wares(self.rules))

    @property
    def tribes(self) -> dict[str, SavedTribe]:
        return {each.id: each for each in self.campaign.tribes.saved}

    def groups(self) -> dict[str, list[Creature]]:
        """The living who can be picked: the party, one tribe, and those who are kept."""
        campaign, tribe = self.campaign, chosen(self.tribe, self.tribes)
        members = {tribe.tribe.name: campaign.store.many(Creature, tribe.members)} if tribe else {}
        groups = {"The party": campaign.party.members, **members, "Kept": campaign.people.kept}
        return {name: living for name, group in groups.items() if (living := [each for each in group if each.alive])}

    def pickable(self) -> dict[str, Creature]:
        return {each.id: each for group in self.groups().values() for each in group}

    def _item(self, who: str, place: int, name: str) -> Item:
        carried = self.campaign.people[who].gear
        if place >= len(carried) or carried[place].name != name:
            raise GmkitError("Their goods have just changed, so nothing was done.")
        return carried[place]

    @button
    def unfold(self, who: str) -> None:
        self.opened = "" if self.opened == who else who

    @button
    def roll_skill(self, who: str, skill: str, modifier: Modifier = 0, d100: D100 = None) -> Outcome:
        return self.apply(hominid.roll_skill, who, skill=skill, modifier=modifier, roll=d100)

    @button
    def roll_all(self, skill: str, modifier: Modifier = 0, rolls: dict[str, D100] | None = None) -> None:
        self.results = [
            (each.success, each.text) for each in self.campaign.party.roll(skill, modifier=modifier, rolls=rolls)
        ]

    @button
    def roll_attack(
        self, who: str, weapon: str, modifier: Modifier = 0, d100: D100 = None, damage: Typed = None
    ) -> Outcome:
        return self.apply(hominid.roll_attack, who, weapon=weapon, modifier=modifier, roll=d100, damage_roll=damage)

    @button
    def edit(
        self,
        who: str,
        words: dict[str, str] | None = None,
        numbers: dict[str, int] | None = None,
        characteristics: dict[str, int] | None = None,
        skills: dict[str, int] | None = None,
        new_skill: str = "",
        new_score: Modifier = 0,
    ) -> str:
        """Only what was changed in the form arrives, so another tab's changes are not written over."""
        skills = (skills or {}) | ({new_skill.strip(): new_score} if new_skill.strip() else {})
        changes: dict[str, Any] = {**(words or {}), **(numbers or {})}
        person = self.campaign.people.edit(who, characteristics=characteristics or {}, skills=skills, **changes)
        return f"{person.name} is saved."

    @button
    def tend(self, healer: str, who: str, d100: D100 = None) -> Outcome:
        return self.apply(hominid.heal, healer, who, roll=d100)

    @button
    def poison(
        self,
        who: str,
        potency: int,
        d100: D100 = None,
        damage: Typed = None,
        healer: str = "",
        medicines_roll: D100 = None,
    ) -> Outcome:
        rolls = {"roll": d100, "damage_roll": damage, "medicines_roll": medicines_roll}
        return self.apply(hominid.poison, *filter(None, [who, healer]), potency=potency, **rolls)

    @button
    def give(self, who: str, item: str, hp: Typed = None) -> None:
        self.campaign.people.give(who, item, hp=hp)

    @button
    def drop(self, who: str, place: int, item: str) -> None:
        self.campaign.people.drop(who, self._item(who, place, item))

    @button
    def mend(self, who: str, place: int, item: str, hp: int) -> None:
        self.campaign.people.edit_item(who, self._item(who, place, item), hp=hp)

    @button
    def join_party(self, who: str) -> Notice:
        return Notice(f"{self.campaign.party.add(who)[0].name} is in the party.", "party")

    @button
    def to_fight(self, who: str, side: str = "foes") -> Notice:
        return self.send([self.campaign.people[who]], side)

    @button
    def print_person(self, who: str, suffix: str) -> Download:
        person = self.campaign.people[who]
        return on_paper(person.name, suffix, person)
