"""The GM's own tables, as files in the campaign's `tables/`."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from gmkit.campaign import check
from gmkit.campaign.database import explained
from gmkit.campaign.disk import signature, visible_files
from gmkit.errors import GmkitError
from gmkit.hominid.bestiary import Block
from gmkit.names import find, fold, match, tidy
from gmkit.rolltables import formats
from gmkit.rolltables.reading import parse_tables, pick
from gmkit.rolltables.writing import write_rows, write_table
from gmkit.rules import BUILT_IN, Tables
from gmkit.rules.tables import list_rows

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

NOT_TYPED = (".xlsx", ".json")  # these are edited as Markdown


@dataclass
class _Loaded:
    """The tables as they were last read."""

    signatures: Mapping[Path, object]  # of their files
    tables: Tables
    problems: list[str] | None = None  # until they are asked for


class Library:
    """A file is given by its name within `tables/`. Each change is one action, which can be undone."""

    def __init__(self, campaign: "Campaign") -> None:
        self.campaign = campaign
        self.folder = campaign.folder / "tables"
        self._loaded = _Loaded({}, BUILT_IN.tables)

    @property
    def tables(self) -> Tables:
        """The tables in force. They are read again whenever a file has changed, or is no longer locked."""
        return self._current().tables

    def _current(self) -> _Loaded:
        found = {}
        for path in visible_files(self.folder):
            with suppress(OSError):  # an editor is replacing it just now
                found[path] = signature(path)
        if found != self._loaded.signatures or self._loaded.tables.can_read_more():
            self._loaded = _Loaded(found, Tables(list(found)) if found else BUILT_IN.tables)
        return self._loaded

    @property
    def files(self) -> dict[str, Path]:
        return {path.relative_to(self.folder).as_posix(): path for path in self.tables.own}

    def problems(self) -> list[str]:
        """Everything that is wrong with the GM's tables."""
        loaded = self._current()
        if loaded.problems is None:
            rules = replace(self.campaign.rules, tables=loaded.tables)
            loaded.problems = list(dict.fromkeys(check.problems(rules)))
        return loaded.problems

    def add(self, filename: str, data: bytes | str) -> str:
        """Save a new file, if something in it can be read. Its name is returned, made safe for any disk."""
        name = Path(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", tidy(filename, "A table's name")).strip(" .~") or "Table")
        suffix = name.suffix.lower() if name.suffix.lower() in formats.SUFFIXES else ""
        stem = name.stem if suffix else name.name
        if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem, re.IGNORECASE):  # names that Windows keeps for itself
            stem += " table"
        path = self.folder / f"{stem}{suffix or '.txt'}"
        if path.exists() or fold(path.name) in map(fold, self.files):
            raise GmkitError(f"The campaign already has {path.name}. Edit that one, or choose another name.")
        with self.campaign.action(f"Add {path.name}"):
            self._write(path, data.encode() if isinstance(data, str) else data)
        return path.name

    def _write(self, path: Path, data: bytes) -> None:
        if self.tables.is_list(path.name, data):
            list_rows(data, path.suffix.lower())
        else:
            found = parse_tables(data, path.name)
            if all(isinstance(each, GmkitError) for each in found.values()):
                pick(found, next(iter(found)))
        self._save(path, data)

    def _save(self, path: Path, data: bytes | None) -> None:
        self.campaign.store.write_file(path.relative_to(self.campaign.folder).as_posix(), data)

    def _path(self, file: str) -> Path:
        return self.files[find(file, self.files, "file of tables", exactly=True)]

    def text(self, file: str) -> str:
        """A file as text to edit."""
        path = self._path(file)
        data = formats.load(path)
        if path.suffix.lower() not in NOT_TYPED:
            return formats.decode(data)
        if self.tables.is_list(path.name, data):
            return _written([cells for _, cells in list_rows(data, path.suffix.lower())], path.stem, ".md").decode()
        found = parse_tables(data, path.name)
        tables = [pick(found, name) for name in found]
        text = "\n".join(write_table(table, ".md").decode() for table in tables)
        # A Foundry export can refer to tables that it leaves out. Markdown may not, so those become plain words.
        for reference in {name for table in tables if table.lenient for name in table.references}:
            if not match(reference, self.tables.names):
                text = text.replace(f"[[{reference}]]", reference)
        return text

    def edit(self, file: str, text: str) -> None:
        """Save edited text. A workbook or a Foundry file gives way to a Markdown one."""
        old = self._path(file)
        new = old.with_suffix(".md") if old.suffix.lower() in NOT_TYPED else old
        if new != old and new.exists():
            raise GmkitError(f"This would be saved as {new.name}, which the campaign already has.")
        with self.campaign.action(f"Edit {_in_words(old)}"):
            self._write(new, text.encode("utf-8-sig" if new.suffix.lower() == ".csv" else "utf-8"))
            if new != old:
                self._save(old, None)

    def delete(self, file: str) -> None:
        with self.campaign.action(f"Delete {_in_words(self._path(file))}"):
            self._save(self._path(file), None)

    def copy(self, table: str) -> str:
        """Copy a built-in table into the campaign, to start from. The file's name is returned."""
        name = find(table, self.tables.built_in, "built-in table")
        if own := self.tables.own_lists(name):
            raise GmkitError(f"The campaign already has {own[0].name}. Edit that one.")
        with explained(self.folder):
            path = self.tables.built_in[name]
            return self.add(path.name, formats.decode(path.read_bytes()).encode("utf-8-sig"))

    def save_block(self, block: Block) -> str:
        """Add a stat block to the GM's beasts or people, in place of any of that name. The file's name is returned."""
        name = "people" if block.species else "beasts"
        with self.campaign.action(f"Save the stat block of {block.name}"):
            path = next((each for each in self.tables.own_lists(name) if each.suffix.lower() == ".csv"), None)
            rows = [cells for _, cells in list_rows(formats.load(path), ".csv")] if path else []
            others = [row for row in rows if fold(row["name"]) != fold(block.name)]
            data = _written([*others, block.cells], name, ".csv")
            if path is None:
                return self.add(f"{name}.csv", data)
            self._write(path, data)
        return path.name


def _in_words(path: Path) -> str:
    """A file's name, which on Linux can hold bytes that are not text."""
    return path.name.encode(errors="replace").decode()


def _written(rows: list[dict[str, str]], name: str, suffix: str) -> bytes:
    headings = {fold(heading): heading for row in [{"name": ""}, *rows] for heading in row if heading}
    folded = [{fold(heading): cell for heading, cell in row.items()} for row in rows]
    cells = [[row.get(key, "") for key in headings] for row in folded]
    return write_rows([list(headings.values()), *cells], name, suffix)
