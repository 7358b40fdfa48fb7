"""A file of tables as text to edit."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from gmkit.campaign.lists import rows_of
from gmkit.errors import GmkitError
from gmkit.names import match
from gmkit.rolltables import RollTable, formats, layout
from gmkit.rolltables.cells import Line
from gmkit.rolltables.reading import parse_tables
from gmkit.rolltables.writing import write_rows, write_table
from gmkit.rules import Tables

NOT_TYPED = (".xlsx", ".json")  # these are edited as Markdown
LINKED = {"beasts": "beast", "people": "beast", "places": "place"}  # the lists whose rows a link can name, as what


def as_text(path: Path, tables: Tables) -> str:
    data = formats.load(path)
    if path.suffix.lower() not in NOT_TYPED:
        return formats.decode(data)
    if file := tables.list_file(path.name, data):
        return "\n".join(_as_it_stands(part, path.stem) for part in file.parts)
    found = parse_tables(data, path.name, answers=tables.answers(path)).values()
    good = [table for table in found if isinstance(table, RollTable)]
    if len(good) == len(found):
        return "\n".join(write_table(table, ".md").decode() for table in good)
    return "\n".join(_sheet_by_sheet(path, data, tables))


def as_bytes(text: str, path: Path) -> bytes:
    """A spreadsheet reads a CSV file as UTF-8 only if it has the mark."""
    return text.encode("utf-8-sig" if path.suffix.lower() == ".csv" else "utf-8")


def renamed_in(stem: str, before: Tables, after: Tables) -> tuple[str, ...]:
    """The kind, old name and new name of the one thing that an edit of a file has renamed, or else nothing.

    A row counts if its other cells are as they were, and a table if it has any row that it had.
    """
    if list_name := match(stem, LINKED):
        old_rows, new_rows = rows_of(before, list_name), rows_of(after, list_name)
        names = _swapped(old_rows, new_rows)
        if names and old_rows[names[0]] | {"name": names[1]} == new_rows[names[1]]:
            return LINKED[list_name], *names
    old, new = _results(before), _results(after)
    names = _swapped(old, new)
    return ("table", *names) if names and old[names[0]] & new[names[1]] and names[0] not in after.names else ()


def _swapped(old: Mapping[str, object], new: Mapping[str, object]) -> tuple[str, str] | None:
    """The name that has gone and the one that has come, if there is one of each."""
    gone, come = old.keys() - new.keys(), new.keys() - old.keys()
    return (gone.pop(), come.pop()) if len(gone) == len(come) == 1 else None


def _results(tables: Tables) -> dict[str, set[str]]:
    """The words of the rows of each of the GM's roll tables."""
    own = {name: each.table for name, each in tables.own_tables.items()}
    return {name: {row.text for row in table.entries} for name, table in own.items() if isinstance(table, RollTable)}


def _sheet_by_sheet(path: Path, data: bytes, tables: Tables) -> Iterator[str]:
    """A sheet that cannot be read is given cell for cell, so that it can be put right and is not lost."""
    for grid in formats.grids(data, path.suffix.lower()):
        name = grid.name or path.stem
        if lines := layout.trimmed(grid.lines):
            alone = write_rows([line.cells for line in lines], name, ".xlsx")
            found = parse_tables(alone, f"{path.stem}.xlsx", answers=tables.answers(path)).values()
            if grid.faults or any(isinstance(table, GmkitError) for table in found):
                yield _as_it_stands(lines, name)
            else:
                yield from (write_table(table, ".md").decode() for table in found if isinstance(table, RollTable))


def _as_it_stands(lines: list[Line], name: str) -> str:
    return write_rows([line.cells for line in lines], name, ".md").decode()
