"""What can be done to someone in the open fight. It is drawn at the top of their sheet."""

from typing import Any

from gmkit import hominid
from gmkit.dice import roll
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Outcome
from gmkit.hominid.creature import why_by_hand
from gmkit.hominid.health import why_no_healing
from gmkit.hominid.magic import why_no_ceremony
from gmkit.hominid.skills import why_cannot_try, why_nobody_can
from gmkit.hominid.tactics import in_hand, why_not_wielded
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.encounter import sides_of
from gmkit.ui.fields import D100, Number, Typed
from gmkit.ui.tracking import FightTool


class CombatantTool(FightTool):
    title = "Combatant"
    healing = Choice(bool, False)  # whether Enter in the field for HP heals

    def view(self) -> dict[str, Any]:
        fight, who, house = self.fight, self.desk.person, self.rules.house
        fighter, standing = fight.fighter(who), {each.id: each.label for each in fight.standing}
        allies = [fight.fighter(id) for id in self._side(who) if id != who]
        weapons = [item.name for each in allies for item in each.weapons]
        helpers = {id: fight.fighter(id) for id in standing}
        unwieldy = {item: why_not_wielded(item) for item in fighter.weapons if not item.thrown}
        return {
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
            "healers": {id: label for id, label in standing.items() if "Healing" in helpers[id].skills},
            "herbalists": {id: label for id, label in standing.items() if "Medicines" in helpers[id].skills},
            "tasks": list(dict.fromkeys([*weapons, *sorted(skill for each in allies for skill in each.skills)])),
        }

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
    def wound(self, who: str, hp: str, healing: bool = False) -> str | None:
        if not hp.strip():
            raise GmkitError("Type how many HP, as a number or as dice.")
        points = roll(hp.lower().removesuffix("hp")).total
        told = self.told(lambda: (self.fight.heal if healing else self.fight.damage)(who, points))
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
    def remove(self, who: str) -> None:
        self.fight.remove(who)
        self.desk.person = ""

    @button
    def condition(self, who: str, name: str, rounds: Typed = None, until: str = "") -> None:
        """`until` is "start" or "end", and then whose turn."""
        edge, _, anchor = until.partition(" ")
        self.fight.condition(who, name, rounds=rounds, until=anchor or None, edge=edge or "start")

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
    def poison(
        self,
        who: str,
        potency: Number,
        d100: D100 = None,
        damage: Typed = None,
        healer: str = "",
        medicines_roll: D100 = None,
    ) -> Outcome:
        rolls = {"roll": d100, "damage_roll": damage, "medicines_roll": medicines_roll}
        return self.fight.play(hominid.poison, *filter(None, [who, healer]), potency=potency, **rolls)

    @button
    def ceremony(self, who: str, skill: str, d100: D100 = None) -> Outcome:
        return self.fight.play(hominid.ceremony, who, *self._side(who), skill=skill, roll=d100)

    @button
    def paint(self, who: str, d100: D100 = None) -> Outcome:
        return self.fight.play(hominid.war_paint, who, *self._side(who), roll=d100)
