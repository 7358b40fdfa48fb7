"""All the tables in force, and finding a roll table among them by its name."""

import json
from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from gmkit.errors import GmkitError
from gmkit.names import find, fold, match, unused
from gmkit.rolltables import RollTable
from gmkit.rolltables.questions import QuestionError, answers_path, saved_answers
from gmkit.rolltables.reading import Found, find_table, linked, parse_tables, pick
from gmkit.rules.files import Changes
from gmkit.rules.lists import Lists

Answers = dict[str, dict[str, Any]]
"""What the GM has said of a file's tables, by each table's key."""
THE_FILE = "(the file)"  # the key of what is said of the file itself: the `name` that was typed for its one table


class OwnTable(NamedTuple):
    """A GM's roll table, or why it cannot be read."""

    path: Path
    table: RollTable | GmkitError
    key: str  # its name within its file
    wanted: str  # the name that it has, unless another table or a list has that
    answered: tuple[str, ...]  # the keys of the answers that made it what it is

    @property
    def question(self) -> QuestionError | None:
        return self.table if isinstance(self.table, QuestionError) else None


class _Parsed(NamedTuple):
    """A file of roll tables as it was read, which outlasts changes to the other files."""

    found: Found
    answers: Answers


class Tables(Lists):
    """The built-in tables, under a GM's own. Each file is read once, when first needed.

    Any file that is not one of the `Lists` holds roll tables, and a GM's table replaces a built-in one of the same name
    whole.
    """

    def __init__(self, files: list[Path] | None = None, changes: Changes | None = None) -> None:
        super().__init__(files, changes)
        self._parsed: dict[Path, _Parsed] = {}
        self._built_in_tables: dict[str, RollTable] = {}
        self._asked_for: set[str] | None = None

    def after(self, changes: Changes) -> Tables:
        """The tables as they would be, with nothing saved."""
        files = sorted(path for path in {*self.own, *changes} if changes.get(path, b"") is not None)
        return self._hand_on(Tables(files, changes), changes.keys())

    def read_again(self, files: list[Path], changed: Set[Path]) -> Tables:
        """The tables of some files. Only those that have `changed`, come or gone need reading."""
        return self._hand_on(Tables(files), changed)

    def _hand_on(self, tables: Tables, changed: Set[Path]) -> Tables:
        """Give other tables what has been read here and still holds."""
        stale = {*changed, *self._unread}
        stale |= {path.with_suffix("") for path in changed}  # whose answers those may be
        tables._parsed = {path: parsed for path, parsed in self._parsed.copy().items() if path not in stale}
        self._hand_on_lists(tables, stale)
        return tables

    def answers(self, path: Path) -> Answers:
        if answers_path(path) in self._changes:
            return dict(json.loads(self._changes[answers_path(path)] or "{}"))
        return saved_answers(path)

    def _read(self, path: Path) -> Found:
        if path not in self._parsed:
            answers = self.answers(path)
            try:
                found = parse_tables(self._load(path), path.name, answers=answers)
            except GmkitError as error:
                found = {path.stem: GmkitError(f"{path.name}: {error}")}
            self._parsed[path] = _Parsed(found, answers)
        return linked(self._parsed[path].found, self.table)

    @cached_property
    def _found(self) -> dict[Path, Found]:
        return {path: self._read(path) for path in self.own if path not in self._list_files}

    @cached_property
    def own_tables(self) -> dict[str, OwnTable]:
        """The GM's roll tables by name.

        Of two with one name, that in the file with fewer tables keeps it. The other has its file's name added.
        """
        found = [own for path in self._found for own in self._tables_in(path)]
        keepers: dict[str, OwnTable] = {}
        for own in sorted(found, key=lambda own: (len(self._found[own.path]), fold(own.path.stem) != fold(own.wanted))):
            keepers.setdefault(fold(own.wanted), own)
        lists = set(map(fold, self.lists))
        tables: dict[str, OwnTable] = {}
        for own in found:
            name = own.wanted
            if keepers[fold(name)] is not own or fold(name) in lists:
                name += f" ({own.path.name})"
            if name in tables:
                name = unused(name, tables)
            tables[name] = own
            if isinstance(own.table, RollTable) and own.table.name != name:
                tables[name] = own._replace(table=replace(own.table, name=name))
        return tables

    @cached_property
    def _built_in_names(self) -> dict[str, str]:
        """Of the roll tables, each by its folded name."""
        return {fold(name): name for name in self.built_in if name not in self.lists}

    @cached_property
    def _by_file(self) -> dict[Path, dict[str, OwnTable]]:
        held: dict[Path, dict[str, OwnTable]] = {}
        for name, own in self.own_tables.items():
            held.setdefault(own.path, {})[name] = own
        return held

    def _tables_in(self, path: Path) -> Iterator[OwnTable]:
        """A file's only table takes the name that was typed for it, or else the file's if that is a built-in's."""
        tables = self._found[path]
        built_in = self._built_in_names
        answers = dict(self._parsed[path].answers)
        typed = answers.pop(THE_FILE, {}).get("name")
        given = (typed or built_in.get(fold(path.stem))) if len(tables) == 1 else None
        split = tuple(key for key in answers if key not in tables)  # an answer can make several tables of one
        for key, table in tables.items():
            name = str(given or key)
            yield OwnTable(path, table, key, built_in.get(fold(name), name), (key,) if key in answers else split)

    def held_by(self, path: Path) -> dict[str, OwnTable]:
        """The roll tables in one of the GM's files, by name."""
        return dict(self._by_file.get(path, {}))

    @cached_property
    def names(self) -> list[str]:
        """The names of all roll tables, the GM's first."""
        return list(dict.fromkeys([*self.own_tables, *(name for name in self.built_in if name not in self.lists)]))

    @cached_property
    def _folded(self) -> dict[str, str]:
        """Each of the GM's tables also answers to its name with its file's."""
        in_full = {fold(f"{own.wanted} ({own.path.name})"): name for name, own in self.own_tables.items()}
        return in_full | {fold(name): name for name in self.names}

    def name_of(self, reference: str) -> str:
        """The table that is meant by a name, by a link to a note's block, or by the name of a file with one table."""
        if name := self._folded.get(fold(reference)) or match(reference, self.names):
            return name
        note = reference.partition("^")[0]
        paths = [path for path in self._found if match(note, [path.stem])]
        for path in paths or self._found:
            held = {own.key: name for name, own in self.held_by(path).items()}
            if key := find_table(self._found[path], reference):
                return held[key]
            if len(paths) == len(held) == 1:
                return next(iter(held.values()))
        return find(reference, self.names, "table")

    def table(self, name: str) -> RollTable:
        if (asked_for := self._asked_for) is not None:
            asked_for.add(name)
        name = self.name_of(name)
        if name in self.own_tables:
            return pick({name: self.own_tables[name].table}, name)
        if name not in self._built_in_tables:
            table = pick(self._read(self.built_in[name]), name)
            self._built_in_tables[name] = replace(table, name=name)
        return self._built_in_tables[name]

    @contextmanager
    def noting(self) -> Iterator[set[str]]:
        """The roll tables that are asked for meanwhile."""
        self._asked_for = set()
        try:
            yield self._asked_for
        finally:
            self._asked_for = None

    def basis(self, names: Iterable[str]) -> object:
        """It is equal for any tables that agree in their lists, in their tables' names, and in the tables named."""
        files: dict[str, object] = {}
        for name in names:
            with suppress(GmkitError):
                if own := self.own_tables.get(self.name_of(name)):
                    files[name] = self._parsed[own.path]
        return self._list_files, self.names, files
