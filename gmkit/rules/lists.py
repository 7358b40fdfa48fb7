"""The games' lists, such as the beasts: telling a list's file from a roll table's, and laying its rows over others."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from gmkit.errors import GmkitError
from gmkit.names import Named, find, fold, match, named
from gmkit.rolltables import formats, layout
from gmkit.rolltables.cells import Line, heads_rolls
from gmkit.rules.files import Changes, Files
from gmkit.rules.rows import Row

Cells = dict[str, str]

WHOLE_LIST = "whole list"  # a file with this column stands for the list: a built-in row that it lacks is gone
COMPLETE = "complete"  # yes: the row takes nothing from any other file
REMOVED = "removed"  # yes: the row is not in the list
MARKS = (WHOLE_LIST, COMPLETE, REMOVED)
IGNORED = ("remark", "comment", "source", "page", "weight")
_IN_ANY_TABLE = ("name", "description", "note", "chance")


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
    def read(cls, name: str, data: bytes, columns: Sequence[str]) -> ListFile:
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
    if "name" in folded:
        return _has_own_column(headings, columns, exactly=True) or "weight" not in folded
    return _has_own_column(headings[1:], columns, exactly=True)


def _has_own_column(headings: list[str], columns: Sequence[str], *, exactly: bool = False) -> bool:
    """Whether a heading is the list's, and not one that any roll table could have."""
    own = [fold(column) for column in [*columns, *MARKS] if column not in _IN_ANY_TABLE]
    likeness = 1.0 if exactly else 0.8  # a misspelt column is reported, and does not make the file a roll table
    return any(get_close_matches(fold(heading), own, cutoff=likeness) for heading in headings)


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


def make_row[R: Row](kind: type[R], cells: Cells) -> R:
    """An empty cell leaves its default. A column for the GM's own remarks is let be, but any other must be known."""
    values = {
        find(heading, kind.model_fields, "column"): re.sub(r"\A(-?\d+)\.0\Z", r"\1", cell)  # as pandas saves 10
        for heading, cell in cells.items()
        if cell and (heading in kind.model_fields or not match(heading, [*IGNORED, *MARKS]))
    }
    return kind.of(**values)


def _kind_of(list_name: str) -> type[Row] | None:
    return next((kind for kind in Row.kinds() if fold(kind.file) == fold(list_name)), None)


class Lists(Files):
    """A list starts with the column `name`, and a GM's file of the same name adds to it row by row."""

    def __init__(self, files: list[Path] | None = None, changes: Changes | None = None) -> None:
        super().__init__(files, changes)
        self._written: dict[str, list[ListRow]] = {}
        self._lists: dict[type[Row], Named[Any]] = {}
        self._list_problems: dict[type[Row], list[str]] = {}

    def _hand_on_lists(self, other: Lists, stale: Iterable[Path]) -> None:
        """Give `other` each list that has been read here, unless a `stale` file has its name."""
        other._written = self._written
        stems = {fold(path.stem) for path in stale}
        for kind in list(self._lists):
            if fold(kind.file) not in stems:
                other._lists[kind] = self._lists[kind]
                other._list_problems[kind] = self._list_problems[kind]

    @cached_property
    def lists(self) -> list[str]:
        return [name for name, path in self.built_in.items() if path.read_bytes().startswith(b"name,")]

    def columns(self, name: str) -> list[str]:
        """Every column that a list can have."""
        if kind := _kind_of(name):
            return list(kind.model_fields)
        path = self.built_in[find(name, self.lists, "list")]  # its game has not been imported
        return path.read_text(encoding="utf-8").partition("\n")[0].split(",")

    def list_file(self, filename: str, data: bytes) -> ListFile | None:
        """A file as part of a list, if it has a list's name and columns, and no rolls."""
        name = match(Path(filename).stem, self.lists, exactly=True)
        if name is None:
            return None
        try:
            file = ListFile.read(filename, data, self.columns(name))
        except GmkitError:  # reading it as a roll table reports this
            return None
        is_plainly_it = any(_has_own_column(top.cells, self.columns(name)) for top, *_ in file.parts)
        return file if is_plainly_it or self._works_as_list(file, name) else None

    def _works_as_list(self, file: ListFile, name: str) -> bool:
        """Whether the list knows every column of a file, and can use one of its rows."""
        columns, kind = self.columns(name), _kind_of(name)
        if not file.parts or not all(match(heading, [*columns, *IGNORED]) for heading in file.headings):
            return False
        if kind is None:
            return True
        built_in = {fold(row.cells["name"]): row.cells for row in self.built_in_rows(name)}
        for row in file.rows(columns):
            with suppress(GmkitError):
                make_row(kind, built_in.get(fold(row.cells.get("name", "")), {}) | row.cells)
                return True
        return False

    @cached_property
    def _list_files(self) -> dict[Path, ListFile]:
        found = {}
        lists = set(map(fold, self.lists))
        for path in (path for path in self.own if fold(path.stem) in lists):
            with suppress(GmkitError):
                if file := self.list_file(path.name, self._load(path)):
                    found[path] = file
        return found

    def own_lists(self, name: str) -> dict[Path, ListFile]:
        """The GM's files that add to a list."""
        return {path: file for path, file in self._list_files.items() if fold(path.stem) == fold(name)}

    def built_in_rows(self, name: str) -> list[ListRow]:
        name = find(name, self.lists, "list")
        if name not in self._written:
            path, columns = self.built_in[name], self.columns(name)
            self._written[name] = list(ListFile.read(path.name, self._load(path), columns).rows(columns))
        return self._written[name]

    def own_rows(self, name: str) -> list[ListRow]:
        """The rows of a list as the GM's files have them, with those that are removed or cannot be read."""
        return [row for file in self.own_lists(name).values() for row in file.rows(self.columns(name))]

    def cells(self, name: str, report: Callable[[str], None] = lambda problem: None) -> dict[str, list[ListRow]]:
        """For each row of a list, by its folded name, its versions from the built-in to the GM's."""
        built_in, own = self.built_in_rows(name), self.own_rows(name)
        for row in own:
            if row.fault:
                report(f"{row.place}: {row.fault}")
        rows = layered([row for row in [*built_in, *own] if not row.fault])
        gone = {key for key, versions in rows.items() if versions[-1].marked(REMOVED)}
        built_in_names = {fold(row.cells["name"]) for row in built_in}
        if any(file.is_whole for file in self.own_lists(name).values()):
            gone |= built_in_names - {fold(row.cells.get("name", "")) for row in own}
        gone -= {key for key in built_in_names if is_essential(name, key)}
        if gone == rows.keys():
            report(f"{name}: every row is removed, so the built-in ones are used.")
            return layered(built_in)
        return {key: versions for key, versions in rows.items() if key not in gone}

    def rows[R: Row](self, kind: type[R]) -> Named[R]:
        if kind not in self._lists:
            problems: list[str] = []
            rows = {}
            for key, versions in self.cells(kind.file, problems.append).items():
                for version in versions:
                    try:
                        rows[key] = make_row(kind, version.cells)
                    except GmkitError as error:
                        if version is versions[-1] or not versions[-1].marked(COMPLETE):
                            problems.append(f"{version.place}: {error}")
            self._list_problems[kind] = problems
            self._lists[kind] = named(kind.what, [(row.name, row) for row in rows.values()])
        return self._lists[kind]

    def list_problems(self, kind: type[Row]) -> list[str]:
        self.rows(kind)
        return self._list_problems[kind]
