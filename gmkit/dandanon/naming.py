"""Names for people, families and villages, each of two parts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, cycle
from random import Random
from typing import Literal

from gmkit.rules import Row, Rules

Sex = Literal["female", "male"]
SEXES: tuple[Sex, Sex] = ("female", "male")
LONGEST_PART = 18  # so that four parts and a number make a name
ALIKE = 3  # names that share this many first letters are easily confused


class Part(Row):
    place: Literal["first", "second"]


class NamePart(Part):
    file = "given-names"
    what = "name"
    sex: Literal["female", "male", ""] = ""  # of those whose names can end so


class FamilyNamePart(Part):
    file = "family-names"
    what = "family name"


class VillageNamePart(Part):
    file = "village-names"
    what = "village name"


def _parts(rows: Iterable[Part], place: str) -> list[str]:
    return [row.name[:LONGEST_PART] for row in rows if row.place == place] or ["A"]


def _endings(rows: Iterable[Part], sex: Sex) -> list[str]:
    seconds = (row for row in rows if row.place == "second")
    return _parts((row for row in seconds if not isinstance(row, NamePart) or row.sex in ("", sex)), "second")


def _beginnings(rows: Iterable[Part], random: Random, taken: Iterable[str]) -> Iterator[str]:
    """Each in turn, without end. Those with which a taken name starts come last."""
    parts = _parts(rows, "first")
    random.shuffle(parts)
    starts = {name[:ALIKE].casefold() for name in taken}
    starts |= {start[:-1] for start in starts}  # for a beginning of two letters
    return cycle(sorted(parts, key=lambda part: part[:ALIKE].casefold() in starts))


class Namer:
    """It gives no name twice, uses every beginning before it repeats one, and avoids rhymes."""

    def __init__(self, rows: Iterable[Part], random: Random, taken: Sequence[str] = ()) -> None:
        rows = list(rows)
        self.random = random
        self._beginnings = _beginnings(rows, random, taken)
        self._endings = {sex: _endings(rows, sex) for sex in SEXES}
        self._taken = set(map(str.casefold, taken))
        self._rhymes: dict[str, set[str]] = {}  # the endings that have followed each letter
        self._numbers = count(2)

    def name(self, sex: Sex = "female", family: str = "") -> str:
        """Where the parts run out, the name gets a number."""
        beginning, endings = next(self._beginnings), self._endings[sex]
        start = int(self.random.random() * len(endings))
        endings = endings[start:] + endings[:start]
        rhymes = self._rhymes.setdefault(beginning[-1], set())
        for ending in sorted(endings, key=rhymes.__contains__):
            name = f"{beginning}{ending} {family}".strip()
            if name.casefold() not in self._taken:
                break
        rhymes.add(ending)
        plain = name
        while name.casefold() in self._taken:
            name = f"{plain} {next(self._numbers)}"
        self._taken.add(name.casefold())
        return name


def given_name(random: Random, rules: Rules, taken: Sequence[str] = ()) -> str:
    """One that starts unlike any of the `taken`, if the parts allow."""
    rows = rules.rows(NamePart).values()
    sex = random.choice(SEXES)
    if taken:
        return Namer(rows, random, taken).name(sex)
    return random.choice(_parts(rows, "first")) + random.choice(_endings(rows, sex))


def family_names(random: Random, rules: Rules) -> Iterator[str]:
    """Without end. None comes twice until all have come."""
    rows = rules.rows(FamilyNamePart).values()
    firsts, seconds = _parts(rows, "first"), _parts(rows, "second")
    random.shuffle(firsts)
    random.shuffle(seconds)
    for turn in count():
        for place, first in enumerate(firsts):
            yield first + seconds[(place + turn) % len(seconds)]


def village_name(random: Random, rules: Rules, taken: Sequence[str] = ()) -> str:
    return Namer(rules.rows(VillageNamePart).values(), random, taken).name()
