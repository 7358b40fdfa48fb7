"""The GM's own tables, as files in the campaign's `tables/`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gmkit.campaign import check
from gmkit.campaign.arrival import Arrival, safe_name, with_answers
from gmkit.campaign.database import explained
from gmkit.campaign.decks import Deck
from gmkit.campaign.editing import LINKED, NOT_TYPED, as_bytes, as_text, renamed_in
from gmkit.campaign.folder import Folder, Signatures
from gmkit.campaign.lists import Draft, NeededError, kind_of, rows_of, whole_copy
from gmkit.campaign.renaming import following, with_table_renamed
from gmkit.dice import Seed
from gmkit.errors import GmkitError
from gmkit.hominid.bestiary import BeastBlock, Block, PersonBlock
from gmkit.names import find, fold, match, tidy
from gmkit.rolltables import Entry, RollTable, formats
from gmkit.rolltables.questions import KEYWORDS
from gmkit.rules import BUILT_IN, Tables
from gmkit.rules.files import Changes
from gmkit.rules.lists import MARKS, Cells, is_essential, make_row
from gmkit.rules.tables import THE_FILE, Answers

if TYPE_CHECKING:
    from gmkit.campaign import Campaign


@dataclass
class _Loaded:
    """The tables as they were last read."""

    signatures: Signatures  # of their files
    paths: Mapping[str, Path]
    tables: Tables
    problems: list[str] | None = None  # until they are asked for


class Library:
    """A file is given by its name within `tables/`. Each change is one action, which can be undone."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.folder = campaign.folder / "tables"
        self._checker = check.Checker()
        self._on_disk = Folder(campaign.store, "tables")
        self._loaded = _Loaded({}, {}, BUILT_IN.tables)

    @property
    def tables(self) -> Tables:
        """The tables in force. A file is read again whenever it has changed, or is no longer locked."""
        return self._current().tables

    def _current(self) -> _Loaded:
        signatures, old = self._on_disk.signatures, self._loaded
        if signatures is not old.signatures or old.tables.can_read_more():
            paths = {file: old.paths.get(file) or self.folder / file for file in signatures}
            changed = {self.folder / file for file, _ in signatures.items() ^ old.signatures.items()}
            tables = old.tables.read_again(list(paths.values()), changed) if paths else BUILT_IN.tables
            self._loaded = _Loaded(signatures, paths, tables)
        return self._loaded

    @property
    def files(self) -> dict[str, Path]:
        loaded = self._current()
        own = set(loaded.tables.own)
        return {file: path for file, path in loaded.paths.items() if path in own}

    def problems(self) -> list[str]:
        """Everything that is wrong with the GM's tables."""
        loaded = self._current()
        if loaded.problems is None:
            rules = replace(self.campaign.rules, tables=loaded.tables)
            loaded.problems = self._checker.problems(rules)
        return loaded.problems

    def _path(self, file: str) -> Path:
        return self.files[find(file, self.files, "file of tables", exactly=True)]

    def _save(self, label: str, changes: Changes) -> None:
        with self.campaign.action(label):
            for path, data in changes.items():
                self.campaign.store.write_file(path.relative_to(self.campaign.folder).as_posix(), data)

    # Files

    def preview(self, filename: str, data: bytes | str, *, name: str = "", answers: Answers | None = None) -> Arrival:
        """What `add` would do."""
        ending = Path(filename).suffix.lower()
        if name:
            name = tidy(name, "A table's name")
            filename = name + (ending if ending in formats.SUFFIXES else "")
        elif not ending:
            name = tidy(filename, "A table's name")
        first_copy = re.sub(r" \(\d+\)(?=\.\w+$)", "", filename)  # a browser numbers a second download
        if match(first_copy, self.files, exactly=True) or match(Path(first_copy).stem, self.tables.lists, exactly=True):
            filename = filename if match(filename, self.files, exactly=True) else first_copy
        file = safe_name(filename)
        known = match(filename, self.files, exactly=True) or match(file, self.files, exactly=True)
        data = data.encode() if isinstance(data, str) else data
        return Arrival(self.campaign.rules, self.folder / (known or file), data, answers or {}, name)

    def add(
        self, filename: str, data: bytes | str, *, name: str = "", answers: Answers | None = None, replace: bool = False
    ) -> str:
        """Save a file, if something in it can be used. Its name is returned, made safe for any disk.

        Args:
            name: Of the file and of its one table, whatever its heading says. So is a `filename` with no ending.
            answers: To the reader's questions, by table and keyword.
            replace: Whether it may replace a file of the same name, or one with the same tables.
        """
        return self.accept(self.preview(filename, data, name=name, answers=answers), replace=replace)

    def accept(self, arrival: Arrival, *, replace: bool = False) -> str:
        """Save a file as it was previewed."""
        old = arrival.replaced_files
        if old and not replace:
            raise GmkitError(f"The campaign already has {_in_words(old[0])}. Replace it, or choose another name.")
        arrival.check()
        self._save(f"Replace {_in_words(old[0])}" if old else f"Add {arrival.path.name}", arrival.changes)
        return arrival.path.relative_to(self.folder).as_posix()

    def text(self, file: str) -> str:
        """A file as text to edit."""
        return as_text(self._path(file), self.tables)

    def edit(self, file: str, text: str) -> None:
        """Save edited text. A workbook or a Foundry file gives way to a Markdown one."""
        old = self._path(file)
        new = old.with_suffix(".md") if old.suffix.lower() in NOT_TYPED else old
        if new != old and new.exists():
            raise GmkitError(f"This would be saved as {new.name}, which the campaign already has.")
        answers = {key: said for key, said in self.tables.answers(old).items() if new == old or key == THE_FILE}
        data = as_bytes(text, new)
        Arrival(self.campaign.rules, new, data, answers).check()
        label, changes = f"Edit {_in_words(old)}", with_answers(old, None) | with_answers(new, data, answers)
        with self._renaming(label, *renamed_in(old.stem, self.tables, self.tables.after(changes))):
            self._save(label, changes)

    @contextmanager
    def _renaming(self, label: str, kind: str = "", old: str = "", new: str = "") -> Iterator[None]:
        """An action in which a beast, a place or a table may get another name. What names it follows."""
        with self.campaign.action(label), following(self.campaign, kind, old, new):
            yield
            if kind == "place":
                self.campaign.journey.follow_place(old, new)
            elif kind == "table":
                self._follow_table(label, old, new)

    def _follow_table(self, label: str, old: str, new: str) -> None:
        """In the rows of the GM's tables, as far as those are plain text."""
        own = self.tables.own_tables.values()
        rolling = {each.path for each in own if isinstance(each.table, RollTable) and match(old, each.table.references)}
        for path in sorted(path for path in rolling if path.suffix.lower() not in NOT_TYPED):
            self._save(label, {path: as_bytes(with_table_renamed(as_text(path, self.tables), old, new), path)})

    def answer(self, table: str, **answers: Any) -> None:
        """Answer what the reader asks about a table that is in the campaign. None takes an answer back."""
        own = self.tables.own_tables[find(table, self.tables.own_tables, "table of your own")]
        saved = self.tables.answers(own.path)
        key = own.question.table if own.question else next(iter(own.answered), own.key)
        given = {find(keyword, KEYWORDS, "answer"): value for keyword, value in answers.items()}
        said = {keyword: value for keyword, value in (saved.get(key, {}) | given).items() if value is not None}
        changes = with_answers(own.path, None, saved | {key: said})
        del changes[own.path]
        self._save(f"Answer a question about {own.wanted}", changes)

    def contents(self, file: str) -> list[str]:
        """The names of the tables in a file, or of its rows if it adds to a list."""
        path, tables = self._path(file), self.tables
        if list_file := tables.own_lists(path.stem).get(path):
            return [row.cells["name"] for row in list_file.rows(tables.columns(path.stem)) if row.cells]
        return list(tables.held_by(path))

    def delete(self, file: str) -> list[str]:
        """Delete a file. Its `contents` are returned."""
        path, contents = self._path(file), self.contents(file)
        self._save(f"Delete {_in_words(path)}", with_answers(path, None))
        return contents

    def copy(self, table: str) -> str:
        """Copy a built-in table or list into the campaign, to be used in its place. The file's name is returned."""
        name = find(table, self.tables.built_in, "built-in table")
        if own := self.tables.own_lists(name):
            raise GmkitError(f"The campaign already has {next(iter(own)).name}. Edit that one.")
        path = self.tables.built_in[name]
        if name in self.tables.lists:
            return self.add(path.name, whole_copy(self.tables, name))
        with explained(self.folder):
            return self.add(path.name, formats.decode(path.read_bytes()).encode("utf-8-sig"))

    # Rows of lists

    def row(self, list_name: str, name: str) -> Cells:
        """The cells of a list's row, as they stand."""
        rows = rows_of(self.tables, list_name)
        cells = rows[find(name, rows, kind_of(list_name).what)]
        return {column: cell for column, cell in cells.items() if column not in MARKS}

    def save_row(self, list_name: str, cells: Mapping[str, object], *, was: str = "", anyway: bool = False) -> str:
        """Add a row to a list, or change some cells of the one that `was` called so. The file's name is returned.

        A row that could not be used is refused. So is one that would leave others unusable, unless saved `anyway`.
        """
        kind = kind_of(list_name)
        old = self.row(kind.file, was) if was else {}
        new = {column: old.get(column, "") for column in kind.model_fields}
        for column, cell in cells.items():
            new[find(column, kind.model_fields, "column")] = "" if cell is None else str(cell).strip()
        name = new["name"] = make_row(kind, new).name
        if fold(name) != fold(old.get("name", "")):
            if fold(name) in self.tables.cells(kind.file):
                raise GmkitError(f"The list already has {name}. Edit that one, or choose another name.")
            self._check_it_can_go(kind.file, old.get("name", ""))
        draft = Draft(self.tables, self.folder, kind)
        draft.put(new, in_place_of=old.get("name", ""))
        label = f"{'Edit' if was else 'Add'} the {kind.what} {name}"
        renamed = (LINKED[kind.file], old["name"], name) if was and kind.file in LINKED else ()
        with self._renaming(label, *renamed):
            return self._save_draft(label, draft, name, anyway)

    def remove_row(self, list_name: str, name: str, *, anyway: bool = False) -> None:
        """Take a row out of a list, even a built-in one. One that others need is refused, unless removed `anyway`."""
        kind, name = kind_of(list_name), self.row(list_name, name)["name"]
        self._check_it_can_go(kind.file, name)
        if len(self.tables.cells(kind.file)) == 1:
            raise GmkitError(f"{name} is the last {kind.what}, and a list cannot be empty.")
        draft = Draft(self.tables, self.folder, kind)
        draft.remove(name)
        self._save_draft(f"Remove the {kind.what} {name}", draft, "", anyway)

    def restore_row(self, list_name: str, name: str) -> None:
        """Put a built-in row back as it was, after it has been changed or removed."""
        kind = kind_of(list_name)
        rows = {row.cells["name"]: row.cells for row in self.tables.built_in_rows(kind.file)}
        name = find(name, rows, f"built-in {kind.what}")
        draft = Draft(self.tables, self.folder, kind)
        draft.restore(rows[name])
        self._save(f"Put back the {kind.what} {name}", draft.changes)

    def save_block(self, block: Block) -> str:
        """Add a stat block to the GM's beasts or people, in place of any of that name. The file's name is returned."""
        label = f"Save the stat block of {block.name}"
        with self.campaign.action(label):
            kind, other = (PersonBlock, BeastBlock) if block.species else (BeastBlock, PersonBlock)
            if fold(block.name) in self.tables.cells(other.file):
                self.remove_row(other.file, block.name, anyway=True)
            draft = Draft(self.tables, self.folder, kind)
            draft.put(block.cells)
            return self._save_draft(label, draft, block.name, anyway=True)

    def _check_it_can_go(self, list_name: str, name: str) -> None:
        built_in = [row.cells["name"] for row in self.tables.built_in_rows(list_name)]
        if name in built_in and is_essential(list_name, name):
            raise GmkitError(f"The rules need {name}. It can be changed, but not removed or renamed.")

    def _save_draft(self, label: str, draft: Draft, name: str, anyway: bool) -> str:
        """Save it, if the row called `name` could then be used."""
        changes, before = draft.changes, self.campaign.rules
        rules = replace(before, tables=before.tables.after(changes))
        if name and (fault := check.row_faults(draft.kind, rules).get(fold(name))):
            raise GmkitError(f"{name} could not be used. {fault}")
        problems = list(dict.fromkeys(check.problems(rules)))
        if not anyway and set(problems) - set(self.problems()) and (broken := check.broken_by(before, rules)):
            raise NeededError(f"That would leave these unusable: {', '.join(broken)}.")
        self._save(label, changes)
        self._current().problems = problems  # finding them is most of the time that a save takes
        return draft.path.name

    # Drawing

    def deck(self, name: str) -> Deck:
        """A roll table, with what has been drawn from it."""
        return Deck(self.campaign, name)

    def draw(self, name: str, times: int = 1, seed: Seed = None, *, repeats: bool = False) -> list[Entry]:
        """Draw from a roll table. Unless `repeats` are allowed, each row stays out until the table is reshuffled."""
        return self.deck(name).draw(times, seed, repeats=repeats)

    def reshuffle(self, name: str) -> None:
        """Put back every row that has been drawn."""
        self.deck(name).reshuffle()


def _in_words(path: Path) -> str:
    """A file's name, which on Linux can hold bytes that are not text."""
    return path.name.encode(errors="replace").decode()
