"""A file of tables as text to edit."""

from collections.abc import Iterator
from pathlib import Path

from gmkit.errors import GmkitError
from gmkit.rolltables import RollTable, formats, layout
from gmkit.rolltables.cells import Line
from gmkit.rolltables.reading import parse_tables
from gmkit.rolltables.writing import write_rows, write_table
from gmkit.rules import Tables

NOT_TYPED = (".xlsx", ".json")  # these are edited as Markdown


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
