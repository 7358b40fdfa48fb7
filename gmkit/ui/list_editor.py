"""A list, such as the beasts, as a table, with one form that adds or edits a row of any list."""

from typing import Any, Literal, NamedTuple, get_args, get_origin

from gmkit.campaign import check
from gmkit.campaign.lists import NeededError, kind_of
from gmkit.hominid.bestiary import blocks
from gmkit.names import fold, match
from gmkit.rules import BUILT_IN, Row
from gmkit.rules.lists import Cells, is_yes
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.tool import Tool

MOST_SHOWN = 120
LABELS = {
    "hp": "HP",
    "range": "Range in metres",
    "shoots": "Shoots, and stays in hand",
    "craft": "Skill that makes it",
    "discovery": "Discovery needed",
    "meat": "Meals at SIZ 10",
    "unique": "One of a kind",
    "classes": "Table of classes",
    "plebeian": "Kind of plebeian",
    "player_class": "Players’ class",
    "loses": "Kindred’s bonuses lost",
    "also": "Other names",
    "least": "Least money",
    "most": "Most",
    "read_write": "Read/Write",
    "x": "Across the map",
    "y": "Down the map",
}


class Column(NamedTuple):
    """A field of a kind of row, and how the form asks for it."""

    name: str
    label: str
    shape: str  # check, select, short, line or long
    options: tuple[str, ...]
    hint: str
    usual: bool  # whether any built-in row has it


def _column(kind: type[Row], name: str, samples: list[str]) -> Column:
    field = kind.model_fields[name]
    options = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
    longest = max(map(len, samples), default=20)
    if field.annotation is bool:
        shape = "check"
    elif options:
        shape = "select"
    elif longest > 40 or get_origin(field.annotation) in (tuple, dict):
        shape = "long"
    else:
        shape = "short" if longest < 8 and name != "name" and name not in LABELS.keys() - {"hp"} else "line"
    label = LABELS.get(name) or (name if name.isupper() else name.replace("_", " ").capitalize())
    example = next((cell for cell in samples if ";" in cell), samples[0] if samples else "")
    hint = f"like {example}" if example and len(example) < 90 and name != "name" else ""
    return Column(name, label, shape, options, hint, bool(samples))


def columns_of(kind: type[Row]) -> list[Column]:
    """The built-in rows show how much room each field needs, and give its example."""
    rows = [row.cells for row in BUILT_IN.tables.built_in_rows(kind.file)]
    names = dict.fromkeys([*rows[0], *kind.model_fields])
    return [_column(kind, name, [row[name] for row in rows if row.get(name)]) for name in names]


class ListEditor(Tool):
    title = "List editor"
    row = Choice[str | None](str | None, None)  # the name of the row in the form, or "" for a new one
    from_beasts = Choice(bool, False)  # whether the Beasts tool opened the form, and so is gone back to
    warning = ""  # of what removing it would break

    @property
    def kind(self) -> type[Row]:
        return kind_of(self.desk.tool("tables").on_show)

    def _listing(self) -> dict[str, Any]:
        kind, tables = self.kind, self.rules.tables
        rows = {key: versions[-1].cells for key, versions in tables.cells(kind.file).items()}
        built_in = {fold(row.cells["name"]): row.cells for row in tables.built_in_rows(kind.file)}
        columns = columns_of(kind)
        return {
            "what": kind.what,
            "rows": rows,
            "columns": columns,
            "headings": [each for each in columns[1:] if any(row.get(each.name) for row in rows.values())],
            "faults": check.row_faults(kind, self.rules),
            "built_in": built_in,
            "yours": {key for key, row in rows.items() if _differs(row, built_in.get(key, {}), kind)},
            "removed": [row["name"] for key, row in built_in.items() if key not in rows],
        }

    def view(self) -> dict[str, Any]:
        view = self.remembered("listing", self.kind, self._listing)
        rows: dict[str, Cells] = view["rows"]
        wanted = self.desk.tool("tables").search.strip().casefold()
        found = [key for key, row in rows.items() if wanted in " ".join(row.values()).casefold()]
        shown = found if found and len(rows) > MOST_SHOWN else list(rows)
        sought = self.desk.tool("tables").sought
        marked = next(iter(list(rows)[sought:]), None) if sought is not None else None
        if marked in shown[MOST_SHOWN:]:
            shown = shown[shown.index(marked) - 5 :]
        cells = None if self.row is None else rows.get(fold(self.row)) if self.row else {}
        ticked = [column for column, cell in (cells or {}).items() if is_yes(cell)]
        return view | {"shown": shown[:MOST_SHOWN], "cells": cells, "ticked": ticked, "marked": marked}

    @link
    def open_row(self, name: str = "") -> None:
        self.row, self.warning = name, ""

    @link
    def close_row(self) -> None:
        self.row, self.warning, self.from_beasts = None, "", False

    @link
    def leave_row(self, saved_as: str = "") -> None:
        """Close the form, and go back to where it was opened."""
        if self.from_beasts:
            if match(saved_as, blocks(self.rules), exactly=True):
                self.desk.tool("beasts").pick(saved_as)
            self.desk.go("beasts")
        self.close_row()

    @button
    def save_row(self, cells: dict[str, str | bool], was: str = "") -> str:
        """A box that is ticked is saved as yes."""
        typed = {column: "yes" if cell is True else cell or "" for column, cell in cells.items()}
        file = self.campaign.library.save_row(self.kind.file, typed, was=was)
        self.leave_row(typed.get("name", was).strip())
        return f"{typed.get('name', was).strip()} is saved in {file}, and can be used everywhere."

    @link
    def remove_row(self, name: str, anyway: bool = False) -> str | None:
        try:
            self.campaign.library.remove_row(self.kind.file, name, anyway=anyway)
        except NeededError as error:
            if self.row is None:
                raise
            self.warning = str(error)
            return None
        self.leave_row()
        return f"{name} is removed."

    @link
    def restore_row(self, name: str) -> str:
        self.campaign.library.restore_row(self.kind.file, name)
        self.leave_row()
        return f"The built-in {name} is back."


def _differs(row: Cells, other: Cells, kind: type[Row]) -> bool:
    return any(row.get(column, "") != other.get(column, "") for column in kind.model_fields)
