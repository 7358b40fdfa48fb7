"""Changing one row of a list, such as a beast, in the GM's CSV file of that list."""

from pathlib import Path

from gmkit.errors import GmkitError
from gmkit.names import find, fold
from gmkit.rolltables.writing import write_rows
from gmkit.rules import Row, Tables
from gmkit.rules.files import Changes
from gmkit.rules.lists import COMPLETE, REMOVED, WHOLE_LIST, Cells, layered


class NeededError(GmkitError):
    """A change to a row that would leave other rows unusable."""


def kind_of(list_name: str) -> type[Row]:
    kinds = {kind.file: kind for kind in Row.kinds()}
    return kinds[find(list_name, kinds, "list")]


def rows_of(tables: Tables, list_name: str) -> dict[str, Cells]:
    """The cells of each of a list's rows as they stand, by its name."""
    return {versions[-1].cells["name"]: versions[-1].cells for versions in tables.cells(list_name).values()}


def written(rows: list[Cells], name: str, suffix: str = ".csv") -> bytes:
    headings = list(dict.fromkeys(heading for row in [{"name": ""}, *rows] for heading in row))
    return write_rows([headings, *([row.get(heading, "") for heading in headings] for row in rows)], name, suffix)


def whole_copy(tables: Tables, list_name: str) -> bytes:
    return written([row.cells | {WHOLE_LIST: ""} for row in tables.built_in_rows(list_name)], list_name)


class Draft:
    """The rows of a list's CSV file while they are changed. The list's other files are never rewritten."""

    def __init__(self, tables: Tables, folder: Path, kind: type[Row]) -> None:
        self.tables, self.kind = tables, kind
        files = tables.own_lists(kind.file)
        columns = tables.columns(kind.file)
        self.path = next((path for path in files if path.suffix.lower() == ".csv"), None) or self._new_path(folder)
        own = {path: list(file.rows(columns)) for path, file in files.items()}
        for row in own.get(self.path, []):
            if row.fault:
                raise GmkitError(f"{row.place}: {row.fault} Put that right first.")
        self.rows = {fold(row.cells["name"]): row.cells for row in own.get(self.path, [])}
        others = [(path, row) for path in own if path != self.path for row in own[path] if not row.fault]
        built_in = tables.built_in_rows(kind.file)
        self._beneath = layered([*built_in, *(row for path, row in others if path < self.path)])
        self._elsewhere = layered([*built_in, *(row for _, row in others)])

    def _new_path(self, folder: Path) -> Path:
        """A roll table can have the list's name, and then the list goes into a folder of its own."""
        name = f"{self.kind.file}.csv"
        taken = any(path.parent == folder and fold(path.name) == fold(name) for path in self.tables.own)
        path = folder / "lists" / name if taken else folder / name
        if path.exists():
            raise GmkitError(f"The campaign's {name} cannot be read as a list. Put that right first.")
        return path

    def put(self, cells: Cells, in_place_of: str = "") -> None:
        """The row is complete, so that nothing of another file's row is mixed into it."""
        key, old = fold(cells["name"]), fold(in_place_of)
        row = self.rows.get(old or key, {}) | cells | {COMPLETE: "yes"}
        if REMOVED in row:
            row[REMOVED] = ""
        if old and old != key:
            self.remove(in_place_of)
        self.rows[key] = row

    def remove(self, name: str) -> None:
        if fold(name) in self._elsewhere:
            self.rows[fold(name)] = self.rows.get(fold(name), {"name": name}) | {COMPLETE: "yes", REMOVED: "yes"}
        else:
            self.rows.pop(fold(name), None)

    def restore(self, cells: Cells) -> None:
        """Put a built-in row back. With none of that name in any other file, a small file need not have it."""
        key = fold(cells["name"])
        is_whole = any(file.is_whole for file in self.tables.own_lists(self.kind.file).values())
        if is_whole or len(self._elsewhere[key]) > 1:
            self.put(dict.fromkeys(self.kind.model_fields, "") | cells)
        else:
            self.rows.pop(key, None)

    @property
    def changes(self) -> Changes:
        """An empty cell clears a value, so a row gets what it had from other files in any column that is new to it."""
        columns = dict.fromkeys(heading for row in self.rows.values() for heading in row)
        rows = []
        for key, row in self.rows.items():
            beneath = self._beneath[key][-1].cells if key in self._beneath else {}
            rows.append({column: row.get(column, beneath.get(column, "")) for column in columns})
        return {self.path: written(rows, self.kind.file) if rows else None}
