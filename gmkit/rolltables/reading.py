"""Reading the roll tables in a file. A bad table does not stop the others."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from gmkit.errors import GmkitError, UnknownNameError
from gmkit.names import find, fold, match
from gmkit.rolltables import formats, layout
from gmkit.rolltables.table import RollTable

Found = dict[str, RollTable | GmkitError]
"""A file's tables by name. One that cannot be read is there as its error."""


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Reading makes many small objects and no garbage. Searching them all, again and again, doubled a long read."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@_without_collecting()
def parse_tables(data: bytes, filename: str, others: Callable[[str], RollTable] | None = None) -> Found:
    """The tables in a file's bytes. References go to the same file first, and then to `others`."""
    path = Path(filename)
    try:
        grids = formats.grids(data, path.suffix.lower())
        drafts = [draft for grid in grids for draft in layout.drafts(grid, path.stem)]
        if not drafts:
            raise GmkitError("There is no table in it.")
    except GmkitError as error:
        return {path.stem: GmkitError(f"{filename}: {error}")}
    found: Found = {}
    seen: dict[str, int] = {}

    def nearby(name: str) -> RollTable:
        return others(name) if others and match(name, found) is None else pick(found, name)

    for draft in drafts:
        name = (draft.name or path.stem)[:80]
        seen[fold(name)] = seen.get(fold(name), 0) + 1
        name += f" ({seen[fold(name)]})" if seen[fold(name)] > 1 else ""
        try:
            found[name] = replace(layout.table(draft, name), others=nearby)
        except GmkitError as error:
            found[name] = GmkitError(f"{filename}{f', table “{name}”' if len(drafts) > 1 else ''}: {error}")
    return found


def read_tables(path: str | Path, others: Callable[[str], RollTable] | None = None) -> Found:
    """Every table in a file, by name. One that cannot be read is there as its error."""
    path = Path(path)
    try:
        return parse_tables(formats.load(path), path.name, others)
    except GmkitError as error:
        return {path.stem: GmkitError(f"{path}: {error}")}


def pick(found: Found, name: str) -> RollTable:
    """The table of that name, or its error, raised."""
    table = found[find(name, found, "table")]
    if isinstance(table, GmkitError):
        raise GmkitError(str(table))
    return table


def read_table(
    path: str | Path, name: str | None = None, *, others: Callable[[str], RollTable] | None = None
) -> RollTable:
    """The roll table in a file. `name` picks one where there are several.

    A [[reference]] finds a table in the same file, or else in another file of the same folder, or else by `others`.
    """
    path = Path(path).expanduser()

    @cache
    def neighbour(file: Path) -> Found:
        return read_tables(file, beside)

    @cache
    def beside(wanted: str) -> RollTable:
        files = sorted(file for file in path.parent.iterdir() if file.suffix.lower() in formats.SUFFIXES)
        for file in sorted(files, key=lambda file: match(wanted, [file.stem]) is None):
            tables = neighbour(file)
            if match(wanted, tables) or (len(tables) == 1 and match(wanted, [file.stem])):
                return pick(tables, match(wanted, tables) or next(iter(tables)))
        if others:
            return others(wanted)
        raise UnknownNameError(f"There is no table called “{wanted}” in {path.name} or beside it.")

    found = neighbour(path)
    only = next(iter(found))
    if len(found) == 1 and (name is None or match(name, [path.stem]) or isinstance(found[only], GmkitError)):
        return pick(found, only)
    if name is None:
        raise GmkitError(f"{path.name} has several tables. Name one of: {', '.join(found)}.")
    return pick(found, name)
