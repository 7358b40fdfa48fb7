"""Each state that someone's weapons can come to in a fight, as they are thrown, break, or lose their poison."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from gmkit.errors import GmkitError
from gmkit.hominid import line
from gmkit.hominid.creature import Creature, Item
from gmkit.hominid.tactics import Tactics, defences, in_hand, missiles
from gmkit.rules import Rules

MOST_KITS = 2000  # of one fighter


@dataclass(frozen=True)
class Use:
    """An attack with a weapon, and the kits that it leads to, by their numbers."""

    weapon: Item
    after: int
    after_a_wound: int
    empties_hand: bool = False


@dataclass
class Kit:
    creature: Creature
    held: Item | None
    after_a_break: int
    uses: list[Use | None] = field(default_factory=list)  # for each metre to the foe from 0, as far as they throw

    def stretches(self) -> Iterator[tuple[Use, slice]]:
        """Each use with the metres that it is made at. Hand to hand is a stretch of its own."""
        start = 0
        for end in range(1, len(self.uses) + 1):
            if end in (1, len(self.uses)) or self.uses[end] is not self.uses[start]:
                if use := self.uses[start]:
                    yield use, slice(start, end)
                start = end


class Kits:
    """All that one creature's weapons can come to, numbered on from `first`. No foe is ever beyond `span` metres."""

    def __init__(self, creature: Creature, first: int, span: int, tactics: Tactics, rules: Rules) -> None:
        self.first, self.span, self.tactics, self.rules = first, span, tactics, rules
        self.numbers = {creature.gear: first}
        self.creatures = [creature]
        self.found = [self._kit(each) for each in self.creatures]  # which grows as each kit leads to others

    def _number(self, creature: Creature) -> int:
        if creature.gear not in self.numbers:
            if len(self.numbers) == MOST_KITS:
                raise GmkitError(f"{creature.name} carries too many different weapons to simulate. Drop some.")
            self.numbers[creature.gear] = self.first + len(self.numbers)
            self.creatures.append(creature)
        return self.numbers[creature.gear]

    def _without(self, creature: Creature, weapon: Item) -> int:
        gear = list(creature.gear)
        if weapon in gear:
            gear.remove(weapon)
        return self._number(creature.but(gear=tuple(gear)))

    def _kept(self, creature: Creature, weapon: Item) -> Use:
        is_coated = weapon.coated and weapon in creature.gear
        wiped = creature.with_item(weapon, weapon.but(poison=0)) if is_coated else creature
        return Use(weapon, self._number(creature), self._number(wiped))

    def _thrown(self, creature: Creature, weapon: Item, held: Item | None) -> Use:
        after = self._without(creature, weapon)
        return Use(weapon, after, after, empties_hand=self.tactics.throws == "all" and weapon == held)

    def _kit(self, creature: Creature) -> Kit:
        held = in_hand(creature, self.rules.house)
        kit = Kit(creature, held, self._number(creature), [self._kept(creature, held) if held else None])
        if held and self.tactics.defence in ("best", "parry") and "parry" in defences(creature, held):
            kit.after_a_break = self._without(creature, held)
        uses: dict[Item, Use] = {}
        for weapon in self._missiles(creature):
            if weapon not in uses:
                uses[weapon] = self._kept(creature, weapon) if weapon.shoots else self._thrown(creature, weapon, held)
            kit.uses.append(uses[weapon])
        return kit

    def _missiles(self, creature: Creature) -> list[Item]:
        """What they throw at each metre from 1, until nothing is worth it. It is the same within every range."""
        shortest = min((each.range for each in missiles(creature)), default=0)
        found: list[Item] = []
        for metres in range(1, self.span + 1):
            if 1 < metres <= shortest:
                found.append(found[0])
            elif weapon := line.missile(creature, metres, self.tactics.throws, self.rules):
                found.append(weapon)
            else:
                break
        return found
