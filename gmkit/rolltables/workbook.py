"""The sheets of an xlsx workbook as rows of cells, each as the spreadsheet shows it."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from datetime import date, time, timedelta
from typing import Any

lazy import openpyxl
lazy from openpyxl.utils import range_boundaries

from gmkit.errors import GmkitError
from gmkit.rolltables.cells import MOST_CELLS, MOST_ROWS, Grid, Line, is_roll, refuse_past

LARGEST_UNPACKED = 50_000_000

# What spreadsheets call a new sheet. Any other single word with a 1 straight after it counts too.
_UNTITLED = re.compile(
    r"(?:sheet|tabelle(?:nblatt)?|feuil(?:le)?|hoja|foglio|(?:werk)?blad|planilha|folha|p[áa]gina|arkusz|list|ark"
    r"|munka(?:lap)?|taul(?:ukko)?|sayfa|h[áa]rok|foaie|lembar|лист|аркуш|φύλλο|工作表|シート|시트)[ -]?\d*"
    r"|[^\W\d]+1",
    re.IGNORECASE,
)
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_HEADS_DATES = re.compile(r"(?i)\b(?:date|day|when|time|created|updated|added)\b")


def grids(data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            refuse_past(sum(part.file_size for part in archive.infolist()), LARGEST_UNPACKED, "unpacked bytes")
            return _Workbook(data, archive).grids()  # openpyxl warns of styling that it does not keep
    except GmkitError:
        raise
    except Exception as error:  # a damaged workbook fails in zip, zlib, XML or openpyxl, each in its own way
        raise GmkitError(f"This is not a readable .xlsx workbook ({error}).") from error


@dataclass
class _Workbook:
    data: bytes
    archive: zipfile.ZipFile
    rows: int = 0
    cells: int = 0

    def _sheets(self, *, formulas: bool) -> list[Any]:
        sheets = openpyxl.load_workbook(io.BytesIO(self.data), read_only=True, data_only=not formulas).worksheets
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs write a wrong size
        return list(sheets)

    def grids(self) -> list[Grid]:
        found = []
        with_formulas: list[Any] = []
        for place, sheet in enumerate(self._sheets(formulas=False)):
            if sheet.sheet_state != "visible":
                found.append(Grid([Line(0, [f"The hidden sheet {sheet.title}"])], prose=True))
                continue
            source = self.archive.read(sheet._worksheet_path)  # a read-only sheet does not tell what is merged
            formulas = set()
            if _FORMULA.search(source):
                with_formulas = with_formulas or self._sheets(formulas=True)
                cells = (cell for _, row in self._rows(with_formulas[place], again=True) for cell in row)
                formulas = {(cell.row, cell.column) for cell in cells if cell.data_type == "f"}
            grid = self._grid(sheet, formulas)
            for merged in _MERGED.findall(source):
                self._fill(grid, merged.decode())
            found.append(grid)
        return found

    def _rows(self, sheet: Any, *, again: bool = False) -> list[tuple[int, tuple[Any, ...]]]:
        """A sheet's rows by number, within the limits."""
        rows, cells = [], 0
        for number, row in enumerate(sheet.iter_rows(), start=1):
            refuse_past(self.cells + (cells := cells + len(row) + 1), MOST_CELLS, "cells")
            rows.append((number, row))
        self.cells += 0 if again else cells
        return rows

    def _grid(self, sheet: Any, formulas: set[tuple[int, int]]) -> Grid:
        grid = Grid([], "" if _UNTITLED.fullmatch(sheet.title) else sheet.title)
        dated: set[int] = set()  # the columns whose headings promise dates
        for number, row in self._rows(sheet):
            cells = [_shown(cell) for cell in row]
            for column, cell in enumerate(row, start=1):
                if cell.value is None and cell.data_type == "n" and (number, column) in formulas:
                    cells[column - 1] = "=…"
                    grid.faults[number, column - 1] = (
                        "a formula has no saved value. Open the workbook, and save it again."
                    )
                elif cell.data_type == "e":
                    grid.faults[number, column - 1] = f"a formula gives {cell.value}."
                elif cell.data_type == "d" and column not in dated:
                    grid.faults[number, column - 1] = (
                        f"“{cells[column - 1]}” is a date. A spreadsheet turns 1-5 or 1/2 into one. "
                        "Format that column as text, and type it again."
                    )
                elif len(grid.lines) < 5 and _HEADS_DATES.search(cells[column - 1]):
                    dated.add(column)
            if any(cells):
                self.rows += 1
                refuse_past(self.rows, MOST_ROWS, "rows")
                grid.lines.append(Line(number, cells))
        return grid

    def _fill(self, grid: Grid, merged: str) -> None:
        """A merged cell counts for every row that it covers. Rows that share a merged roll all come up."""
        column, top, _, bottom = (int(each or 1) for each in range_boundaries(merged))
        start = bisect_left(grid.lines, top, key=lambda line: line.number)
        covered = grid.lines[start : bisect_right(grid.lines, bottom, key=lambda line: line.number)]
        self.cells += len(covered) * column
        refuse_past(self.cells, MOST_CELLS, "cells")
        if len(covered) < 2 or covered[0].number != top or len(covered[0].cells) < column:
            return
        value = covered[0].cells[column - 1]
        for line in covered[1:]:
            line.cells.extend([""] * (column - len(line.cells)))
            line.cells[column - 1] = value
        grid.shared |= is_roll(value) and not any(map(is_roll, covered[0].cells[: column - 1]))


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return re.sub(r"_x000D_\n?", "\n", value, flags=re.IGNORECASE).strip() if "_x" in value else value.strip()
    if value is None:
        return ""
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, bool | time | timedelta):
        return str(value)
    if cell.has_style and "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format):
        return f"{value * 100:.12g}%"
    return f"{value:.15g}"
