"""The races: what each does to the statistics, and the skill bonuses that it gives."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from math import floor
from typing import Annotated

from pydantic import AfterValidator

from gmkit.dice import half_up
from gmkit.errors import GmkitError
from gmkit.names import Named, find, named
from gmkit.record import ByName, Record
from gmkit.render import Card
from gmkit.rules import BUILT_IN, Numbers, Row, Rules, Words

UPBRINGINGS = ("mixed", "elven", "human")
USUAL_STRAINS = ("High Elf", "Wood Elf")


@cache
def _read_change(cell: str) -> tuple[Fraction, int]:
    found = re.fullmatch(r"(?:[x×*](\d(?:\.\d{1,3}|/[1-9])?))?([-+]?\d{1,3})?", cell.replace(" ", "").replace("−", "-"))
    if not found:
        raise GmkitError(f"Cannot read “{cell}” as a change to a statistic. Write it like 2, -1 or x0.5+2.")
    return Fraction(found[1] or 1), int(found[2] or 0)


Change = Annotated[str, AfterValidator(lambda cell: _read_change(cell) and cell)]


class Spelling(Row):
    file = "spellings"
    what = "spelling"
    means: str


class Kindred(Row):
    """Bonuses that several races share."""

    file = "kindreds"
    what = "kindred"
    bonuses: Numbers


class Race(Row, Card):
    file = "races"
    what = "race"
    card = "race"
    PSTR: Change = ""
    MDEX: Change = ""
    AGIL: Change = ""
    HLTH: Change = ""
    MSTR: Change = ""
    INTL: Change = ""
    MEMR: Change = ""
    PBUT: Change = ""
    SIZE: Change = ""
    classes: str = "Classes of humans"
    plebeian: str = "Rural"
    player_class: str = ""  # the class of every player character of this race
    kindred: str = ""
    loses: Words = ()  # of the kindred's bonuses
    bonuses: Numbers = {}
    half_elf: bool = False
    dark_vision: int = 0
    lifespan: int | None = None
    traits: Words = ()
    description: str = ""
    note: str = ""

    def __repr__(self) -> str:
        return f"<Race {self.name}>"

    def check(self, rules: Rules) -> None:
        self.sources(rules)

    def modify(self, stat: str, roll: int) -> int:
        """Multiply, round halves up, then add. No statistic falls below 1."""
        times, plus = _read_change(getattr(self, stat))
        return max((roll if times == 1 else floor(roll * times + Fraction(1, 2))) + plus, 1)

    def sources(self, rules: Rules) -> dict[str, dict[str, int]]:
        """The race's skill bonuses, by where they come from."""
        shared = rules.rows(Kindred)[self.kindred].bonuses if self.kindred else {}
        kept = {skill: bonus for skill, bonus in shared.items() if skill not in self.loses}
        return {
            source: dict(bonuses) for source, bonuses in [(self.kindred, kept), (self.name, self.bonuses)] if bonuses
        }


def spellings(rules: Rules) -> dict[str, str]:
    """The book's own spellings and short forms, and what each means."""
    return {row.name: row.means for row in rules.rows(Spelling).values()}


def race(name: str, rules: Rules = BUILT_IN) -> Race:
    """A race, by any spelling of its name."""
    return named("race", rules.rows(Race), spellings(rules))[name]


def strains(rules: Rules) -> list[str]:
    """The races that a half elf can descend from."""
    return [name for name, each in rules.rows(Race).items() if each.kindred == "Elves"]


def total(sources: dict[str, dict[str, int]], rules: Rules = BUILT_IN) -> Named[int]:
    """Bonuses from all sources, added up for each skill."""
    sums: Counter[str] = Counter()
    for bonuses in sources.values():
        sums.update(bonuses)
    return named("skill bonus", sorted(sums.items()), spellings(rules))


def half_elf_sources(elf: Race, upbringing: str, rules: Rules) -> dict[str, dict[str, int]]:
    """One parent's bonuses in full, or for a mixed upbringing both added and halved, halves up."""
    if elf.name not in strains(rules):
        raise GmkitError(f"A half elf's strain must be a kind of elf, not {elf.name}.")
    elven = elf.sources(rules)
    human = race("Human", rules).sources(rules)
    match find(upbringing, UPBRINGINGS, "upbringing"):
        case "elven":
            return elven
        case "human":
            return human
    return {"Both parents": {skill: half_up(n) for skill, n in total(elven | human).items()}}


class Ancestry(Record):
    """All that a character has from their race. `strain` and `upbringing` are a half elf's."""

    race: Race
    strain: str = ""
    upbringing: str = ""
    bonuses: ByName[ByName[int]]  # by source
    dark_vision: int


def ancestry(kind: Race, strain: str, upbringing: str, rules: Rules) -> Ancestry:
    if not kind.half_elf:
        return Ancestry(race=kind, bonuses=kind.sources(rules), dark_vision=kind.dark_vision)
    elf = race(strain, rules)
    return Ancestry(
        race=kind,
        strain=elf.name,
        upbringing=find(upbringing, UPBRINGINGS, "upbringing"),
        bonuses=kind.sources(rules) | half_elf_sources(elf, upbringing, rules),
        dark_vision=elf.dark_vision // 2,
    )
