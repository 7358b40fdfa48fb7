"""A tribe as a family tree."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gmkit.hominid.creature import Creature
from gmkit.render import Card


class Branch(NamedTuple):
    """Someone with one mate, if any, and the children of those two. `elsewhere` says that they are under the mate."""

    person: Creature
    mate: Creature | None
    children: list[Branch]
    elsewhere: bool = False

    @property
    def lives_on(self) -> bool:
        return self.person.alive or bool(self.mate and self.mate.alive) or any(each.lives_on for each in self.children)


class Tree(Card):
    """Each child is drawn once, under their parents. Someone who has had two mates is drawn with each.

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
        self._drawn: set[str] = set()  # those who have a branch
        self._couples: set[frozenset[str]] = set()

        founders = [each for each in members if not self._parents(each)]
        founders.sort(key=lambda each: any(map(self._parents, self._mates(each))))  # who came in by mating goes last
        roots = self._pruned([branch for each in [*founders, *members] for branch in self._branches(each)])
        self.families = [each for each in roots if each.mate or each.children]
        self.alone = [each.person for each in roots if not each.mate and not each.children]

    def __repr__(self) -> str:
        return f"<Family tree of {self.name}>"

    def _parents(self, person: Creature) -> list[Creature]:
        return [self._named[name] for name in (person.mother, person.father) if name in self._named]

    def _mates(self, person: Creature) -> list[Creature]:
        parents = (parent.name for child in self._children[person.name] for parent in self._parents(child))
        names = dict.fromkeys([*parents, person.mate])
        return [self._named[name] for name in names if name in self._named and name != person.name]

    def _branches(self, person: Creature) -> list[Branch]:
        """One for each mate, and one for any children whose other parent is unknown."""
        if person.name in self._drawn:
            return []
        self._drawn.add(person.name)
        mates, found = self._mates(person), []
        for mate in [*mates, None]:
            couple = frozenset([person.name, mate.name] if mate else [person.name])
            own = [each for each in self._children[person.name] if {it.name for it in self._parents(each)} == couple]
            is_new = couple not in self._couples
            self._couples.add(couple)
            if is_new and (mate or own or not mates):
                children = [branch for each in own for branch in self._branches(each)]
                found.append(Branch(person, mate, self._pruned(children)))
            elif mate and self._parents(person):
                found.append(Branch(person, mate, [], elsewhere=bool(own)))
        return found

    def _pruned(self, branches: list[Branch]) -> list[Branch]:
        return [each for each in branches if self.whole or each.lives_on]
