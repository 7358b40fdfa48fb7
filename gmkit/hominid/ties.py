"""The ties and grudges among a tribe's members."""

from collections.abc import Iterable
from typing import Literal

from gmkit.dice import Seed, rng
from gmkit.hominid.creature import Creature
from gmkit.hominid.stages import Stages, stage
from gmkit.record import Name, Record
from gmkit.rules import BUILT_IN, Row, Rules

MEMBERS_TO_A_TIE = 10
WIDEST_AGE_GAP = 10  # in love
YOUNGEST_IN_LOVE = 18


class Tie(Record):
    """It reads as a sentence: who, the words, whom."""

    who: Name
    words: Name
    whom: Name

    def __str__(self) -> str:
        return f"{self.who} {self.words} {self.whom}."


def _are_close(a: Creature, b: Creature) -> bool:
    """Of one hearth, or mates, or parent and child, or with a parent in common."""
    if (a.family and a.family == b.family) or a.mate == b.name:
        return True
    return bool({a.name, a.mother, a.father} & {b.name, b.mother, b.father} - {""})


def _could_love(a: Creature, b: Creature) -> bool:
    if {a.role, b.role} & {"Slave", "Shaman"} or not {stage(a), stage(b)} <= {"adult", "old"}:
        return False
    if a.age is None or b.age is None:
        return True
    return min(a.age, b.age) >= YOUNGEST_IN_LOVE and abs(a.age - b.age) <= WIDEST_AGE_GAP


class TieWords(Row):
    file = "ties"
    what = "tie"
    who: Stages = ("adult", "old")
    whom: Stages = ("adult", "old")
    whom_role: str = ""
    bond: Literal["", "apart", "love"] = ""  # neither is for close kin, and love is for adults of like age

    def suits(self, who: Creature, whom: Creature) -> bool:
        if stage(who) not in self.who or stage(whom) not in self.whom or self.whom_role not in ("", whom.role):
            return False
        if self.bond and _are_close(who, whom):
            return False
        return self.bond != "love" or _could_love(who, whom)


def new_tie(
    members: Iterable[Creature], seed: Seed = None, rules: Rules = BUILT_IN, *, unlike: Iterable[Tie] = ()
) -> Tie | None:
    """A tie between two of the living, with other words and another pair than any of `unlike`. None if none fits."""
    random = rng(seed)
    others = list(unlike)
    pairs = [{tie.who, tie.whom} for tie in others]
    said = {tie.words for tie in others}
    living = [each for each in members if each.alive]
    rows = [row for row in rules.rows(TieWords).values() if row.name not in said]
    random.shuffle(rows)
    random.shuffle(living)
    living.sort(key=lambda each: any(each.name in pair for pair in pairs))  # those with no tie yet come first
    for row in rows:
        for who in (each for each in living if stage(each) in row.who):
            for whom in living:
                if whom is not who and row.suits(who, whom) and {who.name, whom.name} not in pairs:
                    return Tie(who=who.name, words=row.name, whom=whom.name)
    return None


def first_ties(members: Iterable[Creature], seed: Seed, rules: Rules) -> tuple[Tie, ...]:
    """A new tribe's: one, and one more for every ten members."""
    random = rng(seed)
    members = list(members)
    ties: list[Tie] = []
    for _ in range(1 + len(members) // MEMBERS_TO_A_TIE):
        if tie := new_tie(members, random, rules, unlike=ties):
            ties.append(tie)
    return tuple(ties)


def lasting_ties(ties: Iterable[Tie], living_names: Iterable[str]) -> tuple[Tie, ...]:
    """Those whose two people are both still there."""
    living = set(living_names)
    return tuple(tie for tie in ties if tie.who in living and tie.whom in living)


def renamed_ties(ties: Iterable[Tie], old: str, new: str) -> tuple[Tie, ...]:
    names = {old: new}
    return tuple(tie.but(who=names.get(tie.who, tie.who), whom=names.get(tie.whom, tie.whom)) for tie in ties)
