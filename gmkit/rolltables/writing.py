"""Writing tables and DataFrames as CSV, xlsx and Markdown. Text stays text in a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

lazy from openpyxl import Workbook
lazy from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from gmkit.errors import GmkitError
from gmkit.render import escape_markdown

if TYPE_CHECKING:
    import pandas as pd

Rows = Sequence[Sequence[object]]


class Table(Protocol):
    """Whatever has a name and can lay itself out in rows."""

    @property
    def name(self) -> str: ...

    def rows(self, *, spreadsheet: bool) -> Rows: ...


def write_table(table: Table, suffix: str) -> bytes:
    """A table as the bytes of a file whose `suffix` is .csv, .xlsx or .md."""
    return write_rows(table.rows(spreadsheet=suffix.lower() != ".md"), table.name, suffix)


def write_frame(frame: "pd.DataFrame", name: str, suffix: str) -> bytes:
    """A DataFrame without its index."""
    return write_rows([list(frame.columns), *frame.astype(object).fillna("").to_numpy().tolist()], name, suffix)


def write_rows(rows: Rows, name: str, suffix: str) -> bytes:
    """Rows of cells under their headings."""
    match suffix.lower():
        case ".csv":
            text = io.StringIO()
            csv.writer(text).writerows([[_guard(cell) for cell in row] for row in rows])
            return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8
        case ".md":
            lines = ["| " + " | ".join(map(_markdown_cell, row)) + " |" for row in rows]
            lines.insert(1, "|---" * len(rows[0]) + "|")
            return "\n".join([f"## {escape_markdown(name)}", "", *lines, ""]).encode()
        case ".xlsx":
            return _workbook(rows, name)
    raise GmkitError(f"Cannot write “{suffix}” files. Choose .csv, .xlsx or .md.")


def _guard(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and re.match(r"'*[-=+@]", cell) else cell


def _markdown_cell(cell: object) -> str:
    return "<br>".join(
        re.sub(r"[\\`*_<|&]|(?<=\])\(|%(?=%)|(?<=%)%|(?<=\s)\^", r"\\\g<0>", line) for line in str(cell).split("\n")
    )


def _workbook(rows: Rows, name: str) -> bytes:
    book = Workbook()  # a write-only one leaves out the sheet's size, and is then parsed twice when read
    book.remove(book.worksheets[0])
    sheet = book.create_sheet(re.sub(r"[\\*?:/\[\]'\x00-\x1f]", " ", name)[:31].strip() or "Sheet")
    for number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            if value is None:
                continue
            if not isinstance(value, str):
                sheet.cell(number, column, value)
            elif value:
                cell = sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub(" ", value))
                cell.data_type = "s"  # or "=1+1" would be stored as a formula
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
