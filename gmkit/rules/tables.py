"""Loading the built-in tables, under a GM's own."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from gmkit.errors import GmkitError
from gmkit.names import Named, find, fold, match, named
from gmkit.rolltables import RollTable, formats, layout
from gmkit.rolltables.cells import Line, heads_rolls
from gmkit.rolltables.reading import Found, parse_tables, pick
from gmkit.rules.rows import R, Row


def shipped(folder: str) -> Path:
    """`tables` or `notebooks`: inside the package when installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder


class OwnTable(NamedTuple):
    """A GM's roll table, or why it cannot be read."""

    path: Path
    table: RollTable | GmkitError


class Version(NamedTuple):
    """A row of a list as one file leaves it."""

    place: str  # the file and the row's number
    cells: dict[str, str]


class Tables:
    """The built-in tables, under a GM's own. Each file is read once, when first needed.

    A list, such as the beasts, starts with the column `name`, and a GM's file of the same name adds to it row by row.
    Any other file holds roll tables, and a GM's table replaces a built-in one of the same name whole.
    """

    def __init__(self, files: list[Path] | None = None) -> None:
        self.own = [path for path in files or [] if path.suffix.lower() in (*formats.SUFFIXES, "", ".xls", ".ods")]
        self._lists: dict[type[Row], Named[Any]] = {}
        self._built_in_tables: dict[str, RollTable] = {}
        self._list_problems: dict[type[Row], list[str]] = {}
        self._unread: set[Path] = set()

    def _load(self, path: Path) -> bytes:
        try:
            return formats.load(path)
        except GmkitError:
            self._unread.add(path)
            raise

    def can_read_more(self) -> bool:
        """Whether a file that could not be read, as while Excel or OneDrive held it, can be read by now."""
        for path in list(self._unread):
            with suppress(GmkitError):
                formats.load(path)
                return True
        return False

    def _read(self, path: Path) -> Found:
        try:
            return parse_tables(self._load(path), path.name, self.table)
        except GmkitError as error:
            return {path.stem: GmkitError(f"{path.name}: {error}")}

    @cached_property
    def built_in(self) -> dict[str, Path]:
        """Every shipped file, by a name such as "Class of elves"."""
        return {path.stem.replace("-", " ").capitalize(): path for path in sorted(shipped("tables").glob("*/*.csv"))}

    @cached_property
    def lists(self) -> list[str]:
        return [name for name, path in self.built_in.items() if path.read_bytes().startswith(b"name,")]

    def own_lists(self, name: str) -> list[Path]:
        """The GM's files that add to a list."""
        return [path for path in self._list_files if fold(path.stem) == fold(name)]

    def is_list(self, filename: str, data: bytes) -> bool:
        """Whether a file adds to a list: it has a list's name, a column called name among others, and no rolls."""
        path = Path(filename)
        if fold(path.stem) not in map(fold, self.lists):
            return False
        try:
            headings = [lines[0].cells for lines in _list_parts(data, path.suffix.lower())]
        except GmkitError:  # reading it as a roll table reports this
            return False
        return any(len(row) > 1 and not heads_rolls(row[0]) and "weight" not in map(fold, row) for row in headings)

    @cached_property
    def _list_files(self) -> list[Path]:
        found = []
        for path in (path for path in self.own if fold(path.stem) in map(fold, self.lists)):
            with suppress(GmkitError):
                if self.is_list(path.name, self._load(path)):
                    found.append(path)
        return found

    @cached_property
    def own_tables(self) -> dict[str, OwnTable]:
        """The GM's roll tables by name, each with its file. Two of one name are told apart by their files."""
        found = [each for path in self.own if path not in self._list_files for each in self._tables_in(path)]
        counts = Counter(map(fold, [*self.lists, *(name for name, _ in found)]))
        tables = {}
        for name, (path, table) in found:
            if counts[fold(name)] > 1:
                name += f" ({path.name})"
            tables[name] = OwnTable(path, replace(table, name=name) if isinstance(table, RollTable) else table)
        return tables

    def _tables_in(self, path: Path) -> Iterator[tuple[str, OwnTable]]:
        """A table that replaces a built-in one, by its own name or as the only one in its file, takes that name."""
        tables = self._read(path)
        for name, table in tables.items():
            wanted = (fold(name), fold(path.stem) if len(tables) == 1 else None)
            replaced = (known for known in self.built_in if known not in self.lists and fold(known) in wanted)
            yield next(replaced, name), OwnTable(path, table)

    @cached_property
    def names(self) -> list[str]:
        """The names of all roll tables, the GM's first."""
        return list(dict.fromkeys([*self.own_tables, *(name for name in self.built_in if name not in self.lists)]))

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {fold(name): name for name in self.names}

    def table(self, name: str) -> RollTable:
        if fold(name) in self._folded:
            name = self._folded[fold(name)]
        elif match(name, self.names) is None:  # a file with one table also answers to its own name
            alone = [known for known, own in self.own_tables.items() if match(name, [own.path.stem])]
            name = alone[0] if len(alone) == 1 else name
        name = name if fold(name) in self._folded else find(name, self.names, "table")
        if name in self.own_tables:
            return pick({name: self.own_tables[name].table}, name)
        if name not in self._built_in_tables:
            table = pick(self._read(self.built_in[name]), name)
            self._built_in_tables[name] = replace(table, name=name)
        return self._built_in_tables[name]

    def cells(self, name: str, report: Callable[[str], None] = lambda problem: None) -> dict[str, list[Version]]:
        """For each row of a list, its versions from the built-in to the GM's: where each stands, and its cells."""
        name = find(name, self.lists, "list")
        rows: dict[str, list[Version]] = {}
        columns: dict[str, str] = {}  # each heading as it was first spelt
        for path in [self.built_in[name], *self.own_lists(name)]:
            try:
                for number, cells in list_rows(self._load(path), path.suffix.lower()):
                    row = {columns.setdefault(fold(heading), heading): cell for heading, cell in cells.items()}
                    versions = rows.setdefault(fold(row["name"]), [])
                    earlier = versions[-1].cells if versions else {}
                    kept = {"name": earlier["name"]} if earlier else {}
                    versions.append(Version(f"{path.name}, row {number}", earlier | row | kept))
            except GmkitError as error:
                report(f"{path.name}: {error}")
        return rows

    def rows(self, kind: type[R]) -> Named[R]:
        if kind not in self._lists:
            problems: list[str] = []
            rows = {}
            for key, versions in self.cells(kind.file, problems.append).items():
                for place, row in versions:
                    try:
                        rows[key] = _row(kind, row)
                    except GmkitError as error:
                        problems.append(f"{place}: {error}")
            self._list_problems[kind] = problems
            self._lists[kind] = named(kind.what, [(row.name, row) for row in rows.values()])
        return self._lists[kind]

    def list_problems(self, kind: type[Row]) -> list[str]:
        self.rows(kind)
        return self._list_problems[kind]


