"""Social class, with its skill bonuses and starting money."""

from pydantic import Field

from gmkit.dandanon import races
from gmkit.dice import Seed, d100, streams
from gmkit.errors import GmkitError, whole
from gmkit.names import Named, find, match, named
from gmkit.record import Record, Scores
from gmkit.render import Card
from gmkit.rolltables import RollTable
from gmkit.rules import BUILT_IN, Numbers, Row, Rules, Words


class ClassBonus(Row):
    file = "class-bonuses"
    what = "social class"
    also: Words = ()  # other names that the class tables use for it
    bonuses: Numbers = {}
    least: int = Field(0, ge=0)
    most: int = Field(0, ge=0)
    coin: str = "Gp"
    read_write: int = 0

    def model_post_init(self, context: object) -> None:
        if self.least > self.most:
            raise GmkitError(f"The least money, {self.least}, is more than the most, {self.most}.")


class SocialClass(Record, Card):
    card = "social_class"
    name: str
    race: str
    table: str
    roll: int | None  # None where the race decides
    counts_as: str  # the row of bonuses
    bonuses: Scores
    read_write: int
    money: int
    coin: str
    note: str = ""

    @property
    def skill_bonuses(self) -> Named[int]:
        """The class's bonuses alone, without the race's."""
        return races.total({self.name: self.bonuses})

    def __repr__(self) -> str:
        return f"<{self.race}, {self.name}: {self.money} {self.coin}>"


def _bonus_row(name: str, race: races.Race, rules: Rules) -> ClassBonus:
    rows = rules.rows(ClassBonus)
    spellings = races.spellings(rules)
    if name not in rows and match(name, ["Plebeian", "Plebian"]):
        name = f"{race.plebeian} Plebeian"
    by_other_name = {other: row for row in rows.values() for other in row.also}
    return named("row of class bonuses", by_other_name | rows, spellings)[name]


def class_table(race: races.Race, upbringing: str, rules: Rules) -> RollTable:
    """A race's table. A half elf who was raised by humans rolls on theirs."""
    raised_human = race.half_elf and find(upbringing, races.UPBRINGINGS, "upbringing") == "human"
    return rules.table((races.race("Human", rules) if raised_human else race).classes)


def check_classes(race: races.Race, rules: Rules) -> None:
    """Raise if a class on the race's table has no row of bonuses."""
    for entry in rules.table(race.classes).entries:
        if not entry.references:
            _bonus_row(entry.first, race, rules)


def social_class(
    race: str,
    roll: int | None = None,
    *,
    seed: Seed = None,
    player: bool = False,
    upbringing: str = "mixed",
    counts_as: str | None = None,
    money: int | None = None,
    rules: Rules = BUILT_IN,
) -> SocialClass:
    """A social class from the race's table.

    Args:
        roll: A typed d100.
        player: Whether it is for a player character, whose race may decide the class.
        upbringing: A half elf's, which decides the table.
        counts_as: Another row of bonuses to use.
        money: A typed amount, within the class's range.
    """
    stream = streams(seed)
    kind = races.race(race, rules)
    table = class_table(kind, upbringing, rules)
    entry = table.roll(stream("class"), roll=None if roll is None else d100(roll))
    name = entry.first
    rolled = entry.rolled
    note = entry.cells.get("Note", "")
    if player and kind.player_class:
        name = kind.player_class
        rolled = None
        note = f"Every {kind.name} player character has this class."
    rank = class_called(name, kind, table, rules, counts_as)
    row = rules.rows(ClassBonus)[rank.counts_as]
    if money is None:
        money = stream("money").randint(row.least, row.most)
    return rank.but(roll=rolled, money=whole(f"Starting money for {row.name}", money, row.least, row.most), note=note)


def class_called(
    name: str, race: races.Race, table: RollTable, rules: Rules, counts_as: str | None = None
) -> SocialClass:
    """A class of a race's table before any dice: with no roll, and the least money."""
    row = _bonus_row(counts_as or name, race, rules)
    return SocialClass(
        name=name,
        race=race.name,
        table=table.name,
        roll=None,
        counts_as=row.name,
        bonuses=row.bonuses,
        read_write=row.read_write,
        money=row.least,
        coin=row.coin,
    )


def change_class(old: SocialClass, name: str, rules: Rules = BUILT_IN) -> SocialClass:
    """The class called `name` in place of an `old` one, with its bonuses and Read/Write. The money stays."""
    if match(name, [old.name]):
        return old
    row = _bonus_row(name, races.race(old.race, rules), rules)
    name = match(name, row.also) or row.name
    return old.but(name=name, roll=None, counts_as=row.name, bonuses=row.bonuses, read_write=row.read_write, note="")
