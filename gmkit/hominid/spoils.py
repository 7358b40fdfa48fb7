"""What a fight leaves to be taken, and taking it. All of it is gmkit's own."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum

from gmkit.hominid import carcass, gear
from gmkit.hominid.combatant import Combatant
from gmkit.hominid.creature import Creature, Item
from gmkit.hominid.fight import PARTY, Fight, Fighters
from gmkit.rules import BUILT_IN, Rules


class Source(Enum):
    """Where spoils come from, in the order in which they are offered."""

    CARCASS = "Carcasses"
    FALLEN = "The fallen"
    SURRENDERED = "The surrendered"
    FLED = "Left by those who fled"
    OWN_DEAD = "The party’s own dead"


@dataclass(frozen=True)
class Spoil:
    """One thing that can be taken."""

    owner: str  # their id
    item: Item
    source: Source
    is_part: bool  # of a carcass, and not something carried
    nth: int  # of those just like it that its owner has. The last is taken first, so an old offer matches no other.


@dataclass(frozen=True)
class Pile:
    """Spoils from one source that differ only in their wear. The least worn is on top."""

    spoils: tuple[Spoil, ...]

    def __len__(self) -> int:
        return len(self.spoils)

    def __repr__(self) -> str:
        return f"<{self.source.value}: {len(self)} × {self.top.item.label}>"

    @property
    def top(self) -> Spoil:
        return self.spoils[0]

    @property
    def source(self) -> Source:
        return self.top.source


def source_of(combatant: Combatant, fighter: Creature) -> Source | None:
    """None for anyone who keeps all that is theirs."""
    if combatant.side == PARTY:
        return None if fighter.alive else Source.OWN_DEAD
    if not fighter.alive:
        return Source.CARCASS if fighter.beast else Source.FALLEN
    return {"surrendered": Source.SURRENDERED, "fled": Source.FLED}.get(combatant.status)


def gathers(combatant: Combatant, fighter: Creature) -> bool:
    """Whether someone gets their thrown weapons back when the fight ends. A foe who has fled leaves them lying."""
    return fighter.alive and source_of(combatant, fighter) is not Source.FLED


def _of_one(combatant: Combatant, fighter: Creature, rules: Rules) -> Iterator[Spoil]:
    if (source := source_of(combatant, fighter)) is None:
        return
    carried = [item for item in fighter.gear if item.thrown or source is not Source.FLED]
    for is_part, items in [(False, carried), (True, carcass.goods(fighter, rules))]:
        for item, number in Counter(items).items():
            yield from (Spoil(combatant.id, item, source, is_part, nth) for nth in range(number, 0, -1))


def owners(fight: Fight, fighters: Fighters) -> list[Combatant]:
    """Those who could leave spoils: all who have arrived, and the dead who have been taken out of the order."""
    removed = [each for each in fight.left if each.fell and each.id in fighters and not fighters[each.id].alive]
    return [*(each for each in fight.combatants if not fight.waiting(each)), *removed]


def offered(fight: Fight, fighters: Fighters, rules: Rules = BUILT_IN) -> list[Spoil]:
    """All that the dead and surrendered foes have, the goods of carcasses, and what foes threw before they fled."""
    return [spoil for each in owners(fight, fighters) for spoil in _of_one(each, fighters[each.id], rules)]


def meat(fight: Fight, fighters: Fighters, rules: Rules = BUILT_IN) -> dict[str, int]:
    """The meals on each carcass that has any left, by id."""
    meals = {each.id: carcass.meals(fighters[each.id], rules) for each in owners(fight, fighters)}
    return {id: number for id, number in meals.items() if number}


def piled(spoils: Iterable[Spoil]) -> list[Pile]:
    """In the order of their sources, and then the most valuable first."""
    alike = defaultdict(list)
    for spoil in spoils:
        unworn = spoil.item.but(hp=None, max_hp=None, thrown=False)
        alike[spoil.source, spoil.item.broken, unworn].append(spoil)
    piles = [Pile(tuple(sorted(each, key=lambda spoil: -(spoil.item.hp or 0)))) for each in alike.values()]
    return sorted(piles, key=lambda pile: (list(Source).index(pile.source), -pile.top.item.worth, pile.top.item.label))


def take(spoil: Spoil, owner: Creature, taker: Creature, rules: Rules = BUILT_IN) -> tuple[Creature, Creature]:
    """The `owner` without a spoil, and the `taker` with it."""
    if spoil.is_part:
        return carcass.without(owner, spoil.item), gear.receive(taker, spoil.item, rules)
    return gear.hand_over(owner, spoil.item, taker, rules=rules)