def _row(kind: type[R], cells: dict[str, str]) -> R:
    """An empty cell leaves its default. A column for the GM's own remarks is let be, but any other must be known."""
    values = {
        find(heading, kind.model_fields, "column"): re.sub(r"\A(-?\d+)\.0\Z", r"\1", cell)  # as pandas saves 10
        for heading, cell in cells.items()
        if cell and (heading in kind.model_fields or not match(heading, ["remark", "comment", "source", "page"]))
    }
    return kind.of(**values)


def _list_parts(data: bytes, suffix: str) -> Iterator[list[Line]]:
    """Each sheet or table of a file that has a column called name, from its headings on."""
    for lines in (layout.trimmed(grid.lines) for grid in formats.grids(data, suffix)):
        top = next((i for i, line in enumerate(lines[:20]) if "name" in map(fold, line.cells)), None)
        if top is not None:
            yield lines[top:]


def list_rows(data: bytes, suffix: str) -> list[tuple[int, dict[str, str]]]:
    """A list's rows, as cells by heading."""
    rows = []
    for top, *lines in _list_parts(data, suffix):
        headings = ["name" if fold(cell) == "name" else cell for cell in top.cells]
        if twice := [heading for heading, count in Counter(map(fold, filter(None, headings))).items() if count > 1]:
            raise GmkitError(f"Two columns are called {twice[0]}.")
        seen: dict[str, int] = {}
        for number, cells in lines:
            row = dict(zip(headings, cells, strict=True))
            rows.append((number, row))
            if row.get(""):
                raise GmkitError(f"Row {number} has a cell with no heading: “{row[''][:40]}”.")
            if row["name"] and seen.setdefault(fold(row["name"]), number) != number:
                raise GmkitError(f"Rows {seen[fold(row['name'])]} and {number} are both called {row['name']}.")
    return rows
