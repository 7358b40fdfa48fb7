"""Foundry VTT's exported RollTables as rows of cells."""

import json
import re
from typing import Any

lazy from bs4 import BeautifulSoup

from gmkit.errors import GmkitError
from gmkit.rolltables.cells import Grid, Line, read_range

_LABEL = r"(?:\{(?P<label>[^{}]{0,300})\})?"
_ROLL = re.compile(rf"\[\[(?:/(?P<command>\w+) ?)?(?P<formula>(?:[^\[\]]|\[[^\[\]]{{0,40}}\]){{0,300}})\]\]{_LABEL}")
_DOCUMENT = re.compile(
    rf"(?:@|&(?:amp;)?)(?P<kind>\w+)\[(?P<target>(?:[^\[\]]|\[[^\[\]]{{0,80}}\]){{0,300}})\]{_LABEL}"
)
_ID = re.compile(r"(?=.*[A-Z0-9].*[A-Z0-9])[A-Za-z0-9]{16}")


def grids(text: str) -> list[Grid]:
    try:
        document = json.loads(text)
        return [grid for table in (document if isinstance(document, list) else [document]) for grid in _grids(table)]
    except json.JSONDecodeError as error:
        raise GmkitError(f"The JSON is broken at line {error.lineno}: {error.msg}.") from error
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise GmkitError("This is not a Foundry RollTable: it needs `results`, each with a `range`.") from error


def _grids(table: dict[str, Any]) -> list[Grid]:
    """The table, and its description. Foundry rolls by the ranges, and its weights only serve to set them."""
    formula = re.sub(r"(?i)(?<!\w)d66", "1d66", str(table.get("formula") or ""))  # which has 66 sides there
    lines = [Line(0, [f"dice: {formula}" if formula else "Roll", "Result"])]
    for number, result in enumerate(table["results"], start=1):
        low, high = (str(end).removesuffix(".0") for end in result["range"])
        if read_range(f"{low} to {high}") is None:
            raise GmkitError(f"Row {number}: the range {result['range']} is not two whole numbers.")
        lines.append(Line(number, [f"{low} to {high}", _result(result)]))
    grid = Grid(lines, str(table.get("name") or ""), headed=True, shared=True, lenient=True)
    grid.repeats = table.get("replacement") is not False
    grid.drawn = frozenset(number for number, result in enumerate(table["results"], start=1) if result.get("drawn"))
    return [grid, Grid([Line(0, [_readable(table.get("description"))])], prose=True)]


def _result(result: dict[str, Any]) -> str:
    """Up to v12 a result has `text`. From v13 it has a `name` and a `description`."""
    parts = [_readable(result.get(key)) for key in ("text", "name", "description")]
    source = str(result.get("collection") or result.get("documentCollection") or result.get("documentUuid"))
    parts = list(dict.fromkeys(filter(None, parts)))
    if "RollTable" in source and parts:
        parts[0] = f"[[{parts[0]}]]"
    return ": ".join(parts)


def _readable(html: object) -> str:
    text = _ROLL.sub(_roll_in_words, _DOCUMENT.sub(_document_in_words, str(html or "")))
    if "<" in text or "&" in text:
        text = BeautifulSoup(re.sub(r"<(?=br|/p|/li|/div|/t[dh]|/h\d)", " <", f"<p>{text}"), "html.parser").get_text()
    return " ".join(text.split())


def _options_in_words(options: str) -> str:
    """`ability=dex dc=15` as "dex DC 15", and `2d6[fire]` as "2d6 fire"."""
    options = re.sub(r"(?i)\bdc[=:]", "DC ", options)
    return " ".join(re.sub(r"\b\w+[=:](?:true|false)\b|\b\w+[=:]|[\[\]|#]", " ", options).split())


def _roll_in_words(found: re.Match[str]) -> str:
    formula, label, command = _options_in_words(found["formula"]), found["label"], found["command"]
    if not command and not re.match(r"[\d(]|d\d", formula):
        return found[0]  # a link to a table, as gmkit has them
    if command in ("check", "save", "skill", "damage"):
        formula += f" {command}"
    if not label or not formula:
        return label or formula
    same = formula.split()[0].lower() in label.lower().replace(" ", "")
    return label if same or not re.search(r"d\d", formula) else f"{label} ({formula})"


def _document_in_words(found: re.Match[str]) -> str:
    if found["label"]:
        return found["label"]
    if found["kind"] not in ("UUID", "Compendium", "Embed"):
        return found["kind"] if _ID.fullmatch(found["target"]) else _options_in_words(found["target"])
    names = [name for name in found["target"].split(".") if not _ID.fullmatch(name.partition(" ")[0])]
    return names[-1] if names else "a document"
