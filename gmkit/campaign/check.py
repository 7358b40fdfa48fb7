"""Finding everything that is wrong with a GM's tables."""

from collections.abc import Iterator

from gmkit import dandanon, hominid  # noqa: F401  Each game defines its kinds of row.
from gmkit.dandanon.classes import check_classes
from gmkit.errors import GmkitError
from gmkit.rolltables.table import DEEPEST, RollTable
from gmkit.rules import Row, Rules


def problems(rules: Rules, *, built_in: bool = False) -> Iterator[str]:
    """The faults in the GM's tables, and if asked in the built-in ones."""
    for kind in Row.kinds():
        files = rules.tables.own_lists(kind.file)
        if built_in or rules.tables.own:
            yield from rules.tables.list_problems(kind)
            for row in rules.rows(kind).values():
                try:
                    row.check(rules)
                    if isinstance(row, dandanon.Race):
                        check_classes(row, rules)
                except GmkitError as error:
                    yield f"{files[0].name if files else kind.file}, {row.name}: {error}"
    for name in rules.tables.names if built_in else rules.tables.own_tables:
        try:
            table = rules.table(name)
        except GmkitError as error:
            yield str(error)
            continue
        for reference in [] if table.lenient else sorted(table.references):
            try:
                table.others(reference)
            except GmkitError as error:
                yield f"{name} refers to [[{reference}]]: {error}"
        if _endless(table, {}):
            yield f"{name} loops: every roll on it leads to another, without end."


def _endless(table: RollTable, known: dict[str, bool], depth: int = 0) -> bool:
    """Whether no roll on the table can finish. A missing table is another problem, and counts as an end."""

    def loops(reference: str) -> bool:
        try:
            return _endless(table.others(reference), known, depth + 1)
        except GmkitError:
            return False

    if table.name not in known:
        known[table.name] = True
        known[table.name] = depth >= DEEPEST or all(any(map(loops, entry.references)) for entry in table.entries)
    return known[table.name]
