"""Finding everything that is wrong with a GM's tables."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from gmkit import dandanon, hominid  # noqa: F401  Each game defines its kinds of row.
from gmkit.dandanon.classes import check_classes
from gmkit.errors import GmkitError
from gmkit.hominid.bestiary import BeastBlock, PersonBlock
from gmkit.hominid.gathering import parts
from gmkit.hominid.gear import Good, Ware, Weapon
from gmkit.hominid.world import Discovery
from gmkit.names import find, fold, match
from gmkit.rolltables.table import DEEPEST, RollTable
from gmkit.rules import BUILT_IN, Row, Rules, Tables
from gmkit.rules.lists import REMOVED, make_row

HIDDEN_BY: dict[type[Row], type[Row]] = {BeastBlock: PersonBlock, Weapon: Good}
"""Lists that are looked in together. A name that is in both means the second's row."""


def problems(rules: Rules, *, built_in: bool = False) -> Iterator[str]:
    """The faults in the GM's tables, and if asked in the built-in ones."""
    if built_in or rules.tables.own:
        yield from _row_problems(rules)
    yield from _table_problems(rules, built_in=built_in)


class Checker:
    """It finds the `problems` again and again, but tries out the lists' rows only when what they use has changed."""

    def __init__(self) -> None:
        self._in_rows: list[str] = []
        self._tables_used: set[str] = set()
        self._basis: object = None

    def problems(self, rules: Rules) -> list[str]:
        tables = rules.tables
        if not tables.own:
            return []
        if tables.basis(self._tables_used) != self._basis:
            with tables.noting() as used:
                self._in_rows = list(_row_problems(rules))
            self._tables_used, self._basis = used, tables.basis(used)
        return list(dict.fromkeys([*self._in_rows, *_table_problems(rules, built_in=False)]))


def _row_problems(rules: Rules) -> Iterator[str]:
    for kind in Row.kinds():
        yield from rules.tables.list_problems(kind)
        file = next((path.name for path in rules.tables.own_lists(kind.file)), kind.file)
        for row in rules.rows(kind).values():
            if found := fault(row, rules):
                yield f"{file}, {row.name}: {found}"


def _table_problems(rules: Rules, *, built_in: bool) -> Iterator[str]:
    for name in rules.tables.names if built_in else rules.tables.own_tables:
        try:
            if _endless(rules.table(name), {}):
                yield f"{name} loops: every roll on it leads to another, without end."
        except GmkitError as error:
            yield str(error)
    if built_in or rules.tables.own:
        yield from (f"{table}: {why}" for table, why in _missing_foes(rules).items())
    yield from _namesakes(rules.tables)


def _missing_foes(rules: Rules) -> dict[str, str]:
    """For each built-in table of encounters whose Foes cannot be gathered, why."""
    found = {}
    for name in BUILT_IN.tables.names:
        if name.endswith(" encounters") and name not in rules.tables.own_tables:
            foes = sorted({entry.cells.get("Foes", "") for entry in BUILT_IN.table(name).entries})
            try:
                parts("; ".join(foes), replace(rules, people=None))
            except GmkitError as error:
                found[name] = str(error)
    return found


def fault(row: Row, rules: Rules) -> str:
    """Why a row cannot be used, if it cannot."""
    kind = type(row)
    try:
        row.check(rules)
        if isinstance(row, dandanon.Race):
            check_classes(row, rules)
        if isinstance(row, Ware) and row.discovery and row.discovery not in rules.rows(Discovery):
            meant = find(row.discovery, rules.rows(Discovery), "discovery")
            return f"Write its discovery as {meant}."
    except GmkitError as error:
        return str(error)
    other = HIDDEN_BY.get(kind)
    if other and match(row.name, rules.rows(other), exactly=True) and row.name not in BUILT_IN.rows(kind):
        return f"The list of {other.file} has that name too, and would be used instead."
    return ""


def row_faults(kind: type[Row], rules: Rules) -> dict[str, str]:
    """For each of the GM's rows of a list that cannot be used, by its folded name, why."""
    own = {fold(row.cells["name"]) for row in rules.tables.own_rows(kind.file) if not row.fault}
    faults = {}
    for key, versions in rules.tables.cells(kind.file).items():
        if key in own and not versions[-1].marked(REMOVED):
            try:
                faults[key] = fault(make_row(kind, versions[-1].cells), rules)
            except GmkitError as error:
                faults[key] = str(error)
    return {key: why for key, why in faults.items() if why}


def broken_by(before: Rules, after: Rules) -> list[str]:
    """The names of the rows that could be used before a change, and cannot after it."""
    broken = [row for kind in Row.kinds() for row in after.rows(kind).values() if fault(row, after)]
    old = [before.rows(type(row)).get(row.name) for row in broken]
    tables = sorted(_missing_foes(after).keys() - _missing_foes(before).keys())
    return [row.name for row in old if row and not fault(row, before)] + tables


def _namesakes(tables: Tables) -> Iterator[str]:
    """Two tables of one name matter only where something rolls on that name."""
    renamed = {name: own for name, own in tables.own_tables.items() if name != own.wanted}
    used = set(map(fold, tables.built_in))
    for own in tables.own_tables.values() if renamed else ():
        if isinstance(own.table, RollTable):
            used |= set(map(fold, own.table.references))
    for own in renamed.values():
        with suppress(GmkitError):
            keeper = tables.own_tables[find(own.wanted, tables.own_tables, "table", exactly=True)]
            if fold(own.wanted) in used:
                yield f"{own.wanted} is in both {keeper.path.name} and {own.path.name}. The first is the one rolled on."


def _endless(table: RollTable, known: dict[str, bool], depth: int = 0) -> bool:
    """Whether no roll on the table can finish. A link that names no table is only words, and so an end."""

    def loops(reference: str) -> bool:
        try:
            return _endless(table.others(reference), known, depth + 1)
        except GmkitError:
            return False

    if table.name not in known:
        known[table.name] = True
        known[table.name] = depth >= DEEPEST or all(any(map(loops, entry.references)) for entry in table.entries)
    return known[table.name]
