"""What a new file would do to the library, worked out before it is saved."""

import json
import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from gmkit.campaign import check
from gmkit.campaign.lists import kind_of
from gmkit.errors import GmkitError
from gmkit.names import fold, match, tidy
from gmkit.rolltables import RollTable, formats
from gmkit.rolltables.questions import answers_path
from gmkit.rolltables.reading import parse_tables
from gmkit.rules import Rules
from gmkit.rules.files import Changes
from gmkit.rules.lists import COMPLETE, IGNORED, ListRow
from gmkit.rules.tables import THE_FILE, Answers, OwnTable


def safe_name(filename: str) -> str:
    """A file's name that any disk takes, with an ending that gmkit reads."""
    name = Path(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", tidy(filename, "A table's name")).strip(" .~") or "Table")
    suffix = name.suffix.lower() if name.suffix.lower() in formats.SUFFIXES else ""
    stem = name.stem if suffix else name.name
    if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem, re.IGNORECASE):  # names that Windows keeps for itself
        stem += " table"
    return stem + (suffix or ".txt")


def with_answers(path: Path, data: bytes | None, answers: Answers | None = None) -> dict[Path, bytes | None]:
    """A file and its answers, which are always written and deleted together."""
    given = {key: said for key, said in (answers or {}).items() if said}
    return {path: data, answers_path(path): json.dumps(given, indent=2).encode() if given else None}


class Arrival:
    """A file on its way to `path`. A typed `name` is that of its table, if it has only one."""

    def __init__(self, rules: Rules, path: Path, data: bytes, answers: Answers, name: str = "") -> None:
        self.before, self.path, self.data = rules, path, data
        self.list_file = rules.tables.list_file(path.name, data)
        self.answers = {} if self.list_file else answers
        if name and not self.list_file and list(parse_tables(data, path.name, answers=answers)) != [name]:
            self.answers = answers | {THE_FILE: {"name": name}}

    @cached_property
    def _beside_the_others(self) -> Rules:
        return replace(self.before, tables=self.before.tables.after(with_answers(self.path, self.data, self.answers)))

    @cached_property
    def replaced_files(self) -> list[Path]:
        """The file of the same name, and any other that holds nothing but tables that this one has too."""
        old = self.before.tables
        arriving = self._beside_the_others.tables.held_by(self.path).values()
        names = {fold(own.wanted) for own in arriving if not isinstance(own.table, GmkitError)}
        holdings: dict[Path, set[str]] = {}
        for own in old.own_tables.values():
            holdings.setdefault(own.path, set()).add(fold(own.wanted))
        outdone = [path for path, held in holdings.items() if held <= names]
        return [path for path in old.own if path == self.path or path in outdone]

    @cached_property
    def changes(self) -> Changes:
        changes: dict[Path, bytes | None] = {}
        for path in self.replaced_files:
            changes |= with_answers(path, None)
        return changes | with_answers(self.path, self.data, self.answers)

    @cached_property
    def rules(self) -> Rules:
        """The rules once it is saved."""
        if self.replaced_files in ([], [self.path]):
            return self._beside_the_others
        return replace(self.before, tables=self.before.tables.after(self.changes))

    @cached_property
    def tables(self) -> dict[str, OwnTable]:
        return self.rules.tables.held_by(self.path)

    @cached_property
    def rows(self) -> list[ListRow]:
        """Its rows, if it adds to a list. One that could not be used has its fault."""
        if not self.list_file:
            return []
        faults = check.row_faults(kind_of(self.path.stem), self.rules)
        rows = self.list_file.rows(self.rules.tables.columns(self.path.stem))
        return [row._replace(fault=row.fault or faults.get(fold(row.cells["name"]), "")) for row in rows]

    @property
    def faults(self) -> list[str]:
        errors = [str(own.table) for own in self.tables.values() if isinstance(own.table, GmkitError)]
        return errors + [f"{row.place}: {row.fault}" for row in self.rows if row.fault]

    def check(self) -> None:
        """Raise if nothing in it could be used."""
        if self.list_file and not self.rows:
            raise GmkitError(f"{self.path.name} has headings, but no rows.")
        if len(self.faults) == len(self.tables) + len(self.rows):
            errors = [own.table for own in self.tables.values() if isinstance(own.table, GmkitError)]
            raise errors[0] if errors else GmkitError(self.faults[0])

    @cached_property
    def effects(self) -> list[str]:
        """What it replaces or takes away, in sentences."""
        files = [f"It replaces your file {path.name}." for path in self.replaced_files]
        lost = [name for name in self.before.tables.own_tables if not match(name, self.rules.tables.own_tables)]
        sentences = [*files, *_about("These tables go with the old file", lost)]
        return sentences + (self._effects_on_list() if self.list_file else self._effects_on_tables())

    def _effects_on_tables(self) -> list[str]:
        old, sentences = self.before.tables, []
        for name, own in self.tables.items():
            rival = old.own_tables.get(match(name, old.own_tables, exactly=True) or "")
            if name != own.wanted:
                sentences.append(f"The name {own.wanted} is taken, so this table will be called {name}.")
            elif rival and rival.path not in self.replaced_files:
                sentences.append(f"{name} replaces the table of that name in {rival.path.name}.")
            elif not rival and name in old.names:
                sentences.append(f"{name} replaces the built-in table.")
            if isinstance(own.table, RollTable) and (alike := self._list_like(own.table)):
                sentences.append(f"{name} will be a roll table. To add its rows to the list, call it {alike}.")
        return sentences

    def _list_like(self, table: RollTable) -> str | None:
        """A list whose columns the table has."""
        columns = set(map(fold, table.columns))
        tables = self.before.tables
        alike = (name for name in tables.lists if columns <= set(map(fold, tables.columns(name))))
        return next(alike, None) if len(columns) > 2 else None

    def _effects_on_list(self) -> list[str]:
        old, new = (rules.tables.cells(self.path.stem) for rules in (self.before, self.rules))
        arriving = {fold(row.cells["name"]) for row in self.rows if not row.fault}
        known = [versions[-1] for key, versions in new.items() if key in old and key in arriving]
        kept = [row for row in known if row.marked(COMPLETE) and row.file != self.path.name]
        gone = [versions[-1] for key, versions in old.items() if key not in new]
        was_here = [row for row in self.before.tables.own_rows(self.path.stem) if row.file == self.path.name]
        lapsed = [row for row in was_here if fold(row.cells["name"]) in new.keys() - arriving]
        headings = self.list_file.headings if self.list_file else []
        return [
            *_about("It changes", [row.cells["name"] for row in known if row not in kept]),
            *_about("These were saved whole, and stay as they are", [row.cells["name"] for row in kept]),
            *_about("It takes away", [row.cells["name"] for row in gone]),
            *_about("It undoes your changes to", [row.cells["name"] for row in lapsed]),
            *_about("These columns are not used", [heading for heading in headings if match(heading, IGNORED)]),
        ]


def _about(words: str, names: list[str]) -> list[str]:
    more = f", and {len(names) - 20:,} more" if len(names) > 20 else ""
    return [f"{words}: {', '.join(names[:20])}{more}."] if names else []
