"""Turning plain text into rows of cells, whether it is delimited or a list."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from gmkit.errors import GmkitError
from gmkit.rolltables.cells import (
    HEADING_WORDS,
    MOST_CELLS,
    RANGE,
    Grid,
    Line,
    heads_rolls,
    is_roll,
    is_run,
    is_title,
    read_range,
    refuse_past,
    word,
)

_NUMBERED = re.compile(rf"(?P<roll>{RANGE})(?P<mark>[.):]\s+|[.):](?=\D)|\s+[-–—:|]\s+|\s+)(?P<text>\S.*)", re.I)


def delimited(text: str, suffix: str) -> list[Grid]:
    """The text as comma, semicolon or tab separated cells, or nothing if it is a list with punctuation in it."""
    text = re.sub(r'\A"?sep=."?\n', "\n", text)
    sample = "\n".join(text.lstrip().split("\n", 300)[:300])

    def evidence(delimiter: str) -> tuple[int, int]:
        rows = [line.cells for line in split_cells(sample, delimiter, whole_file=False) if any(line.cells)]
        split = [row for row in rows if len(row) > 1]
        firsts = [next(filter(None, row)) for row in split]
        rolls = sum(map(is_roll, firsts))
        headings = any(heads_rolls(cell) or word(cell) in HEADING_WORDS for row in split[:4] for cell in row[:20])
        even = max(Counter(map(len, split)).values(), default=0)
        prose = delimiter != "\t" and sample.count(delimiter) == sample.count(f"{delimiter} ")
        if rolls * 2 >= len(rows) > 0 or (headings and even * 2 > len(rows)):
            return rolls + headings, even
        return 0, even if even >= max(len(rows) - 1, 2) and not (prose and suffix != ".csv") else 0

    scores = {delimiter: evidence(delimiter) for delimiter in "\t;,"}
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
    return [Line(number, [_unguard(cell.strip()) for cell in row]) for number, row in enumerate(rows, start=1)]


def _requoted(row: list[str], delimiter: str) -> list[str]:
    """One line read with its quotation marks honoured, if they pair up."""
    try:
        line = delimiter.join(cell.rstrip() if cell.rstrip().endswith('"') else cell for cell in row)
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return row


def _unguard(cell: str) -> str:
    """Drop the apostrophe that keeps a spreadsheet from running a cell."""
    return cell[1:] if cell.startswith("'") and re.match(r"'+[-=+@]", cell) else cell


def plain_lists(text: str) -> list[Grid]:
    return [Grid(list_lines(block)) for block in _list_blocks(text)]


def _list_blocks(text: str) -> Iterator[list[tuple[int, str]]]:
    block: list[tuple[int, str]] = []
    for number, line in enumerate(text.split("\n"), start=1):
        if not (entry := line.strip()):
            continue
        if block and number > block[-1][0] + 1 and is_title(entry) and not is_title(block[-1][1]):
            yield block
            block = []
        if block and re.fullmatch(r"={3,}|-{3,}", entry):  # a line under a title
            block[-1] = (block[-1][0], f"# {block[-1][1]}") if len(block) == 1 else block[-1]
            continue
        if block and line[0] in " \t" and _NUMBERED.fullmatch(block[-1][1]) and not re.match(r"[-*•+\d]", entry):
            block[-1] = (number, f"{block[-1][1]} {entry}")  # a row that runs on
            continue
        quoted = re.fullmatch(r'"((?:[^"]|"")*[,;"](?:[^"]|"")*)"', entry)  # as a spreadsheet saves one column
        block.append((number, quoted[1].replace('""', '"') if quoted else _unguard(entry)))
    yield block


def _in_one_column(block: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A numbered list that has several rows to a line, with one to a line."""
    titles = [(number, text) for number, text in block[:1] if not _NUMBERED.fullmatch(text)]
    rows = [(n, part) for n, text in block[len(titles) :] for part in re.split(r"\s{2,}(?=\d)|\s(?=\d+[.)]\s)", text)]
    rolls = [found["roll"] if (found := _NUMBERED.fullmatch(text)) else "" for _, text in rows]
    if len(rows) + len(titles) == len(block) or not is_run(rolls):
        return block
    return titles + [row for _, row in sorted(zip(map(read_range, rolls), rows, strict=True))]


def list_lines(block: list[tuple[int, str]]) -> list[Line]:
    """A list's lines, with their numbers split off if it is numbered. "3 wolves" need not be row 3."""
    if len(block) > 2 and [bool(re.match(r"[-*•+]\s", text)) for _, text in block] == [False] + [True] * (
        len(block) - 1
    ):
        block = [(block[0][0], f"# {block[0][1]}"), *block[1:]]  # the one line with no bullet is a title
    block = _in_one_column(block)
    texts = [re.sub(r"^[-*•+]\s+", "", text) for _, text in block]
    matches = [_NUMBERED.fullmatch(text) for text in texts]
    found = [match for match in matches if match]
    lows = [(read_range(match["roll"]) or (0, 0))[0] for match in found]
    if len(found) > 1 and {(match["roll"], match["mark"].strip()) for match in found} == {("1", ".")}:
        texts = [match["text"] if match else text for match, text in zip(matches, texts, strict=True)]
    elif found and len(found) * 2 >= len(texts):
        marked = all(match["mark"].strip() for match in found)
        if marked or sum(a < b for a, b in pairwise(lows)) > len(lows) * 0.6 - 0.5:
            return [
                Line(number, [match["roll"], match["text"]] if match else [text])
                for (number, _), match, text in zip(block, matches, texts, strict=True)
            ]
    return [Line(number, [text]) for (number, _), text in zip(block, texts, strict=True)]
