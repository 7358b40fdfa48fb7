"""The Tables panel: browsing and rolling on tables, and adding or editing the GM's own."""

from typing import TYPE_CHECKING, Any

from gmkit.errors import GmkitError
from gmkit.names import match
from gmkit.rolltables import Entry, RollTable, formats
from gmkit.rolltables.reading import Found, parse_tables
from gmkit.rolltables.writing import write_table
from gmkit.rules import Rules
from gmkit.ui.panel import D100, Download, Panel, button

if TYPE_CHECKING:
    import pandas as pd

MOST_SHOWN = 120


class TablesPanel(Panel):
    title = "Tables"
    search: str = ""
    table: str = "Spirits"
    name: str = ""  # of a table that is being pasted
    text: str = ""
    result: tuple[str, int, str] | None = None  # the table, the roll and what it gave
    _new: tuple[str, bytes, Found] | None = None  # a file that is being previewed
    _pasted: bool = False
    _editing: tuple[str, str] | None = None  # a file, and its text when editing began

    def _words(self, name: str, rules: Rules) -> str:
        """All that a search can find in a table."""
        if name in rules.tables.lists:
            return " ".join(cell for versions in rules.tables.cells(name).values() for cell in versions[-1][1].values())
        try:
            return " ".join(entry.text for entry in rules.table(name).entries)
        except GmkitError:
            return ""

    def view(self) -> dict[str, Any]:
        rules, wanted = self.rules, self.search.strip().casefold()
        tables, library = rules.tables, self.campaign.library
        names = [*tables.names, *tables.lists]
        self.table = self.table if self.table in names else names[0]
        if wanted:
            index = self.remembered(
                "index", None, lambda: {name: f"{name} {self._words(name, rules)}".casefold() for name in names}
            )
            names = [name for name in names if wanted in index[name]]
        paths = [tables.own_tables[self.table][0]] if self.table in tables.own_tables else tables.own_lists(self.table)
        view: dict[str, Any] = {
            "groups": {
                "Yours": [name for name in names if name in tables.own_tables or tables.own_lists(name)],
                "Roll tables": [name for name in names if name in tables.names and name not in tables.own_tables],
                "Lists": [name for name in names if name in tables.lists and not tables.own_lists(name)],
            },
            "file": next((name for name, path in library.files.items() if path in paths[-1:]), None),
            "result": self.result if self.result and self.result[0] == self.table else None,
            "new": self._new,
            "editing": self._editing,
            "limit": formats.LARGEST_FILE,
            "table": None,
            "rows": None,
            "problem": "",
        }
        try:
            if self.table in tables.lists:
                return view | {"rows": self.frame()[1]}
            table = rules.table(self.table)
        except GmkitError as error:
            return view | {"problem": str(error)}
        return view | {"table": table, "entries": _window(table, wanted, view["result"] and view["result"][1])}

    def frame(self) -> tuple[str, "pd.DataFrame"]:
        return self.table, self.remembered("frame", self.table, lambda: self.rules.frame(self.table))

    @button
    def roll(self, typed: D100 = None) -> None:
        entry = self.rules.roll(self.table, roll=typed)
        self.result = self.table, entry.rolled or 0, entry.text

    @button
    def export(self, suffix: str) -> Download:
        return Download(self.table + suffix, write_table(self.rules.table(self.table), suffix))

    @button
    def copy_built_in(self) -> str:
        file = self.campaign.library.copy(self.table)
        self.begin_edit(file)
        return f"{file} is now in the campaign’s tables folder, and is used in place of the built-in one."

    @button
    def preview(self, filename: str = "", data: bytes = b"") -> None:
        if not filename and not self.text.strip():
            raise GmkitError("Paste a table first, or choose a file.")
        self._pasted = not filename
        filename, data = (filename, data) if filename else (self.name.strip() or "New table", self.text.encode())
        is_list = self.rules.tables.is_list(filename, data)
        self._new = filename, data, {} if is_list else parse_tables(data, filename)

    @button
    def add(self) -> str:
        if self._new is None:
            raise GmkitError("Preview the table first.")
        if self._pasted:
            self.preview()
        file = self.campaign.library.add(*self._new[:2])
        path, tables = self.campaign.library.files[file], self.rules.tables
        added = [name for name, (source, _) in tables.own_tables.items() if source == path]
        self.table, self._new = next(iter(added), match(path.stem, tables.lists) or self.table), None
        self.name = self.text = ""
        return f"Saved as {file}."

    @button
    def begin_edit(self, file: str) -> None:
        self._editing = file, self.campaign.library.text(file)

    @button
    def save_edit(self, file: str, text: str) -> str:
        library = self.campaign.library
        if self._editing != (current := (file, library.text(file))):
            self._editing = current
            raise GmkitError(f"{file} was changed elsewhere while you edited. Save again to replace it with your text.")
        library.edit(file, text)
        self._editing = None
        return f"{file} is saved."

    @button
    def cancel(self) -> None:
        self._new = self._editing = None

    @button
    def delete(self, file: str) -> str:
        self.campaign.library.delete(file)
        self._editing = None
        return f"{file} is deleted."


def _window(table: RollTable, wanted: str, rolled: int | None) -> list[Entry]:
    """As many rows as a page can hold: those round the roll, or those that match the search."""
    entries = list(table.entries)
    if len(entries) <= MOST_SHOWN:
        return entries
    if rolled is not None:
        start = max(sum(entry.high < rolled for entry in entries) - 5, 0)
        return entries[start : start + MOST_SHOWN]
    return ([entry for entry in entries if wanted in entry.text.casefold()] or entries)[:MOST_SHOWN]
