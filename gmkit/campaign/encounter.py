"""What combatants do in a saved fight: blows, wounds, magic, and turns that play themselves."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gmkit.campaign.roster import Roster
from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.hominid import Creature, Odds, Outcome, strike
from gmkit.hominid.combat import Blow
from gmkit.hominid.fight import PARTY, Combatant
from gmkit.hominid.forecast import Watch, play_out
from gmkit.hominid.magic import nerve
from gmkit.hominid.skills import check
from gmkit.hominid.tactics import choose_target, in_hand

if TYPE_CHECKING:
    from gmkit.hominid.simulator import Fighter


class Encounter(Roster):
    """A fight in the tracker. The GM is in charge: anyone can attack anyone, in turn or out of it."""

    def attack(
        self,
        attacker: str,
        target: str,
        *,
        weapon: str | None = None,
        distance: float | None = None,
        modifier: int = 0,
        defence: str | None = None,
        attack_roll: int | None = None,
        defence_roll: int | None = None,
        damage_roll: int | None = None,
        seed: Seed = None,
    ) -> Blow:
        """One whole attack. `defence` is by default the fight's tactic, and none once the round's one is spent."""
        with self._acting(f"{{}} attacks {self.state[target].label}", attacker) as striker:
            fight, struck = self.state, self.state[target]
            if striker.id == struck.id:
                raise GmkitError(f"{striker.label} cannot attack themselves. Enter the damage instead.")
            defence = defence or fight.tactics.defence
            blow = strike(
                self[striker.id],
                self[struck.id],
                weapon=weapon,
                distance=distance,
                modifier=modifier,
                defence=defence,
                can_defend=self.can_defend(struck.id),
                attack_roll=attack_roll,
                defence_roll=defence_roll,
                damage_roll=damage_roll,
                seed=seed,
                rules=self.campaign.rules,
            )
            fight = fight.change(struck.id, defended=struck.defended or blow.defence is not None)
            self.store.put(blow.attacker, blow.target, fight.but(struck=fight.struck or striker.id == fight.current))
            labels = striker.label, struck.label
            self._say(blow.tell(*labels), blow.tell(*labels, numbers=False), striker, struck)
        return blow

    def can_defend(self, who: str) -> bool:
        """Each of the living has one defence a round."""
        return self[who].alive and not self.state[who].defended

    def damage(self, who: str, points: int) -> None:
        """Take HP off directly, past armour."""
        with self._acting(f"{whole('Damage', points, 0, 9999)} damage to {{}}", who) as each:
            self.store.put(hurt := (before := self[each.id]).hurt(points))
            dies = " and dies" if before.alive and not hurt.alive else ""
            self._say(f"{each.label} takes {points} damage{dies}.", f"{each.label} is hurt{dies}." * bool(points), each)

    def heal(self, who: str, points: int) -> None:
        """Give HP back directly, up to full. This also revives."""
        with self._acting(f"Heal {{}} by {whole('Healing', points, 0, 9999)}", who) as each:
            self.store.put(healed := (before := self[each.id]).healed(points))
            self._say(f"{each.label} regains {healed.hp - before.hp} HP.", f"{each.label} is healed.", each)

    def wield(self, who: str, weapon: str) -> None:
        """Put a weapon in hand, to strike and parry with. One that was thrown is picked up."""
        with self._acting(f"{{}} takes up the {weapon.lower()}", who) as each:
            name = self[each.id].weapon(weapon).name
            self.store.put(self[each.id].gathered(name).but(wields=name))

    def pick_up(self, who: str, weapon: str | None = None) -> None:
        """Pick up a thrown weapon, or all of them."""
        with self._acting("{} picks up a weapon", who) as each:
            person = self[each.id]
            if (after := person.gathered(weapon and person.weapon(weapon).name)) == person:
                raise GmkitError(f"{each.label} has thrown nothing to pick up.")
            self.store.put(after)
            self._say(text := f"{each.label} picks up a weapon.", text, each)

    def play(self, rule: Callable[..., Outcome], *who: str, **options: Any) -> Outcome:
        """Apply and log a rule such as `hominid.heal`, `poison`, `ceremony`, `war_paint` or `roll_skill`."""
        with self._acting(f"{options.get('skill') or rule.__name__.replace('_', ' ').capitalize()}: {{}}", who[0]):
            involved = [self.state[each] for each in who]
            outcome = self.campaign.people.play(rule, *(each.id for each in involved), **options)
            told = outcome.text.partition(" (")[0] + "."  # without the chances and the dice
            self._say(outcome.text, told * all(each.side == PARTY for each in involved), *involved)
        return outcome

    @property
    def standing(self) -> list[Combatant]:
        fight, alive = self.state, self.alive
        return [each for each in fight.combatants if fight.stands(each, alive)]

    @property
    def frightened(self) -> list[Combatant]:
        """The hominids who see a foe in war paint, and have yet to roll against it."""
        people, standing = self.people, self.standing
        painted = {each.side for each in standing if people[each.id].painted and not each.hidden}
        return [
            each
            for each in standing
            if painted - {each.side} and not each.faced_paint and nerve(people[each.id]) is not None
        ]

    def face_paint(self, rolls: Mapping[str, int | None] | None = None, seed: Seed = None) -> None:
        """Each who is frightened rolls POW × 5, once in the fight, or flees. Typed `rolls` are by label."""
        random, typed = rng(seed), {self.state[who].id: roll for who, roll in (rolls or {}).items()}
        with self.campaign.action("Face the war paint"):
            for each in self.frightened:
                result = check("POW × 5 =", nerve(self[each.id]) or 0, typed.get(each.id), random, self.campaign.rules)
                self.store.put(self.state.change(each.id, faced_paint=True, status="" if result.success else "fled"))
                told = f"{each.label} {'stands firm before' if result.success else 'flees from'} the war paint"
                self._say(f"{told} ({result}).", f"{told}.", each)

    def foes_of(self, who: str) -> list[Combatant]:
        """Those whom someone can see to attack, in turn order."""
        side = self.state[who].side
        return [each for each in self.standing if each.side != side and not each.hidden]

    def play_turn(self, seed: Seed = None, **rolls: int | None) -> Blow | None:
        """The current combatant attacks as the simulator would, and the turn passes on. It takes `attack`'s rolls."""
        random, blow = rng(seed), None
        with self.campaign.action(f"Play {self.current}’s turn" if self.current else "Play a turn"):
            if not self.current:
                self.next_turn()
            self.face_paint(seed=random)
            fight, people, standing = self.state, self.people, self.standing
            actor, foes = fight[fight.current], self.foes_of(fight.current)
            began = sum(each.side == actor.side and not fight.waiting(each) for each in fight.combatants)
            left = sum(each.side == actor.side for each in standing)
            if actor in standing and foes and not fight.struck:
                if left <= fight.tactics.breaks_at(began, party=actor.side == PARTY):
                    self.mark(actor.id, status="fled")
                elif in_hand(people[actor.id], self.campaign.rules.house):
                    hit_points = [people[each.id].hp for each in foes]
                    target = foes[choose_target(fight.tactics.targets, hit_points, len(foes), random.randrange)]
                    blow = self.attack(actor.id, target.id, seed=random, **rolls)  # type: ignore[arg-type]
                else:
                    self._say(f"{actor.label} has no attack to play. Roll it at the table.", "", actor)
            elif actor in standing and not foes:
                self._say(f"{actor.label} sees no foe.", "", actor)
            self.next_turn()
        return blow

    def play_foes(self, seed: Seed = None) -> list[Blow]:
        """Play turns until it is one of the party's, or the fight is decided."""
        random, blows = rng(seed), []
        with self.campaign.action("Play the foes’ turns"):
            if not self.current:
                self.next_turn()
            elif self.state[self.state.current].side == PARTY:
                raise GmkitError(f"It is {self.current}’s turn. Pass it on first.")
            for _ in self.order:
                if self.state[self.state.current].side == PARTY or len({each.side for each in self.standing}) < 2:
                    break
                blows.append(self.play_turn(random))
        return [blow for blow in blows if blow]

    def fighters(self, joining: Sequence[Creature] = ()) -> tuple[list["Fighter"], list[int]]:
        """The fight as the simulator takes it, the party's side first, and the size that each side began with."""
        from gmkit.hominid.simulator import Fighter

        with self.store.transaction():
            fight, people, standing = self.state, self.people, self.standing
        for person in (each for each in joining if each.id not in people):
            rank = person.characteristics.get("DEX", 0), 0.5
            standing.append(Combatant(id=person.id, label=person.name, side=PARTY, rank=rank))
            fight, people[person.id] = fight.add(standing[-1]), person
        sides = sorted({each.side for each in standing}, key=lambda side: side != PARTY)
        if len(sides) != 2:
            raise GmkitError("Odds need two sides that still stand.")
        if quick := [each.label for each in standing if not people[each.id].skills]:
            raise GmkitError(f"There are no odds while {quick[0]} is in the fight, who has no attacks to simulate.")
        painted, stands = {each.side for each in standing if people[each.id].painted}, {each.id for each in standing}
        fighters = [
            Fighter(
                people[each.id],
                each.label,
                sides.index(each.side),
                rank=-place,
                acted=each.acted and (each.id != fight.current or fight.struck),
                defended=each.defended and fight.round > 0,
                frightened=bool(painted - {each.side}) and not each.faced_paint,
            )
            for place, each in enumerate(fight.combatants)
            if each.id in stands
        ]
        return fighters, [
            sum(each.side == side and not fight.waiting(each) for each in fight.combatants) for side in sides
        ]

    def odds(
        self, fights: int = 20_000, *, joining: Sequence[Creature] = (), seed: Seed = None, watch: Watch | None = None
    ) -> Odds:
        """The party's odds from the fight as it stands, with any who are `joining` it. Reinforcements do not count."""
        fighters, began = self.fighters(joining)
        return play_out(fighters, self.state.tactics, fights, seed, self.campaign.rules, watch, began)
