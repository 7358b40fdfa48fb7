"""Turning delimited text into rows of cells."""

import csv
import io
import re
from collections import Counter

from gmkit.errors import GmkitError
from gmkit.rolltables.cells import (
    HEADING_WORDS,
    MOST_CELLS,
    Grid,
    Line,
    heads_odds,
    heads_rolls,
    is_roll,
    refuse_past,
    word,
)


def delimited(text: str, suffix: str) -> list[Grid]:
    """The text as cells between commas, semicolons, tabs or bars, or nothing if it is a list with punctuation in it."""
    text = re.sub(r'\A"?sep=."?\n', "\n", text)
    sample = "\n".join(text.lstrip().split("\n", 300)[:300])

    def evidence(delimiter: str) -> tuple[int, int]:
        rows = [line.cells for line in split_cells(sample, delimiter, whole_file=False) if any(line.cells)]
        split = [row for row in rows if len(row) > 1]
        firsts = [next(filter(None, row)) for row in split]
        rolls = sum(map(is_roll, firsts))
        headings = any(
            heads_rolls(cell) or heads_odds(cell) or word(cell) in HEADING_WORDS
            for row in split[:4]
            for cell in row[:20]
        )
        even = max(Counter(map(len, split)).values(), default=0)
        prose = delimiter != "\t" and sample.count(delimiter) == sample.count(f"{delimiter} ")
        if delimiter == "|" and not rolls and not headings:
            return 0, 0
        if rolls * 2 >= len(rows) > 0 or (headings and even * 2 > len(rows)):
            return rolls + headings, even
        return 0, even if even >= max(len(rows) - 1, 2) and not (prose and suffix != ".csv") else 0

    scores = {delimiter: evidence(delimiter) for delimiter in "\t;,|"}
    best = max(scores, key=scores.__getitem__)
    return [Grid(split_cells(text, best))] if any(scores[best]) else []


def split_cells(text: str, delimiter: str, whole_file: bool = True) -> list[Line]:
    if whole_file:
        refuse_past(text.count(delimiter), MOST_CELLS, "cells")
    try:
        try:
            rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error:  # quotation marks that belong to the text: 3,"Halt!" says the guard
            rows = [next(csv.reader([line], delimiter=delimiter, quoting=csv.QUOTE_NONE)) for line in text.split("\n")]
            rows = [_requoted(row, delimiter) for row in rows]
    except csv.Error as error:
        raise GmkitError(f"A cell is too long ({error}).") from error
    return [Line(number, [unguard(cell.strip()) for cell in row]) for number, row in enumerate(rows, start=1)]


def _requoted(row: list[str], delimiter: str) -> list[str]:
    """One line read with its quotation marks honoured, if they pair up."""
    try:
        line = delimiter.join(cell.rstrip() if cell.rstrip().endswith('"') else cell for cell in row)
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return row


def unguard(cell: str) -> str:
    """Drop the apostrophe that keeps a spreadsheet from running a cell."""
    return cell[1:] if cell.startswith("'") and re.match(r"'+[-=+@]", cell) else cell
