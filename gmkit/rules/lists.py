"""The games' lists, such as the beasts: telling a list's file from a roll table's, and laying its rows over others."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmkit.errors import GmkitError
from gmkit.names import find, fold, match
from gmkit.rolltables import formats, layout
from gmkit.rolltables.cells import Line, heads_rolls
from gmkit.rules.rows import R

Cells = dict[str, str]

WHOLE_LIST = "whole list"  # a file with this column stands for the list: a built-in row that it lacks is gone
COMPLETE = "complete"  # yes: the row takes nothing from any other file
REMOVED = "removed"  # yes: the row is not in the list
MARKS = (WHOLE_LIST, COMPLETE, REMOVED)
IGNORED = ("remark", "comment", "source", "page", "weight")
_IN_ANY_TABLE = ("name", "description", "note")


class ListRow(NamedTuple):
    """A row as a file has it, or as that file leaves it."""

    file: str
    number: int
    cells: Cells
    fault: str = ""

    @property
    def place(self) -> str:
        return f"{self.file}, row {self.number}"

    def marked(self, mark: str) -> bool:
        return is_yes(self.cells.get(mark, ""))


class ListFile(NamedTuple):
    """The sheets or tables of a file that belong to a list, each from its headings on."""

    name: str
    parts: list[list[Line]]

    @classmethod
    def read(cls, name: str, data: bytes, columns: Sequence[str]) -> "ListFile":
        parts = []
        for grid in formats.grids(data, "." + name.rpartition(".")[2].lower()):
            lines = layout.trimmed(grid.lines)
            top = next((i for i, line in enumerate(lines[:20]) if _heads_a_list(line.cells, columns)), None)
            if top is not None:
                parts.append(lines[top:])
        return cls(name, parts)

    @property
    def headings(self) -> list[str]:
        return list(dict.fromkeys(heading for part in self.parts for heading in part[0].cells if heading))

    @property
    def is_whole(self) -> bool:
        return fold(WHOLE_LIST) in map(fold, self.headings)

    def rows(self, columns: Sequence[str]) -> Iterator[ListRow]:
        """A row that cannot be read comes with its fault, and stops no other."""
        for top, *lines in self.parts:
            try:
                headings = _spelt(top.cells, columns)
            except GmkitError as error:
                yield ListRow(self.name, top.number, {}, str(error))
                continue
            seen: dict[str, int] = {}
            for number, cells in lines:
                row = dict(zip(headings, cells, strict=True))
                stray = [cell for heading, cell in zip(headings, cells, strict=True) if cell and not heading]
                first = seen.setdefault(fold(row["name"]), number)
                fault = ""
                if stray:
                    fault = f"A cell has no heading: “{stray[0][:40]}”."
                elif row["name"] and first != number:
                    fault = f"Rows {first} and {number} are both called {row['name']}."
                row.pop("", None)
                yield ListRow(self.name, number, row, fault)


def is_yes(cell: str) -> bool:
    return fold(cell) not in ("", "no", "n", "false", "0", "0.0", "off")


def _heads_a_list(headings: list[str], columns: Sequence[str]) -> bool:
    """With no column of rolls, it has one of the list's own columns, or else names with more than their weights."""
    if len(headings) < 2 or heads_rolls(headings[0]):
        return False
    folded = set(map(fold, headings))
    telling = {fold(column) for column in columns if column not in _IN_ANY_TABLE}
    if "name" in folded:
        return bool(folded & telling) or "weight" not in folded
    return len(folded & telling) > (fold(headings[0]) in telling)


def _spelt(headings: list[str], columns: Sequence[str]) -> list[str]:
    """Headings as the list spells them. If none is `name`, the first column has the names, whatever it is called."""
    spelt = [match(heading, [*columns, *MARKS]) or heading for heading in headings]
    if "name" not in spelt:
        if spelt[0] in columns:
            raise GmkitError("A list needs a column called name.")
        spelt[0] = "name"
    if twice := [heading for heading, count in Counter(map(fold, filter(None, spelt))).items() if count > 1]:
        raise GmkitError(f"Two columns are called {twice[0]}.")
    return spelt


def layered(rows: list[ListRow]) -> dict[str, list[ListRow]]:
    """For each folded name, its row's versions: the cells as each file in turn leaves them."""
    found: dict[str, list[ListRow]] = {}
    for row in sorted(rows, key=lambda row: row.marked(COMPLETE)):
        versions = found.setdefault(fold(row.cells["name"]), [])
        earlier = versions[-1].cells if versions and not row.marked(COMPLETE) else {}
        name = (versions[0] if versions else row).cells["name"]
        versions.append(row._replace(cells=earlier | row.cells | {"name": name}))
    return found


def is_essential(list_name: str, name: str) -> bool:
    """Whether the rules themselves ask for a built-in row by its name, so that it can be changed but must stay."""
    return fold(list_name) in ("travel", "line") or (fold(list_name), fold(name)) in [
        ("weapons", "unarmed"),
        ("skills", "weapons"),
        ("carcasses", "anyotherbeast"),
    ]


def make_row(kind: type[R], cells: Cells) -> R:
    """An empty cell leaves its default. A column for the GM's own remarks is let be, but any other must be known."""
    values = {
        find(heading, kind.model_fields, "column"): re.sub(r"\A(-?\d+)\.0\Z", r"\1", cell)  # as pandas saves 10
        for heading, cell in cells.items()
        if cell and (heading in kind.model_fields or not match(heading, [*IGNORED, *MARKS]))
    }
    return kind.of(**values)
