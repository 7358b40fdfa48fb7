"""Reading the roll tables in a file. A bad table does not stop the others."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from gmkit.errors import GmkitError, UnknownNameError
from gmkit.names import Numbering, find, fold, match
from gmkit.rolltables import formats, layout, meaning
from gmkit.rolltables.cells import Grid
from gmkit.rolltables.questions import EVERY_TABLE, KEYWORDS, Answers, Asker, QuestionError, saved_answers
from gmkit.rolltables.table import RollTable

Others = Callable[[str], RollTable]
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
def parse_tables(data: bytes, filename: str, others: Others | None = None, answers: Answers | None = None) -> Found:
    """The tables in a file's bytes. References go to the same file first, and then to `others`."""
    path = Path(filename)
    try:
        grids = [part for grid in formats.grids(data, path.suffix.lower()) for part in layout.apart(grid)]
        drafts = [draft for grid in grids for draft in layout.drafts(grid, path.stem)]
        if not drafts:
            raise GmkitError("There is no table in it.")
    except GmkitError as error:
        return {path.stem: GmkitError(f"{filename}: {error}")}
    answers = answers or {}
    found: Found = {}
    keys, names = Numbering(path.stem), Numbering(path.stem)
    for draft in drafts:
        key = keys.next(draft.name)
        where = f"{filename}, table “{key}”" if len(drafts) > 1 else filename
        asker = Asker(where, key, {**answers.get(key, {}), **answers.get(EVERY_TABLE, {})})
        try:
            for table in meaning.tables(draft, asker):
                found[names.next(table.name)] = table
        except GmkitError as error:
            found[names.next(draft.name)] = (
                error if isinstance(error, QuestionError) else GmkitError(f"{where}: {error}")
            )

    nearby = partial(_nearby, found, others)
    skipped = _skipped(grids, drafts)
    for name, each in found.items():
        if isinstance(each, RollTable):
            block_id = each.block_id and f"{path.stem}^{each.block_id}"
            found[name] = replace(each, name=name, others=nearby, skipped=skipped, block_id=block_id)
    return found


def _skipped(grids: list[Grid], drafts: list[layout.Draft]) -> tuple[tuple[int, str], ...]:
    """Whatever is not a row, a heading or a title. It is found by subtraction, so nothing can go missing unseen."""
    used: dict[int, set[int]] = defaultdict(set)  # the numbers of lines, for each grid
    frames = set()
    for draft in drafts:
        used[id(draft.grid)].update(line.number for line in (*draft.lines, *draft.below, *filter(None, [draft.top])))
        frames |= {draft.title, *(draft.top.cells if draft.top else ())}
    skipped = []
    for grid in grids:
        rows = used[id(grid)] - grid.never
        for number, cells in (line for line in grid.lines if line.number not in rows):
            words = " · ".join(cell for cell in cells if cell and (cell not in frames or number in grid.never))
            if any(map(str.isalnum, words)):
                skipped.append((number, words))
    return tuple(sorted(skipped, key=lambda line: line[0]))


def read_tables(path: str | Path, others: Others | None = None, **answers: Any) -> Found:
    """Every table in a file, by name. One that cannot be read is there as its error. `answers` are `read_table`'s."""
    path = Path(path)
    given = {find(keyword, KEYWORDS, "answer"): answer for keyword, answer in answers.items() if answer is not None}
    try:
        return parse_tables(formats.load(path), path.name, others, saved_answers(path) | {EVERY_TABLE: given})
    except GmkitError as error:
        return {path.stem: GmkitError(f"{path}: {error}")}


def _nearby(found: Found, others: Others | None, name: str) -> RollTable:
    return others(name) if others and find_table(found, name) is None else pick(found, name)


def linked(found: Found, others: Others) -> Found:
    """A file's tables, with references that leave the file going to `others`."""
    tables: Found = {}
    nearby = partial(_nearby, tables, others)
    for name, each in found.items():
        tables[name] = each.among(nearby) if isinstance(each, RollTable) else each
    return tables


def find_table(found: Mapping[str, RollTable | GmkitError], name: str) -> str | None:
    """The name of the table that a reference means: by its name, or by Obsidian's `note^id` or `^id`."""
    if "^" not in name:
        return match(name, found)
    blocks = {known: fold(table.block_id) for known, table in found.items() if isinstance(table, RollTable)}
    wanted = fold(name)
    meant = (known for known, id in blocks.items() if id == wanted or (wanted[0] == "^" and id.endswith(wanted)))
    return next(meant, None) or match(name, found)


def pick(found: Found, name: str) -> RollTable:
    """The table of that name, or its error, raised."""
    table = found[find_table(found, name) or find(name, found, "table")]
    if isinstance(table, GmkitError):
        raise table.with_traceback(None)
    return table


def read_table(
    path: str | Path,
    name: str | None = None,
    *,
    others: Others | None = None,
    headings: bool | None = None,
    odds: str | int | bool | None = None,
    group: str | int | bool | None = None,
    wrapped: bool | None = None,
    dice: str | None = None,
) -> RollTable:
    """The roll table in a file. Where it could be read in two ways, a `QuestionError` names the keyword to give.

    Args:
        name: Picks one table of several.
        others: Finds a [[reference]] that is neither in the same file nor in another of the same folder.
        headings: Whether the first line is headings or a title, and not a result.
        odds: The column of weights, by heading or number. True is the likeliest, and False gives even odds.
        group: The column that sorts the rows into several tables, or False for one table.
        wrapped: Whether a line under the last row is the end of it.
        dice: What the table is rolled with.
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
            if find_table(tables, wanted) or (len(tables) == 1 and match(wanted, [file.stem])):
                return pick(tables, find_table(tables, wanted) or next(iter(tables)))
        if others:
            return others(wanted)
        raise UnknownNameError(f"There is no table called “{wanted}” in {path.name} or beside it.")

    found = read_tables(path, beside, headings=headings, odds=odds, group=group, wrapped=wrapped, dice=dice)
    only = next(iter(found))
    if len(found) == 1 and (name is None or match(name, [path.stem]) or isinstance(found[only], GmkitError)):
        return pick(found, only)
    if name is None:
        raise GmkitError(f"{path.name} has several tables. Name one of: {', '.join(found)}.")
    return pick(found, name)
