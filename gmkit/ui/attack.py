"""An attack in the tracker, one roll at a time. Nothing is saved until the last, so undo takes back all of it."""

from typing import Any

from traitlets import observe

from gmkit.dice import d100
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, health, tactics
from gmkit.hominid.combat import Blow, aim, strike
from gmkit.hominid.stands import nearest_to
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.fields import D100, Metres, Modifier, Number, Typed
from gmkit.ui.tracking import FightTool


class AttackTool(FightTool):
    title = "Attack"
    attacker = Choice(str, "")
    target = Choice(str, "")
    weapon = Choice(str, "")  # or else the best for the distance
    distance = Choice[float | None](Metres, None)
    modifier = Choice(Modifier, 0)
    hit_with = Choice[int | None](D100, None)  # the roll
    struck_with = Choice(str, "")  # the weapon of that hit, which stays even if a better one turns up
    defence_made = Choice(str, "")
    defended_with = Choice[int | None](D100, None)
    dealt = Choice[tuple[int, dict[str, Any]] | None](tuple[int, dict[str, Any]] | None, None)  # an action, and how
    reopened = Choice[int | None](Typed, None)  # the action whose undoing brought this attack back

    @observe("attacker", "target")
    def _new_pair(self, change: object) -> None:
        self.weapon, self.distance = "", self._gap() or None

    def chosen(self, **metadata: bool) -> dict[str, Any]:
        """They are put back in this order. A new pair sets the distance, so that comes after, even if there is none."""
        chosen = super().chosen(**metadata)
        pair = {name: chosen[name] for name in ("attacker", "target") if name in chosen}
        return pair | {"distance": self.distance} | chosen if pair else chosen

    def _gap(self) -> int:
        """The metres between the two, on the line."""
        fight = self.desk.fight
        if fight and {self.attacker, self.target} <= fight.people.keys():
            return fight.distance(self.attacker, self.target)
        return 0

    def open_target(self) -> str:
        """The target of the attack that is open. It closes if it can no longer be made, and follows undo."""
        undone = [each.id for each in self.campaign.store.history(1, undone=True)]
        if self.dealt and self.dealt[0] in undone:
            action, choices = self.dealt
            self.reset()
            with self.desk.changing():
                for name, value in (choices | {"reopened": action}).items():
                    self.choose({name: value})
        elif self.reopened and self.reopened not in undone:
            self.reset()
        fight = self.desk.fight
        standing = {each.id for each in fight.standing} if fight and self.target else set()
        goes_on = fight and not fight.state.over and self.attacker in standing and self.target in fight.alive
        if self.target and not goes_on:
            self.reset()
        return self.target

    @property
    def half_done(self) -> str:
        return "the last roll of this attack" if self.open_target() and self.hit_with is not None else ""

    def put_away(self) -> None:
        """Close the attack, unless that would lose a hit."""
        if self.half_done:
            raise GmkitError("A hit has not been dealt yet. Finish that attack, or cancel it.")
        self.cancel()

    def _sides(self) -> tuple[Creature, Creature]:
        if not self.open_target():
            raise GmkitError("That attack is over, or one of the two is out of the fight.")
        return self.fight.fighter(self.attacker), self.fight.fighter(self.target)

    def _weapon(self, attacker: Creature) -> str | None:
        if self.hit_with is not None and self.struck_with:
            return self.struck_with
        if self.weapon or self.distance is None:
            return self.weapon or None
        return tactics.thrown_across(attacker, self.distance, self.rules.house).name

    def _so_far(self, attacker: Creature) -> dict[str, Any]:
        """What has been chosen and rolled, as `strike` takes it."""
        given = {
            "weapon": self._weapon(attacker),
            "distance": self.distance,
            "modifier": self.modifier,
            "attack_roll": self.hit_with,
            "defence": self.defence_made or self.fight.state.tactics.defence,
            "defence_roll": self.defended_with,
        }
        return {name: value for name, value in given.items() if value is not None}

    def _trial(self, **rolls: Any) -> Blow:
        """The blow as it would fall, to show the chances and to learn which roll comes next."""
        attacker, target = self._sides()
        options = self._so_far(attacker) | rolls
        return strike(
            attacker, target, can_defend=self.fight.can_defend(target.id), seed=0, rules=self.rules, **options
        )

    def view(self) -> dict[str, Any]:
        fight, house = self.fight, self.rules.house
        attacker, target = self._sides()
        standing = {each.id: each.label for each in fight.standing}
        view: dict[str, Any] = {
            "attackers": {id: label for id, label in standing.items() if id != target.id},
            "striker": fight.state[attacker.id],
            "weapons": [item.name for item in attacker.weapons if item.ready],
            "unusable": [tactics.why_unusable(attacker.weapon(item.name)) for item in attacker.weapons],
            "no_throw": tactics.why_no_throw(attacker),
            "is_beast": attacker.beast,
            "unarmed": not attacker.weapons,
            "step": "hit",
            "gap": self._gap(),
            "held_back": (held_back := fight.state.why_no_attack(attacker.id)),
        }
        try:
            if held_back:
                raise held_back
            aimed = aim(attacker, self._weapon(attacker), self.distance, self.rules)
        except GmkitError as error:
            return view | {"problem": error, "item": None, "too_far": None}
        item = aimed.item
        view |= {"problem": None, "item": item, "chance": aimed.chance_with(self.modifier), "too_far": aimed.why_harder}
        if self.hit_with is None:
            return view
        held, thrown = tactics.in_hand(target, house), self.distance is not None
        spent = fight.state.why_no_defence(target.id, target)
        defences = {} if spent else tactics.defences(target, held, thrown=thrown)
        closed = [tactics.why_no_evasion(target), tactics.why_no_parry(target, held, thrown=thrown)]
        blow = self._trial()
        return view | {
            "step": "defence" if defences and not self.defence_made else "damage",
            "blow": blow,
            "defences": defences,
            "withheld": [spent] if spent else closed,
            "poison_dice": health.poison_dice(item.poison) if item.coated else None,
        }

    @link
    def aim_at(self, target: str = "") -> None:
        """Begin an attack by whoever's turn it is. With no target, it is on their nearest foe."""
        fight, state = self.fight, self.fight.state
        target = state[target].id if target else ""
        again = target and target == self.target
        if state.over:
            raise GmkitError("This fight is over. Tap “Fight on” first.")
        self.put_away()
        if again:
            return
        others = [each for each in fight.standing if each.id != target]
        foes_first = sorted(others, key=lambda each: bool(target) and each.side == state[target].side)
        attacker = next((each for each in others if each.id == state.current), None) or next(iter(foes_first), None)
        if attacker and not target and (foe := nearest_to(attacker, fight.foes_of(attacker.id))):
            target = foe.id
        if not attacker or not target:
            raise GmkitError("An attack takes two. Add someone to the other side.")
        self.attacker, self.target, self.desk.person = attacker.id, target, ""

    @button
    def roll_to_hit(self, attack_roll: D100 = None) -> Blow | None:
        blow = self._trial(attack_roll=(roll := d100(attack_roll)))
        if not blow.hit:
            return self.finish(attack_roll=roll)
        self.hit_with, self.struck_with = roll, blow.weapon.name
        return None

    @button
    def defend(self, defence: str, defence_roll: D100 = None) -> None:
        self._trial(defence=defence)
        self.defence_made, self.defended_with = defence, d100(defence_roll)

    @button
    def finish(
        self,
        attack_roll: D100 = None,
        defence_roll: D100 = None,
        damage_roll: Typed = None,
        poison_roll: D100 = None,
        poison_damage_roll: Typed = None,
    ) -> Blow:
        """Roll whatever has not been rolled or typed, and save the attack."""
        attacker, target = self._sides()
        typed: dict[str, Any] = {"attack_roll": attack_roll, "defence_roll": defence_roll, "damage_roll": damage_roll}
        typed |= {"poison_roll": poison_roll, "poison_damage_roll": poison_damage_roll}
        blow = self.fight.attack(
            attacker.id, target.id, hand_to_hand=self.distance is None, **typed | self._so_far(attacker)
        )
        choices = {name: value for name, value in self.chosen().items() if name not in ("dealt", "reopened")}
        self.reset()
        if damage_roll is not None and "hit_with" in choices:
            self.dealt = self.campaign.store.history(1)[0].id, choices
        return blow

    @button
    def deal(self, points: Number) -> str | None:
        """For an attacker whose rules gmkit does not have."""
        _, target = self._sides()
        told = self.told(lambda: self.fight.damage(target.id, points))
        self.reset()
        return told

    @link
    def back(self) -> None:
        """Take back the last roll."""
        self.reset(*["defence_made", "defended_with"] if self.defence_made else ["hit_with"])

    @link
    def cancel(self) -> None:
        self.reset(*(name for name in self.choices if name != "dealt"))
