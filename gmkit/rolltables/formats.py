"""Turning each file format into rows of cells. `layout` makes tables of them."""

import io
import json
import re
import warnings
import zipfile
from datetime import date
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gmkit.errors import GmkitError
from gmkit.rolltables.cells import MOST_CELLS, MOST_ROWS, Grid, Line, read_range, refuse_past
from gmkit.rolltables.text import delimited, list_lines, plain_lists, split_cells

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".md", ".markdown", ".xlsx", ".json")
LARGEST_FILE = 5_000_000
LARGEST_UNPACKED = 50_000_000

_MARKDOWN_RULE = re.compile(r"^(?=[^\n]*\|)(?=[^\n]*-)[-|:> \t]+$", re.MULTILINE)


def load(path: Path) -> bytes:
    """A file's bytes, or just enough of them for `grids` to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise GmkitError(f"Cannot read the file: {error.strerror}.") from error


def decode(data: bytes) -> str:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def grids(data: bytes, suffix: str) -> list[Grid]:
    """The rows of cells in a file. Its content decides the format, and its ending settles a doubt."""
    if len(data) > LARGEST_FILE:
        raise GmkitError(f"The file is larger than the limit of {LARGEST_FILE // 10**6} MB.")
    if data.startswith(b"PK\x03\x04") or suffix == ".xlsx":
        return _workbook(data)
    text = decode(data)
    if "\0" in text:
        raise GmkitError("This is not text. Save it as .xlsx, .csv or Markdown.")
    refuse_past(text.count("\n"), MOST_ROWS, "rows")
    if suffix == ".json" or re.match(r'[\s\[]*\{\s*"', text):
        return _foundry(text)
    if not _MARKDOWN_RULE.search(text) and len(re.findall(r"(?m)^ *\|.*\| *$", text)) > 1:
        return [Grid(split_cells(text, "|"))]
    if suffix in (".md", ".markdown") or _MARKDOWN_RULE.search(text):
        return _markdown(text) or plain_lists(text)
    return delimited(text, suffix) or plain_lists(text)


def _workbook(data: bytes) -> list[Grid]:
    import openpyxl

    found, rows, cells = [], 0, 0
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            refuse_past(sum(part.file_size for part in archive.infolist()), LARGEST_UNPACKED, "unpacked bytes")
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styling that it does not keep
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs write a wrong size
                lines = []
                for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
                    refuse_past(cells := cells + len(values) + 1, MOST_CELLS, "cells")
                    if any(value is not None for value in values):
                        refuse_past(rows := rows + 1, MOST_ROWS, "rows")
                        lines.append(Line(number, [_cell_text(value) for value in values]))
                found.append(
                    Grid(lines, "" if re.fullmatch(r"(Sheet|Tabelle|Feuil|Hoja) ?\d*", sheet.title) else sheet.title)
                )
    except GmkitError:
        raise
    except Exception as error:  # a damaged workbook fails in zip, zlib, XML or openpyxl, each in its own way
        raise GmkitError(f"This is not a readable .xlsx workbook ({error}).") from error
    return found


def _cell_text(value: Any) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value).strip()


def _foundry(text: str) -> list[Grid]:
    found = []
    try:
        document = json.loads(text)
        for table in document if isinstance(document, list) else [document]:
            formula = str(table.get("formula") or "")
            lines = [Line(0, [f"dice: {formula}" if formula else "Roll", "Result"])]
            for number, result in enumerate(table["results"], start=1):
                low, high = (_cell_text(end) for end in result["range"])
                if read_range(f"{low} to {high}") is None:
                    raise GmkitError(f"Row {number}: the range {result['range']} is not two whole numbers.")
                lines.append(Line(number, [f"{low} to {high}", _foundry_text(result)]))
            found.append(Grid(lines, str(table.get("name") or ""), headed=True, lenient=True))
    except json.JSONDecodeError as error:
        raise GmkitError(f"The JSON is broken at line {error.lineno}: {error.msg}.") from error
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise GmkitError("This is not a Foundry RollTable: it needs `results`, each with a `range`.") from error
    return found


def _foundry_text(result: dict[str, Any]) -> str:
    from bs4 import BeautifulSoup

    parts = []
    for key in ("text",) if result.get("text") else ("name", "description"):
        part = re.sub(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}", r"\1", str(result.get(key) or ""))
        if "<" in part or "&" in part:
            part = BeautifulSoup(re.sub(r"<(?=br|/p|/li|/div)", " <", f"<p>{part}"), "html.parser").get_text()
        parts.append(" ".join(part.split()))
    source = str(result.get("collection") or result.get("documentCollection") or result.get("documentUuid"))
    if "RollTable" in source and parts[0]:
        parts[0] = f"[[{parts[0]}]]"
    return ": ".join(dict.fromkeys(filter(None, parts)))


@cache
def _markdown_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Inline parsing is slow, so `_plain` runs it only on the cells that need it.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.core.ruler.disable("inline")
    return parser


def _plain(source: str) -> str:
    """Markdown as the text that a reader sees."""
    if simple := re.fullmatch(r"(\*\*)?([^*_`\[\\&<\n]*)(?(1)\*\*)", source):
        return simple[2].strip()
    source = re.sub(r"(?<=\d)\*(?=\d)", r"\\*", source)  # 2d6*10 is not emphasis
    source = re.sub(r"(?<!\\)<br ?/?>", "&#10;", source)
    parser = _markdown_parser()
    tokens = parser.inline.parse(source, parser, {}, [])
    return "".join(" " if token.type.endswith("break") else token.content for token in tokens).strip()


def _markdown(text: str) -> list[Grid]:
    """The tables in a note. Its lists count if it has no table, or where a die stands above them."""
    text = re.sub(r"\A---\n.*?\n---\n", lambda front: "\n" * front[0].count("\n"), text, flags=re.DOTALL)
    text = re.sub(r"(\[\[[^\[\]|\n]*(?<!\\))\|(?=[^\[\]|\n]*\]\])", r"\1\\|", text)  # [[note|label]] is one cell
    source = text.split("\n")
    tables: list[Grid] = []
    lists: list[Grid] = []
    name, numbered = "", False
    tokens = _markdown_parser().parse(text)
    for before, token in zip([None, *tokens], tokens, strict=False):
        number = token.map[0] + 1 if token.map else 0
        if token.type == "table_open":
            tables.append(Grid([], name, headed=True))
        elif token.type == "tr_open":
            tables[-1].lines.append(Line(number, []))
        elif token.type == "tr_close":  # the parser drops cells that have no heading, as after a stray |
            row = tables[-1].lines[-1]
            written = re.split(r"(?<!\\)\|", source[row.number - 1].lstrip("> \t").removeprefix("|"))
            row.cells[-1] = " | ".join([row.cells[-1], *filter(None, map(_plain, written[len(row.cells) :]))])
        elif token.type.endswith("list_open") and token.level == 0:
            lists.append(Grid([], name))
        elif token.type == "list_item_open" and token.level == 1:
            numbered = bool(token.info)
            lists[-1].lines.append(Line(number, [f"{token.info}." if numbered else "-"]))
        elif token.type == "inline" and before:
            words = _plain(token.content)
            if before.type in ("th_open", "td_open"):
                tables[-1].lines[-1].cells.append(words)
            elif token.level >= 3 and lists and lists[-1].lines:
                lists[-1].lines[-1].cells[0] += f" {words}"
            elif (
                before.type == "heading_open"
                or (not name and len(words) < 60)
                or re.fullmatch(r"d\d+ .*|\*\*[^*]{1,60}\*\*:?", token.content)
            ):
                name = words
    for grid in lists:
        grid.lines = list_lines([(line.number, line.cells[0]) for line in grid.lines])
    return tables + [grid for grid in lists if not tables or re.search(r"\b\d*d\d+\b", grid.name, re.IGNORECASE)]
