"""The Tables tool: browsing and rolling on tables, and editing or deleting the GM's files."""

from typing import TYPE_CHECKING, Annotated, Any

from gmkit.campaign.decks import Deck
from gmkit.campaign.disk import digest_of
from gmkit.campaign.lists import rows_of
from gmkit.campaign.people import listed
from gmkit.errors import GmkitError
from gmkit.names import find, match
from gmkit.rolltables import Entry, RollTable
from gmkit.rolltables.writing import write_table
from gmkit.rules import Rules
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.connection import Download
from gmkit.ui.fields import D100, Typed, whole_number
from gmkit.ui.list_editor import MOST_SHOWN
from gmkit.ui.new_table import answer_to
from gmkit.ui.tool import Tool

if TYPE_CHECKING:
    import pandas as pd

MOST_AT_ONCE = 100


def _names(rules: Rules) -> list[str]:
    return [*rules.tables.names, *rules.tables.lists]


class TablesTool(Tool):
    """Its value is the `RollTable` on show, or for a list its DataFrame."""

    title = "Tables"
    parts = ("new-table", "list-editor")
    search = Choice(str, "")
    table = Choice(str, "Spirits", lambda tool, name: find(name, _names(tool.rules), "table"), bookmark=True)
    times = Choice(Annotated[int, whole_number(1, MOST_AT_ONCE, empty=1)], 1)
    sought = Choice[int | None](int | None, None)  # the row that a search has led to, from 0
    editing = Choice(str, "")  # a file
    edited_from = Choice[str | None](str | None, None)  # the digest of its text when editing began
    deleting = Choice(str, "")  # a file that holds more than what is on show

    @property
    def on_show(self) -> str:
        names = _names(self.rules)
        return match(self.table, names) or names[0]

    def shown(self) -> "RollTable | pd.DataFrame":
        return self.frame()[1] if self.on_show in self.rules.tables.lists else self.rules.table(self.on_show)

    def fingerprint(self, shown: object) -> object:
        return self.on_show, self.rules.tables

    def frame(self) -> "tuple[str, pd.DataFrame]":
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

    def _files(self) -> list[str]:
        """The GM's files that hold what is on show."""
        tables, name = self.rules.tables, self.on_show
        paths = [tables.own_tables[name].path] if name in tables.own_tables else list(tables.own_lists(name))
        return [file for file, path in self.campaign.library.files.items() if path in paths]

    @property
    def deck(self) -> Deck:
        name = self.on_show
        return self.remembered("deck", name, lambda: self.campaign.library.deck(name))

    def view(self) -> dict[str, Any]:
        wanted, library = self.search.strip().casefold(), self.campaign.library
        editing = self.editing if self.editing in library.files else ""
        deleting = self.deleting if self.deleting in library.files else ""
        return {
            "groups": self._groups(wanted),
            "name": self.on_show,
            "is_list": self.on_show in library.tables.lists,
            "files": self._files(),
            "editing": editing,
            "source": self.remembered("source", editing, lambda: library.text(editing)) if editing else "",
            "deleting": deleting,
            "going": library.contents(deleting) if deleting else [],
        } | self._table_view(wanted)

    def _table_view(self, wanted: str) -> dict[str, Any]:
        tables = self.rules.tables
        view: dict[str, Any] = {"table": None, "problem": "", "question": None, "answered": False}
        if self.on_show in tables.lists:
            return view
        if own := tables.own_tables.get(self.on_show):
            view["answered"] = bool(own.answered)
            if own.question:
                return view | {"question": own.question}
            if isinstance(own.table, GmkitError):
                return view | {"problem": str(own.table)}
        deck = self.deck
        rolls = deck.last
        sought = next(iter(deck.table.entries[self.sought :]), None) if self.sought is not None else None
        rolled = rolls[0][0] if rolls else None
        entries = _window(deck.table, wanted, sought.high if sought else rolled)
        view["sought"] = sought
        drawn = set() if deck.repeats else deck.drawn
        return view | {"table": deck.table, "rolls": rolls, "entries": entries, "repeats": deck.repeats, "drawn": drawn}

    def show(self, table: str, row: int | None = None) -> None:
        """Open a table, with one of its rows marked and in view."""
        self.open_table(table)
        self.choose({"search": "", "sought": row})

    @button
    def open_table(self, table: str) -> None:
        self.table = table
        self.cancel()

    @link
    def cancel(self) -> None:
        self.reset("editing", "edited_from", "deleting", "sought")
        self.desk.tool("new-table").close_preview()
        self.desk.tool("list-editor").close_row()

    # Rolling

    @button
    def roll(self, typed: Typed = None, d100: D100 = None) -> None:
        """`d100` is `typed` for a table on which 00 means 100."""
        deck, roll = self.deck, d100 if typed is None else typed
        self.reset("sought")
        if roll is None:
            deck.draw(self.times, repeats=deck.repeats)
        else:
            deck.take(roll)

    @button
    def stop_repeats(self, no_repeats: bool = True) -> None:
        self.deck.allow_repeats(not no_repeats)

    @link
    def reshuffle(self) -> None:
        self.deck.reshuffle()

    # The reader's questions

    @button
    def answer(self, about: str, keyword: str, option: str = "", dice: str = "") -> None:
        """`about` is the key of its table. With `keyword` it names the question, which may be answered by now."""
        own = self.rules.tables.own_tables.get(self.on_show)
        question = own.question if own and own.question and own.question.table == about else None
        self.campaign.library.answer(self.on_show, **answer_to(question, keyword, option, dice))

    @link
    def ask_again(self) -> None:
        own = self.rules.tables.own_tables.get(self.on_show)
        if own is None:
            raise GmkitError(f"{self.on_show} is not a table of your own.")
        self.desk.tool("new-table").reconsider(own)

    # Files

    @link
    def export(self, suffix: str) -> Download:
        return Download(self.on_show + suffix, write_table(self.rules.table(self.on_show), suffix))

    @link
    def copy_built_in(self) -> str:
        file = self.campaign.library.copy(self.on_show)
        self.begin_edit(file)
        return f"{file} is now in the campaign’s tables folder, and is used in place of the built-in one."

    @link
    def begin_edit(self, file: str) -> None:
        self.editing, self.edited_from = file, digest_of(self.campaign.library.text(file).encode())

    @button
    def save_edit(self, file: str, source: str) -> str:
        began_from = self.edited_from
        self.begin_edit(file)
        if began_from != self.edited_from:
            raise GmkitError(f"{file} was changed elsewhere while you edited. Save again to replace it with your text.")
        known = self.campaign.library.problems()
        self.campaign.library.edit(file, source)
        self.cancel()
        new = [problem for problem in self.campaign.library.problems() if problem not in known]
        return f"{file} is saved, but not all of it can be used. {new[0]}" if new else f"{file} is saved."

    @link
    def begin_delete(self, file: str) -> str | None:
        """It asks first if more would go than the table on show."""
        if self.campaign.library.contents(file) == [self.on_show]:
            return self.delete(file)
        self.deleting = file
        return None

    @link
    def delete(self, file: str) -> str:
        gone = self.campaign.library.delete(file)
        self.cancel()
        return f"{file} is deleted, and with it your {listed(gone)}." if gone else f"{file} is deleted."


def _words(name: str, rules: Rules) -> str:
    """All that a search can find in a table."""
    if name in rules.tables.lists:
        rows = rows_of(rules.tables, name).values()
        return " ".join([name, *(cell for row in rows for cell in row.values())])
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
