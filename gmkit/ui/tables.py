"""The Tables tool: browsing and rolling on tables, and adding or editing the GM's own."""

from typing import TYPE_CHECKING, Any, NamedTuple

from gmkit.campaign.disk import digest_of
from gmkit.campaign.results import Result, Said
from gmkit.errors import GmkitError
from gmkit.names import find, match
from gmkit.rolltables import Entry, RollTable, formats
from gmkit.rolltables.reading import Found, parse_tables
from gmkit.rolltables.writing import write_table
from gmkit.rules import Rules
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.connection import Download
from gmkit.ui.fields import D100, Typed
from gmkit.ui.tool import Tool

if TYPE_CHECKING:
    import pandas as pd

MOST_SHOWN = 120
ROLL = "table roll"


class Preview(NamedTuple):
    filename: str
    data: bytes
    tables: Found
    pasted: bool


def _names(rules: Rules) -> list[str]:
    return [*rules.tables.names, *rules.tables.lists]


class TablesTool(Tool):
    """Its value is the `RollTable` on show, or for a list its DataFrame."""

    title = "Tables"
    search = Choice(str, "")
    table = Choice(str, "Spirits", lambda tool, name: find(name, _names(tool.rules), "table"), bookmark=True)
    name = Choice(str, "")  # of a table that is being pasted
    text = Choice(str, "")
    editing = Choice(str, "")  # a file
    edited_from = Choice[str | None](str | None, None)  # the digest of its text when editing began
    new: Preview | None = None

    @property
    def on_show(self) -> str:
        names = _names(self.rules)
        return match(self.table, names) or names[0]

    def shown(self) -> "RollTable | pd.DataFrame":
        return self.frame()[1] if self.on_show in self.rules.tables.lists else self.rules.table(self.on_show)

    def fingerprint(self, shown: object) -> object:
        return self.on_show, self.rules.tables

    def frame(self) -> tuple[str, "pd.DataFrame"]:
        return self.on_show, self.remembered("frame", self.on_show, lambda: self.rules.frame(self.on_show))

    def _groups(self, wanted: str) -> dict[str, list[str]]:
        rules, names = self.rules, _names(self.rules)
        tables = rules.tables
        if wanted:
            index = self.remembered("index", None, lambda: {name: _words(name, rules).casefold() for name in names})
            names = [name for name in names if wanted in index[name]]
        own = [name for name in names if name in tables.own_tables or tables.own_lists(name)]
        return {
            "Yours": own,
            "Roll tables": [name for name in names if name in tables.names and name not in own],
            "Lists": [name for name in names if name in tables.lists and name not in own],
        }

    def _file(self) -> str | None:
        """The GM's file that holds the table on show."""
        tables, name = self.rules.tables, self.on_show
        paths = [tables.own_tables[name][0]] if name in tables.own_tables else tables.own_lists(name)[-1:]
        return next((file for file, path in self.campaign.library.files.items() if path in paths), None)

    def _last_roll(self, table: RollTable) -> Result | None:
        """The last roll, if it was on this table and its row has not been edited since."""
        result = self.result(ROLL)
        rows = [(entry.text,) for entry in table.entries if entry.low <= (result.roll or 0) <= entry.high]
        return result if result.title == table.name and list(result.rows) == rows else None

    def view(self) -> dict[str, Any]:
        wanted, library = self.search.strip().casefold(), self.campaign.library
        editing = self.editing if self.editing in library.files else ""
        view: dict[str, Any] = {
            "groups": self._groups(wanted),
            "name": self.on_show,
            "file": self._file(),
            "editing": editing,
            "source": library.text(editing) if editing else "",
            "limit": formats.LARGEST_FILE,
            "table": None,
            "problem": "",
        }
        try:
            shown = self.shown()
        except GmkitError as error:
            return view | {"problem": str(error)}
        if not isinstance(shown, RollTable):
            return view | {"list": Result.of_frame("", "", shown.head(MOST_SHOWN).astype("string")), "rows": len(shown)}
        result = self._last_roll(shown)
        return view | {"table": shown, "result": result, "entries": _window(shown, wanted, result and result.roll)}

    @button
    def roll(self, typed: Typed = None, d100: D100 = None) -> None:
        """`d100` is `typed` for a table on which 00 means 100."""
        table = self.rules.table(self.on_show)
        entry = table.roll(roll=d100 if typed is None else typed)
        as_written = table.lookup(entry.rolled or 0).text
        with self.campaign.action(f"Roll on {table.name}"):
            lines = (Said(text=entry.text),)
            self.campaign.store.put(
                Result(id=ROLL, title=table.name, roll=entry.rolled, lines=lines, rows=((as_written,),))
            )

    @link
    def export(self, suffix: str) -> Download:
        return Download(self.on_show + suffix, write_table(self.rules.table(self.on_show), suffix))

    @button
    def open_table(self, table: str) -> None:
        self.table = table
        self.cancel()

    @link
    def copy_built_in(self) -> str:
        file = self.campaign.library.copy(self.on_show)
        self.begin_edit(file)
        return f"{file} is now in the campaign’s tables folder, and is used in place of the built-in one."

    @button
    def preview(self, filename: str = "", data: bytes = b"") -> None:
        pasted = not filename
        if pasted and not self.text.strip():
            raise GmkitError("Paste a table first, or choose a file.")
        if pasted:
            filename, data = self.name.strip() or "New table", self.text.encode()
        is_list = self.rules.tables.is_list(filename, data)
        self.new = Preview(filename, data, {} if is_list else parse_tables(data, filename), pasted)

    @button
    def add(self) -> str:
        if self.new is None:
            raise GmkitError("Preview the table first.")
        if self.new.pasted:
            self.preview()
        file = self.campaign.library.add(self.new.filename, self.new.data)
        path, tables = self.campaign.library.files[file], self.rules.tables
        added = [name for name, (source, _) in tables.own_tables.items() if source == path]
        self.open_table(next(iter(added), match(path.stem, tables.lists) or self.on_show))
        self.reset("name", "text")
        return f"Saved as {file}."

    @link
    def begin_edit(self, file: str) -> None:
        self.editing, self.edited_from = file, digest_of(self.campaign.library.text(file).encode())

    @button
    def save_edit(self, file: str, source: str) -> str:
        began_from = self.edited_from
        self.begin_edit(file)
        if began_from != self.edited_from:
            raise GmkitError(f"{file} was changed elsewhere while you edited. Save again to replace it with your text.")
        self.campaign.library.edit(file, source)
        self.cancel()
        return f"{file} is saved."

    @link
    def cancel(self) -> None:
        self.new = None
        self.reset("editing", "edited_from")

    @link
    def delete(self, file: str) -> str:
        self.campaign.library.delete(file)
        self.cancel()
        return f"{file} is deleted."


def _words(name: str, rules: Rules) -> str:
    """All that a search can find in a table."""
    if name in rules.tables.lists:
        return " ".join([name, *map(str, rules.frame(name).to_numpy().flat)])
    try:
        return " ".join([name, *(entry.text for entry in rules.table(name).entries)])
    except GmkitError:
        return name


def _window(table: RollTable, wanted: str, rolled: Any) -> list[Entry]:
    """As many rows as a page can hold: those round the roll, or those that match the search."""
    entries = list(table.entries)
    if len(entries) <= MOST_SHOWN:
        return entries
    if rolled is not None:
        start = max(sum(entry.high < rolled for entry in entries) - 5, 0)
        return entries[start : start + MOST_SHOWN]
    return ([entry for entry in entries if wanted in entry.text.casefold()] or entries)[:MOST_SHOWN]
