"""A tribe as a family tree."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gmkit.hominid.creature import Creature
from gmkit.render import Card


class Branch(NamedTuple):
    """Someone, those with whom they have mated, and their children. `elsewhere` says that those are under a mate."""

    person: Creature
    mates: list[Creature]
    children: list["Branch"]
    elsewhere: bool = False

    @property
    def lives_on(self) -> bool:
        return any(each.alive for each in [self.person, *self.mates]) or any(each.lives_on for each in self.children)


class Tree(Card):
    """Each child is drawn once, under the first of their parents to be drawn.

    A line that has died out is left out, unless the tree is `whole`.
    """

    card = "tree"

    def __init__(self, name: str, members: Sequence[Creature], *, whole: bool = True) -> None:
        self.name, self.whole = name, whole
        self._named = {each.name: each for each in members}
        self._children: dict[str, list[Creature]] = defaultdict(list)
        for each in members:
            for parent in self._parents(each):
                self._children[parent.name].append(each)
        self._drawn: set[str] = set()
        self._beside_a_mate: set[str] = set()

        founders = [each for each in members if not self._parents(each)]
        founders.sort(key=lambda each: any(map(self._parents, self._mates(each))))  # who came in by mating goes last
        roots = [self._branch(each) for each in [*founders, *members] if not self._is_drawn(each)]
        self.families = [each for each in self._pruned(roots) if each.mates or each.children]
        self.alone = [each.person for each in self._pruned(roots) if not each.mates and not each.children]

    def __repr__(self) -> str:
        return f"<Family tree of {self.name}>"

    def _is_drawn(self, person: Creature) -> bool:
        return person.name in self._drawn or (person.name in self._beside_a_mate and not self._parents(person))

    def _parents(self, person: Creature) -> list[Creature]:
        return [self._named[name] for name in (person.mother, person.father) if name in self._named]

    def _mates(self, person: Creature) -> list[Creature]:
        parents = (parent.name for child in self._children[person.name] for parent in self._parents(child))
        names = dict.fromkeys([*parents, person.mate])
        return [self._named[name] for name in names if name in self._named and name != person.name]

    def _branch(self, person: Creature) -> Branch:
        mates = self._mates(person)
        self._drawn.add(person.name)
        self._beside_a_mate.update(each.name for each in mates)
        newcomers = [each for each in mates if not self._parents(each)]  # they have no branch of their own
        young = [child for each in [person, *newcomers] for child in self._children[each.name]]
        children = [self._branch(each) for each in young if each.name not in self._drawn]
        return Branch(person, mates, self._pruned(children), elsewhere=bool(young) and not children)

    def _pruned(self, branches: list[Branch]) -> list[Branch]:
        return [each for each in branches if self.whole or each.lives_on]
