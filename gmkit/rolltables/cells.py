"""What a single cell can mean: a range, a die, or a heading."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gmkit.dice import Dice
from gmkit.errors import GmkitError
from gmkit.rolltables.entry import ENDLESS

MOST_ROWS = 100_000
MOST_CELLS = 2_000_000
MOST_COLUMNS = 100


def refuse_past(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise GmkitError(f"The file has more than the limit of {limit:,} {what}.")


class Line(NamedTuple):
    number: int
    cells: list[str]


@dataclass
class Grid:
    """Rows of cells from one place in a file, and what the format itself says about them."""

    lines: list[Line]
    name: str = ""
    headed: bool | None = None  # whether the first line is headings, if the format tells
    prose: bool = False  # it is no table, and is only there to be reported
    wraps: bool = False  # a row can run on to the next line
    shared: bool = False  # rows that share a roll all come up
    lenient: bool = False  # rows may lie beyond the dice
    repeats: bool = True
    drawn: frozenset[int] = frozenset()  # the lines that are out, where there are no repeats
    never: set[int] = field(default_factory=set)  # the lines that turn out to have a weight of 0
    block_id: str = ""  # Obsidian's name for it
    faults: dict[tuple[int, int], str] = field(default_factory=dict)  # by line and column; each stops its table


_NUMBER = r"[-−–]?\d{1,9}|\+\d{1,9}"
RANGE = (
    rf"(?P<under>≤|<=|<)\s?(?P<top>{_NUMBER})|(?P<over>≥|>=|>)\s?(?P<bottom>{_NUMBER})"
    rf"|(?P<low>{_NUMBER})(?:\s*(?:[-–—−‐‑~]|\.\.|to)\s*(?P<high>{_NUMBER})"
    r"|\s?(?P<up>\+|(?:or|and) (?:more|higher|above|up))|\s?(?P<down>(?:or|and) (?:less|lower|below|under)|-$))?"
)
FACES = r"\d{1,3}(?:(?:, ?| or )\d{1,3}){1,19}"
_RANGE = re.compile(rf"(?:{RANGE})(?:\.0|[.):%])?", re.IGNORECASE)
_MONTH = r"(?:jan|feb|f[ée]v|m[aä]r|mrz|a[pvb]r|ma[iy]|jun|jul|jui|a[uo][gû]|ago|sep|o[ck]t|nov|d[eéi][cz]|ene)\w*\.?"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}(?:[ T][\d:]+)?|\d\d?/\d\d?|\d\d?\.?[- ]{_MONTH}(?:[- ]\d+)?|{_MONTH}[- ]\d+",
    re.IGNORECASE,
)
_DIE = re.compile(r"(?<!\w)\d*d(?:\d+|%)(?:[kd][hl]?\d+)?(?: ?[-+−×*] ?(?:\d*d)?\d+)*(?!\w)", re.IGNORECASE | re.ASCII)
ROLL_WORDS = {"roll", "rolls", "die", "dice", "range", "%", "d", "die roll", "dice roll"}
LOW_WORDS = {"low", "min", "from"}
HIGH_WORDS = {"high", "max", "to"}
WEIGHT_WORDS = {"weight", "weights", "weighting", "chance", "chances", "probability", "prob", "odds", "frequency"}
WEIGHT_WORDS |= {"freq", "likelihood", "percent", "percentage", "pct"}
RESULT_WORDS = {"result", "results", "name", "item", "entry", "text", "description", "encounter", "event", "outcome"}
HEADING_WORDS = ROLL_WORDS | LOW_WORDS | WEIGHT_WORDS | RESULT_WORDS
# These head a column too, but as often they are a result in a list of one column.
COLUMN_WORDS = {"type", "kind", "note", "notes", "detail", "details", "effect", "value", "cost", "number", "amount"}
COLUMN_WORDS |= {"monster", "creature", "beast", "place", "location", "trait", "loot", "treasure", "who", "what"}


@lru_cache(maxsize=2**15)
def read_range(cell: str) -> tuple[int, int] | None:
    """The lowest and highest roll that a cell covers, if it is a range. `96-00` ends at 100."""
    if not (found := _RANGE.fullmatch(cell)):
        faces = [int(face) for face in re.findall(r"\d+", cell)] if re.fullmatch(FACES, cell) else []
        return (faces[0], faces[-1]) if faces and faces == list(range(faces[0], faces[-1] + 1)) else None
    if found["under"]:
        return -ENDLESS, _number(found["top"]) - (found["under"] == "<")
    if found["over"]:
        return _number(found["bottom"]) + (found["over"] == ">"), ENDLESS
    last = found["high"] or found["low"]
    low, high = _number(found["low"]), _number(last)
    if not last.strip("0") and (low > 0 or (not found["high"] and len(last) > 1)):
        high = 10 ** len(last)
        low = low or high
    return (low, ENDLESS) if found["up"] else (-ENDLESS, high) if found["down"] else (low, high)


def _number(text: str) -> int:
    return int(text.replace("−", "-").replace("–", "-"))


def follows(before: tuple[int, int], after: tuple[int, int]) -> bool:
    """Whether one range starts where another ends. On d66 and d666, 21 follows 16."""
    high, low = before[1], after[0]
    return low == high + 1 or (high % 10 == 6 and low == high + 5) or (high % 100 == 66 and low == high + 45)


def is_run(column: Iterable[str]) -> bool:
    """Whether some cells, in any order, are ranges with no gap and no overlap."""
    cells = list(column)
    if len(cells) < 2 or not all(map(read_range, cells)):
        return False
    return all(follows(a, b) for a, b in pairwise(sorted(filter(None, map(read_range, cells)))))


def is_span(cell: str) -> bool:
    """Whether a cell is a range of more than one roll, which no count or weight is."""
    found = read_range(cell)
    return found is not None and found[0] != found[1]


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def is_roll(cell: str) -> bool:
    """A range, or what a spreadsheet made of one."""
    return read_range(cell) is not None or is_date(cell)


def die_in(cell: str) -> Dice | None:
    """The die that a heading names."""
    if not (found := _DIE.search(cell[:200])):
        return None
    try:
        return Dice(found[0])
    except GmkitError:
        return None


def die_of_title(title: str) -> Dice | None:
    """The die that a title is rolled with, as in `d6 Loot` or `Loot (2d6)`. `Lasts 1d6 hours` has none."""
    if not (found := _DIE.search(title[:200])):
        return None
    before, after = title[: found.start()].strip("#`*: "), title[found.end() :].strip("`*.: ")
    set_off = not before or not after or before.endswith(("(", "[")) or re.search(r"(?i)\broll\b|^dice$", before)
    return die_in(title) if set_off or after.lower().startswith("table") else None


def without_die(cell: str) -> str:
    """A heading or title, less its die and its decoration."""
    return " ".join(re.sub(r"\(\s*\)|\[\s*\]", "", _DIE.sub("", cell, count=1)).strip("#:`-–— \t").split())


def word(cell: str) -> str:
    return without_die(cell).lower() if len(cell) < 60 else ""


def heads_rolls(cell: str) -> bool:
    """Whether the cell can head a column of rolls: `Roll`, `2D6`, `dice: 1d100`, `low`."""
    return word(cell) in ROLL_WORDS | LOW_WORDS or (len(cell) < 60 and not word(cell) and die_in(cell) is not None)


def heads_odds(cell: str) -> bool:
    """Whether the cell surely heads a column of odds: `Weight`, `Chance (%)`, `%`."""
    words = set(re.findall(r"\w+", cell[:60].lower())) - {"in", "relative"}
    return words <= WEIGHT_WORDS and (bool(words) or "%" in cell)


def is_title(cell: str) -> bool:
    """Whether a line is marked as a title: `# Loot`, `Loot:`, `d6 Loot` or `Loot (2d6)`."""
    return cell.endswith(":") or bool(re.search(r"^#+ |^d(\d+|%)\b| \(\d*d(\d+|%)\)$", cell, re.IGNORECASE))
