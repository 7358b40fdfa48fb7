"""People with round numbers, small fights and loaded dice, for tests that work a rule out by hand."""

from pathlib import Path
from random import Random

import pytest

from gmkit import GmkitError, Rules, hominid
from gmkit.hominid.combatant import Combatant
from gmkit.hominid.fight import Fight
from gmkit.rules import Tables

TENS = dict.fromkeys(hominid.CHARACTERISTICS, 10)
UG = hominid.from_paper("Ug", "Human", TENS)  # 10 HP, no bonus, no gear, and every ordinary skill at 30%
OG = UG.but(name="Og")
FISHER, SLAVER, APE = (hominid.beast(name, typical=True) for name in ("fisher", "slaver", "ape"))


def skilled(person, **skills):
    return person.but(skills=person.skills | skills)


def homebrew(**tables):
    """The rules under a GM's own CSV files, each given as its text."""
    files = {Path(f"{name.replace('_', '-')}.csv"): text.encode() for name, text in tables.items()}
    return Rules(Tables().after(files))


def combatant(label, dexterity=10, side="party", **marks):
    """One whose id is their label in small letters."""
    return Combatant(id=label.lower(), label=label, side=side, rank=(dexterity, 0), **marks)


def fight_of(*combatants, **state):
    return Fight(name="Ford", combatants=combatants, labels=tuple(each.label for each in combatants), **state)


def refused(words=None):
    return pytest.raises(GmkitError, match=words)


def assert_takes_only(low, high, attempt):
    """Both ends of a range are taken, and the numbers just beyond them are refused."""
    attempt(low)
    attempt(high)
    for beyond in (low - 1, high + 1):
        with refused():
            attempt(beyond)


class Loaded(Random):
    """Every die shows its lowest face, or its highest."""

    def __init__(self, *, high):
        super().__init__(0)
        self.high = high

    def random(self):
        return 0.999999 if self.high else 0.0

    def randint(self, low, high):
        return high if self.high else low

    def getrandbits(self, bits):  # without this, Random would shuffle and choose by `random`
        return super().getrandbits(bits)
