"""What combatants do in a saved fight."""

from collections.abc import Callable, Mapping
from typing import Any

from gmkit.campaign import endings, facts, log
from gmkit.campaign.deeds import deed
from gmkit.campaign.encounter.saved import SavedFight, Several
from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.hominid import Creature, Item, Outcome, line, strike, tactics
from gmkit.hominid.combat import Blow
from gmkit.hominid.combatant import Combatant
from gmkit.hominid.creature import of_hominid
from gmkit.hominid.fight import PARTY, Fight
from gmkit.hominid.magic import nerve
from gmkit.hominid.skills import check
from gmkit.names import the
from gmkit.person import Person


class Actions(SavedFight):
    def next_turn(self) -> str:
        """Pass the turn on, and return whose it is. The first call starts round 1.

        A fight that is over goes on in the round in which it ended, from the top of the order.
        """
        if self.state.over:
            return self._fight_on()
        with self.campaign.action("Next turn" if self.round else f"Start {self.name}"):
            if not self.round and not self.state.rehearsal:
                self.campaign.adventures.begin_scene_of(self.id)
            return self._pass_turn(self.state.next_turn(self.alive))

    def _fight_on(self) -> str:
        with self.campaign.action(f"Go on with {self.name}"):
            last_round = next((each.round for each in reversed(self.log()) if each.round), 0)
            endings.take_back(self.campaign, self.state)
            current = self._pass_turn(self.state.but(round=last_round, over=False).next_turn(self.alive))
            self.note("The fight goes on.")
        return current

    def delay(self) -> str:
        """Put the current turn off, and return whose it now is. It comes at `act_now`, or at the end of the round."""
        with self.campaign.action(f"{self.current} delays"):
            if reason := self.state.why_no_delay(self.alive):
                raise reason
            actor = self.state[self.state.current]
            self._announce(f"{actor.label} waits.", actor)
            return self._pass_turn(self.state.delay(self.alive))

    def act_now(self, who: str) -> None:
        """Someone who is delaying takes their turn. After it, `next_turn` goes back to the one that was under way."""
        with self._acting("{} acts now", who) as each:
            self._announce(f"{each.label} stops waiting.", each)
            self._pass_turn(self.state.act_now(each.id, self.alive))

    def _pass_turn(self, after: Fight) -> str:
        self._become(after)
        if not after.rehearsal:
            self.campaign.change_world("", shown=self.id, read_aloud="", picture="")
        return after[after.current].label

    def attack(
        self,
        attacker: str,
        target: str,
        *,
        weapon: str | Item | None = None,
        distance: float | None = None,
        hand_to_hand: bool = False,
        modifier: int = 0,
        defence: str | None = None,
        attack_roll: int | None = None,
        defence_roll: int | None = None,
        damage_roll: int | None = None,
        poison_roll: int | None = None,
        poison_damage_roll: int | None = None,
        seed: Seed = None,
    ) -> Blow:
        """One whole attack, with the options of `hominid.strike`.

        `defence` is by default the fight's tactic, and none once the round's one is spent. If the two stand apart, it
        is a throw over that gap with the best missile, unless a `distance` is given or it is ruled `hand_to_hand`.
        """
        with self._acting(f"{{}} attacks {self.state[target].label}", attacker) as striker:
            fight = self.state
            struck = fight[target]
            if striker.id == struck.id:
                raise GmkitError(f"{striker.label} cannot attack themselves. Enter the damage instead.")
            if held_back := fight.why_no_attack(striker.id):
                raise held_back
            if distance is None and not hand_to_hand:
                distance = line.gap(striker.at, struck.at) or None
            if distance is not None and not weapon and striker.at != struck.at:
                weapon = tactics.thrown_across(self.fighter(striker.id), distance, self.campaign.rules.house).name
            blow = strike(
                self.fighter(striker.id),
                self.fighter(struck.id),
                weapon=weapon,
                distance=distance,
                modifier=modifier,
                defence=defence or fight.tactics.defence,
                can_defend=self.can_defend(struck.id),
                attack_roll=attack_roll,
                defence_roll=defence_roll,
                damage_roll=damage_roll,
                poison_roll=poison_roll,
                poison_damage_roll=poison_damage_roll,
                seed=seed,
                rules=self.campaign.rules,
            )
            victim = self[struck.id]
            self.store.put(blow.attacker, blow.target if isinstance(victim, Creature) else victim.hurt(blow.wound))
            self.store.put(fight.after_blow(striker.id, struck.id, defended=blow.defence is not None))
            public = blow.tell(striker.label, struck.label, numbers=False)
            text = blow.tell(striker.label, struck.label)
            self.note(text, striker, struck, public=public, **facts.of_blow(blow, struck.label))
            if fight.secret(striker):
                if blow.guard and blow.guard.broken:
                    self._tell_without_cause(struck, f"parries something, and {the(blow.guard.name)} breaks")
                self._tell_if_hurt(victim, poisoned=bool(blow.poison and not blow.poison.success))
            if blow.fatal:
                log.mourn(self.campaign, self.state, [victim])
        return blow

    def _tell_if_hurt(self, before: Person, *, poisoned: bool = False) -> None:
        """The players see a wound, even if they do not see what dealt it."""
        after = self[before.id]
        if (after.hp or 0) < (before.hp or 0):
            harm = "is hurt and poisoned" if poisoned else "is hurt"
            dies = "" if after.alive else ", and dies"
            self._tell_without_cause(self.state[before.id], f"{harm} by something unseen{dies}")

    def _tell_without_cause(self, each: Combatant, what: str) -> None:
        """The line is about them alone, since the players get none that is about someone hidden."""
        if self.round and not self.state.secret(each):
            self._announce(f"{each.label} {what}.", each)

    def damage(self, who: Several, points: int) -> None:
        """Take `points` of HP off someone directly, past armour, or off each of a list."""
        with self._acting_on(f"{whole('Damage', points, 0, 9999)} damage to {{}}", who) as targets:
            for each in targets:
                before = self[each.id]
                self.store.put(after := before.hurt(points))
                dies = " and dies" if before.alive and not after.alive else ""
                public = f"{each.label} is hurt{dies}." if points else ""
                wound: dict[str, Any] = {"kind": "wound", "who": "", "target": each.label, "damage": points}
                self.note(f"{each.label} takes {points} damage{dies}.", each, public=public, **wound)
                log.mourn(self.campaign, self.state, [before])

    def heal(self, who: Several, points: int) -> None:
        """Give `points` of HP back to someone directly, or to each of a list, up to full. This also revives."""
        with self._acting_on(f"Heal {{}} by {whole('Healing', points, 0, 9999)}", who) as targets:
            for each in targets:
                before = self.fighter(each.id).hp
                self.store.put(self[each.id].healed(points))
                regained = self.fighter(each.id).hp - before
                public = f"{each.label} is healed." if regained else ""
                self.note(f"{each.label} regains {regained} HP.", each, public=public)

    def wield(self, who: str, weapon: str) -> None:
        """Put a `weapon` in hand, to strike and parry with. One that was thrown is picked up."""
        with self._acting(f"{{}} takes up {the(weapon)}", who) as each:
            person = of_hominid(self[each.id])
            name = person.weapon(weapon).name
            self.store.put(person.gathered(name).but(wields=name))

    def pick_up(self, who: str, weapon: str | None = None) -> None:
        """Pick up a thrown `weapon`, or all of them."""
        with self._acting("{} picks up a weapon", who) as each:
            before = of_hominid(self[each.id])
            after = before.gathered(before.weapon(weapon).name if weapon else None)
            if after == before:
                raise GmkitError(f"{each.label} has thrown nothing to pick up.")
            self.store.put(after)
            self._announce(f"{each.label} picks up a weapon.", each)

    def play(self, rule: Callable[..., Outcome], *who: str, **options: Any) -> Outcome:
        """Apply and log a `rule` such as `hominid.heal` or `coat`, as `campaign.people.play` does.

        The first that it takes is a combatant. The others can also be among the `bystanders`.
        """
        with self._acting(f"{deed(rule, options)}: {{}}", who[0]):
            fight, bystanders = self.state, self.bystanders
            near = {key: each for each in bystanders for key in (each.id, each.name) if key not in self}
            before = [near.get(each) or self[each] for each in who]
            involved = [fight[each.id] for each in before if each not in bystanders]
            outcome = self.campaign.people.apply(rule, *(each.id for each in before), **options)
            party_only = all(each.side == PARTY for each in involved)
            public = outcome.public_text if party_only else ""
            self.note(outcome.text, *involved, public=public, **facts.of_outcome(rule, outcome, before, options))
            if any(map(fight.secret, involved)):
                for person in (each for each in before if each not in bystanders):
                    self._tell_if_hurt(person)
            log.mourn(self.campaign, self.state, [each for each in before if each not in bystanders])
            self.campaign.journal.mourn(each for each in before if each in bystanders)
        return outcome

    def face_paint(self, rolls: Mapping[str, int | None] | None = None, seed: Seed = None) -> None:
        """Each who is frightened rolls POW × 5, once in the fight, or flees. Typed `rolls` are by label."""
        random = rng(seed)
        typed = {self.state[who].id: roll for who, roll in (rolls or {}).items()}
        with self.campaign.action("Face the war paint"):
            for each in self.frightened:
                chance = nerve(self.fighter(each.id)) or 0
                result = check("POW × 5 =", chance, typed.get(each.id), random, self.campaign.rules)
                self.store.put(self.state.after_paint(each.id, stood_firm=result.success))
                fails = "cowers before" if each.in_pit else "flees from"
                told = f"{each.label} {'stands firm before' if result.success else fails} the war paint"
                self.note(f"{told} ({result}).", each, public=f"{told}.", kind="roll", **facts.of_check(result))
