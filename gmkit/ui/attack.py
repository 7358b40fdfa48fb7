"""An attack in the tracker, one roll at a time. Nothing is saved until the last, so undo takes back all of it."""

from typing import Any

from pydantic import BaseModel

from gmkit.campaign import Encounter
from gmkit.dice import d100
from gmkit.errors import GmkitError
from gmkit.hominid import tactics
from gmkit.hominid.combat import Blow, aim, strike
from gmkit.ui.panel import D100, Modifier, Typed, button
from gmkit.ui.person import PeoplePanel


class Attack(BaseModel):
    """What has been chosen and rolled so far."""

    attacker: str
    target: str
    weapon: str | None = None
    distance: float | None = None
    modifier: Modifier = 0
    attack_roll: int | None = None
    defence: str | None = None
    defence_roll: int | None = None


class AttackPanel(PeoplePanel):
    attack: Attack | None = None

    @property
    def fight(self) -> Encounter:
        if (fight := self.screen.fight) is None or fight.id != self.screen.fight_id:
            raise GmkitError("That fight is no longer there, so nothing was done.")
        return fight

    def _begun(self) -> Attack:
        if self.attack is None:
            raise GmkitError("That attack is over.")
        return self.attack

    @property
    def half_done(self) -> str:
        return "the last roll of this attack" if self.attack and self.attack.attack_roll is not None else ""

    def close(self) -> None:
        """Put away what is open, unless that would lose a hit."""
        if self.half_done:
            raise GmkitError("A hit has not been dealt yet. Finish that attack, or cancel it.")
        self.cancel()

    def _trial(self, attack: Attack) -> Blow:
        """The blow as it would fall, to show the chances and to learn which roll comes next."""
        fight = self.fight
        rolls = attack.model_dump(exclude={"attacker", "target"}, exclude_none=True)
        can_defend = fight.can_defend(attack.target)
        return strike(
            fight[attack.attacker], fight[attack.target], can_defend=can_defend, seed=0, rules=self.rules, **rolls
        )

    def attack_view(self, fight: Encounter) -> dict[str, Any] | None:
        attack, people, rules = self.attack, fight.people, self.rules
        if attack is None or not {attack.attacker, attack.target} <= people.keys():
            self.attack = None
            return None
        attacker, target = people[attack.attacker], people[attack.target]
        ready = {item.name: item for item in attacker.weapons if item.ready}
        item = ready.get(attack.weapon or "") or tactics.in_hand(attacker, rules.house)
        view = {"attack": attack, "attacker": attacker, "weapons": ready, "item": item, "step": "hit", "problem": ""}
        try:
            view["chance"] = aim(attacker, attack.weapon, attack.distance, rules)[2] + attack.modifier
        except GmkitError as error:
            return view | {"problem": str(error)}
        held = tactics.in_hand(target, rules.house)
        defences = (
            tactics.defences(target, held, thrown=attack.distance is not None) if fight.can_defend(target.id) else {}
        )
        if attack.attack_roll is not None:
            view |= {
                "step": "defence" if defences and attack.defence is None else "damage",
                "blow": self._trial(attack),
            }
        return view | {"defences": defences, "held": held, "bonus": tactics.bonus(attacker, rules.house)}

    @button
    def aim_at(self, target: str = "") -> None:
        """Begin an attack by whoever's turn it is. With no target, it is on their first foe."""
        fight, state = self.fight, self.fight.state
        again = self.attack and self.attack.target == target
        self.close()
        if again:
            return
        attacker = state.current
        if not attacker or attacker == target or not fight[attacker].alive:
            others = [each for each in fight.standing if each.id != target]
            others.sort(key=lambda each: bool(target) and each.side == state[target].side)
            attacker = others[0].id if others else ""
        foes = fight.foes_of(attacker) if attacker else []
        if not attacker or not (target or foes):
            raise GmkitError("An attack takes two. Add someone to the other side.")
        self.attack, self.opened = Attack(attacker=attacker, target=state[target].id if target else foes[0].id), ""

    @button
    def adjust(self, choice: dict[str, str]) -> None:
        """Change who strikes whom, or how."""
        changes: dict[str, Any] = {"weapon": None, "distance": None} if choice.keys() & {"attacker", "weapon"} else {}
        changes |= {name: text.strip() or None for name, text in choice.items()}
        if changes.get("distance"):
            changes["distance"] = changes["distance"].removesuffix("m").replace(",", ".").strip()
        self.attack = Attack.model_validate(self._begun().model_dump() | changes)

    @button
    def roll_to_hit(self, attack_roll: D100 = None) -> Blow | None:
        attack = self._begun().model_copy(update={"attack_roll": d100(attack_roll)})
        hit, self.attack = self._trial(attack).hit, attack
        return None if hit else self.finish()

    @button
    def defend(self, defence: str, defence_roll: D100 = None) -> None:
        self.attack = self._begun().model_copy(update={"defence": defence, "defence_roll": d100(defence_roll)})

    @button
    def finish(self, attack_roll: D100 = None, defence_roll: D100 = None, damage_roll: Typed = None) -> Blow:
        """Roll whatever has not been rolled or typed, and save the attack."""
        typed: dict[str, Any] = {"attack_roll": attack_roll, "defence_roll": defence_roll, "damage_roll": damage_roll}
        blow = self.fight.attack(**typed | self._begun().model_dump(exclude_none=True))
        self.attack = None
        return blow

    @button
    def undo(self, expect: int | None = None, keep_files: bool = False) -> str | None:
        """In the middle of an attack, undo takes back its last roll."""
        if not (self.attack and self.half_done):
            return self.screen.undo(expect, keep_files)
        last = ["defence", "defence_roll"] if self.attack.defence else ["attack_roll"]
        self.attack = self.attack.model_copy(update=dict.fromkeys(last))
        return None

    @button
    def cancel(self) -> None:
        self.attack, self.opened = None, ""
