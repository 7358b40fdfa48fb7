"""Turning each file format into rows of cells. `layout` makes tables of them."""

import re
from pathlib import Path

lazy from bs4 import UnicodeDammit

from gmkit.errors import GmkitError
from gmkit.rolltables import foundry, markdown, workbook
from gmkit.rolltables.cells import MOST_ROWS, Grid, refuse_past
from gmkit.rolltables.lists import plain_lists
from gmkit.rolltables.text import delimited, split_cells

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".md", ".markdown", ".xlsx", ".json")
LARGEST_FILE = 5_000_000

_MARKDOWN_RULE = re.compile(r"^(?=[^\n]*\|)(?=[^\n]*-)[-|:> \t]+$", re.MULTILINE)
_OTHER_TOOLS = re.compile(
    r"^(?:![\w-]+ +--|\[(?:table|tr|list)\]|<(?:table|tr)\b"
    r"|/(?:r|roll|gr|w|em) |(?:Table|Set|Use|Define): .*\n(?:Roll|Type): ).*",
    re.M,
)


def load(path: Path) -> bytes:
    """A file's bytes, or just enough of them for `grids` to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise GmkitError(f"Cannot read the file: {error.strerror}.") from error


def decode(data: bytes) -> str:
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def grids(data: bytes, suffix: str) -> list[Grid]:
    """The rows of cells in a file. Its content decides the format, and its ending settles a doubt."""
    if len(data) > LARGEST_FILE:
        raise GmkitError(f"The file is larger than the limit of {LARGEST_FILE // 10**6} MB.")
    if b"opendocument.spreadsheet" in data[:100] or data.startswith(b"\xd0\xcf\x11\xe0") or suffix == ".ods":
        raise GmkitError("gmkit does not read .ods or .xls. In your spreadsheet, choose File, Save As, and .xlsx.")
    if data.startswith(b"PK\x03\x04") or suffix == ".xlsx":
        return workbook.grids(data)
    text = decode(data)
    if fenced := re.fullmatch(r"\s*```\w*(\n[^`]*)```\s*", text):  # as copied from a chat or a web page
        text = fenced[1]
    if "\0" in text:
        raise GmkitError("This is not text. Save it as .xlsx, .csv or Markdown.")
    refuse_past(text.count("\n"), MOST_ROWS, "rows")
    if suffix == ".json" or re.match(r'[\s\[]*\{\s*"', text):
        return foundry.grids(text)
    if command := _OTHER_TOOLS.search(text):
        line = text.count("\n", 0, command.start()) + 1
        raise GmkitError(
            f"Line {line} is in the language of another tool, such as Roll20 or a forum: “{command[0][:40]}”. "
            "Give the results in one column, and their rolls or weights in another."
        )
    if not _MARKDOWN_RULE.search(text) and len(re.findall(r"(?m)^ *\|.*\| *$", text)) > 1:
        return [Grid(split_cells(text, "|"))]
    if suffix in (".md", ".markdown") or _MARKDOWN_RULE.search(text):
        return markdown.grids(text)
    return delimited(text, suffix) or plain_lists(text)
