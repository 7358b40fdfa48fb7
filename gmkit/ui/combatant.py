"""What can be done to someone in the open fight. It is drawn at the top of their sheet."""

from collections.abc import Callable
from typing import Any

from gmkit import hominid
from gmkit.campaign.people import listed
from gmkit.dice import roll
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Outcome
from gmkit.hominid.creature import why_by_hand
from gmkit.hominid.fight import PARTY
from gmkit.hominid.health import why_no_healing
from gmkit.hominid.magic import why_no_ceremony
from gmkit.hominid.skills import able, why_cannot_try, why_nobody_can
from gmkit.hominid.tactics import in_hand, why_not_wielded
from gmkit.ui.buttons import Notice, button, link
from gmkit.ui.choices import Choice
from gmkit.ui.encounter import sides_of
from gmkit.ui.fields import D100, Modifier, Typed
from gmkit.ui.poisoning import Poisoning, doses_of, weapons_to_coat
from gmkit.ui.tracking import FightTool


class CombatantTool(FightTool, Poisoning):
    title = "Combatant"
    healing = Choice(bool, False)  # whether Enter in the field for HP heals
    also = Choice[list[str]](list[str], [])  # the ids of others who get the same damage, healing or condition
    picking = Choice(bool, False)  # whether each of the others has a chip

    def view(self) -> dict[str, Any]:
        fight, who, house = self.fight, self.desk.person, self.rules.house
        fighter, standing = fight.fighter(who), {each.id: each.label for each in fight.standing}
        allies = [fight.fighter(id) for id in self._side(who) if id != who]
        weapons = [item.name for each in allies for item in each.weapons]
        helpers = {id: fight.fighter(id) for id in standing}
        unwieldy = {item: why_not_wielded(item) for item in fighter.weapons if not item.thrown}
        others = {each.id: each.label for each in fight.standing if each.id != who}
        also = [id for id in self.also if id in others]
        return {
            "others": others,
            "also": also,
            "groups": self._groups(who),
            "skills": sorted({skill for id in (who, *also) for skill in fight.fighter(id).skills}),
            "doses": doses_of([fighter, *helpers.values(), *fight.bystanders]),
            "to_coat": weapons_to_coat(fighter),
            "fight": fight.state,
            "combatant": fight.state[who],
            "fighter": fighter,
            "attacks": [each for each in fighter.attacks(house) if not unwieldy.get(each.item)],
            "unwieldy": unwieldy.values(),
            "by_hand": why_by_hand(fighter),
            "no_healing": why_no_healing(fighter) or why_nobody_can(helpers.values(), "Healing"),
            "no_remedy": why_nobody_can(helpers.values(), "Medicines"),
            "no_ceremony": why_no_ceremony(fighter, *allies, rules=self.rules),
            "no_paint": why_cannot_try(fighter, "Art", self.rules),
            "held": in_hand(fighter, house),
            "sides": sides_of(fight),
            "healers": {each.id: standing[each.id] for each in able(helpers.values(), "Healing")},
            "herbalists": {each.id: standing[each.id] for each in able(helpers.values(), "Medicines")},
            "tasks": list(dict.fromkeys([*weapons, *sorted(skill for each in allies for skill in each.skills)])),
        }

    def _groups(self, who: str) -> dict[str, list[str]]:
        """The ids of the others who stand, by the chip that takes them all."""
        others = [each for each in self.fight.standing if each.id != who]
        return {
            "All foes": [each.id for each in others if each.side != PARTY],
            "All the party": [each.id for each in others if each.side == PARTY],
        }

    def play_rule(self, rule: Callable[..., Outcome], *who: str, **options: Any) -> Outcome:
        return self.fight.play(rule, *who, **options)

    @link
    def include(self, ids: list[str], included: bool = True) -> None:
        rest = [id for id in self.also if id not in ids]
        self.also = [*rest, *ids] if included else rest

    @link
    def pick_others(self, picking: bool = True) -> None:
        self.picking = picking

    def _side(self, who: str) -> list[str]:
        """The hominids and beasts who stand with someone."""
        fight, people = self.fight, self.fight.people
        side = [each.id for each in fight.standing if each.side == fight.state[who].side]
        return [id for id in side if isinstance(people[id], Creature)]

    @link
    def begin_wound(self, healing: bool) -> None:
        """Go to the field for HP, of whoever is open or aimed at, or else of the one whose turn it is."""
        state, attack = self.fight.state, self.desk.tool("attack")
        ids = [each.id for each in state.combatants]
        who = next((id for id in (self.desk.person, attack.target, state.current, *ids) if id in ids), "")
        attack.put_away()
        self.desk.tool("person").show(who)
        self.healing = healing

    @button
    def wound(self, who: str, hp: str, healing: bool = False, others: tuple[str, ...] = ()) -> str | None:
        """Dice are rolled once, and any `others` get the same."""
        if not hp.strip():
            raise GmkitError("Type how many HP, as a number or as dice.")
        points = roll(hp.lower().removesuffix("hp")).total
        told = self.told(lambda: (self.fight.heal if healing else self.fight.damage)([who, *others], points))
        self.reset("also", "picking")
        self.desk.person = ""
        return told

    @link
    def mark(self, who: str, marks: dict[str, Any]) -> None:
        self.fight.mark(who, **marks)

    @link
    def slay(self, who: str) -> str | None:
        return self.told(lambda: self.fight.damage(who, self.fight.fighter(who).hp))

    @link
    def move(self, who: str, by: int) -> None:
        self.fight.move(who, by)

    @link
    def remove(self, who: str) -> Notice | None:
        fight = self.fight
        label, lost = fight.state[who].label, fight.leaving_with(who)
        fight.remove(who)
        self.desk.person = ""
        return self.with_undo(f"{label} is gone, with the spoils that nobody took: {listed(lost)}.") if lost else None

    @button
    def condition(
        self,
        who: str,
        name: str,
        rounds: Typed = None,
        until: str = "",
        modifier: Modifier = 0,
        skill: str = "",
        secret: bool = False,
        others: tuple[str, ...] = (),
    ) -> None:
        """`until` is "start" or "end", and then whose turn."""
        edge, _, anchor = until.partition(" ")
        self.fight.condition(
            [who, *others],
            name,
            modifier=modifier,
            skill=skill,
            rounds=rounds,
            until=anchor or None,
            edge=edge or "start",
            secret=secret,
        )
        self.reset("also", "picking")

    @link
    def clear_condition(self, who: str, name: str) -> None:
        self.fight.clear_condition(who, name)

    @link
    def wield(self, who: str, weapon: str) -> None:
        self.fight.wield(who, weapon)

    @link
    def pick_up(self, who: str, weapon: str) -> None:
        self.fight.pick_up(who, weapon)

    @button
    def tend(self, healer: str, who: str, d100: D100 = None) -> Outcome:
        return self.fight.play(hominid.heal, healer, who, roll=d100)

    @button
    def ceremony(self, who: str, skill: str, d100: D100 = None) -> Outcome:
        return self.fight.play(hominid.ceremony, who, *self._side(who), skill=skill, roll=d100)

    @button
    def paint(self, who: str, d100: D100 = None) -> Outcome:
        return self.fight.play(hominid.war_paint, who, *self._side(who), roll=d100)
