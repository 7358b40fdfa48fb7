"""The tables and house rules in force, as one immutable value that is passed to every rule."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Protocol

lazy import pandas as pd

from gmkit.dice import Seed
from gmkit.names import Named, find
from gmkit.person import Person
from gmkit.record import Record
from gmkit.rolltables import Entry, RollTable
from gmkit.rules.files import shipped
from gmkit.rules.lists import MARKS
from gmkit.rules.rows import Notation, Numbers, Row, Words
from gmkit.rules.tables import Tables

__all__ = ["BUILT_IN", "HouseRules", "Notation", "Numbers", "Row", "Rules", "Tables", "Words", "shipped"]


class HouseRules(Record):
    """Switches for Hominid, all off by default."""

    high_rolls_fail: bool = False  # 96–00 always fails
    parry_overflows: bool = False  # a parrying weapon absorbs only its remaining HP
    beasts_add_bonus: bool = False


class Folk(Protocol):
    """The people whom words can name, as a campaign has them."""

    def names(self) -> list[str]: ...

    def namesakes(self, name: str) -> dict[str, str]: ...

    def names_like(self, name: str) -> list[str]: ...

    def called(self, name: str) -> Person | None: ...

    def living_party(self) -> list[Person]: ...


@dataclass(frozen=True)
class Rules:
    """What the games' rules read. `Rules()` is the games as printed, and `campaign.rules` has the GM's changes."""

    tables: Tables = field(default_factory=Tables, repr=False)
    house: HouseRules = field(default_factory=HouseRules)
    discoveries: frozenset[str] = frozenset()
    people: Folk | None = field(default=None, compare=False, repr=False)  # asked afresh whenever words name someone

    def rows[R: Row](self, kind: type[R]) -> Named[R]:
        """A list's valid rows, by name. `gmkit check` names the others."""
        return self.tables.rows(kind)

    def table(self, name: str) -> RollTable:
        """A roll table."""
        return self.tables.table(name)

    def roll(self, name: str, seed: Seed = None, *, roll: int | None = None) -> Entry:
        """Roll on a table, with the dice and references in the result rolled too."""
        return self.table(name).roll(seed, roll=roll)

    def frame(self, name: str) -> pd.DataFrame:
        """Any list or roll table as a DataFrame."""
        name = find(name, [*self.tables.lists, *self.tables.names], "table")
        if name not in self.tables.lists:
            return self.table(name).to_frame()
        frame = pd.DataFrame([versions[-1].cells for versions in self.tables.cells(name).values()])
        frame = frame.drop(columns=list(MARKS), errors="ignore").fillna("")
        for column in frame:
            with suppress(ValueError):  # a column with words in it stays text
                frame[column] = pd.to_numeric(frame[column]).convert_dtypes()
        return frame


BUILT_IN = Rules()
