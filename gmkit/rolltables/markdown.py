"""The tables and lists of a Markdown note as rows of cells, with Obsidian's additions understood."""

import re
from functools import cache
from typing import TYPE_CHECKING

lazy from markdown_it import MarkdownIt

from gmkit.rolltables.cells import Grid, Line, die_in, die_of_title, is_span
from gmkit.rolltables.lists import Text, lists, roll_of

if TYPE_CHECKING:
    from markdown_it.token import Token

_UNSEEN = re.compile(r"\A---\n.*?\n---\n|(?<!\\)%%.*?%%", re.DOTALL)  # front matter, and comments
_BLOCK_ID = re.compile(r"(?:^| )\^([A-Za-z][\w-]*|\d\w{5,})[ \t]*$")
_ROLLER = re.compile(r"(?<!\\)`dice(?:[-+]|-mod)?: ?(?P<formula>(?:\[\[[^\[\]`\n]*\]\]|[^`|\\\n])*)(?P<flags>[^`\n]*)`")
_FLAG = re.compile(r"(?:no)?(?:dice|form|render|round|avg|paren)|none|ceil|floor|signed|text\(.*|lookup=.*")
_MARKER = re.compile(r"[> ]*?(?P<indent> *)(?P<bullet>[-*+] +)?(?![> ])")


@cache
def _parser() -> MarkdownIt:
    # Inline parsing is slow, so `_plain` runs it only on the cells that need it.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.core.ruler.disable("inline")
    return parser


def _plain(source: str) -> str:
    """Markdown as the text that a reader sees."""
    if simple := re.fullmatch(r"(\*\*)?([^*_`\[\\&<\n]*)(?(1)\*\*)", source):
        return simple[2].strip()
    source = re.sub(r"(?<=[\d)])\*(?=[\d(])", r"\\*", source)  # 2d6*10 is not emphasis
    source = re.sub(r"(?<!\\)<br ?/?>", "&#10;", source)
    tokens = _parser().inline.parse(source, _parser(), {}, [])
    return "".join(" " if token.type.endswith("break") else token.content for token in tokens).strip()


def _without_flags(roller: re.Match[str]) -> str:
    """The Dice Roller's `dice: 1d4|nodice` as its dice. After a link, a word that is no flag picks a column."""
    formula = roller["formula"].strip()
    columns = [flag for flag in re.split(r"\\?\|", roller["flags"]) if flag and not _FLAG.fullmatch(flag)]
    return f"`{formula[:-2]}|{columns[0]}]]`" if columns and formula.endswith("]]") else f"`{formula}`"


def grids(text: str) -> list[Grid]:
    """The tables in a note, and the rest as prose. A list counts if it names its rolls, or the note has no table."""
    return _Note(text).grids()


class _Note:
    def __init__(self, text: str) -> None:
        self.unseen = Grid([Line(number, [line]) for number, line in _unseen_lines(text)], prose=True)
        self.prose: list[Line] = []
        text = _UNSEEN.sub(lambda unseen: "\n" * unseen[0].count("\n"), text)
        text = _ROLLER.sub(_without_flags, text)
        text = re.sub(r"(\[\[[^\[\]|\n]*(?<!\\))\|(?=[^\[\]|\n]*\]\])", r"\1\\|", text)  # [[note|label]] is one cell
        self.source = text.split("\n")
        self.block_ids = {}
        for place, line in enumerate(self.source):
            if "^" in line and (found := _BLOCK_ID.search(line)):
                self.block_ids[place + 1], self.source[place] = found[1], line[: found.start()]
        self.tables: list[Grid] = []
        self.runs: list[tuple[str, list[Text]]] = []  # the lines that may be lists, each under its name
        self.name = ""
        self.run_is_open = False

    def grids(self) -> list[Grid]:
        tokens = _parser().parse("\n".join(self.source))
        end = 0  # of the last block that has been read whole
        for place, token in enumerate(tokens):
            if not token.map or token.map[0] < end or token.type == "blockquote_open":
                continue
            start, end = token.map
            if token.type == "table_open":
                self._table(tokens, place)
            elif token.type.endswith("list_open") or self._is_numbered(token):
                self._list(start, end)
                continue
            elif token.type in ("heading_open", "paragraph_open"):
                self._words(token, tokens[place + 1].content)
            else:
                self.prose += [Line(n + 1, [self.source[n]]) for n in range(start, end)]
            self.run_is_open = False
        if not self.tables and not self.runs:
            return [*lists(self._lines(0, len(self.source))), self.unseen]
        found = [*self.tables, *(grid for name, run in self.runs for grid in self._lists(name, run))]
        for grid in (grid for grid in found if grid.lines):
            last = grid.lines[-1].number
            grid.block_id = next((self.block_ids[n] for n in range(last, last + 3) if n in self.block_ids), "")
        return [*found, Grid(self.prose, prose=True), self.unseen]

    def _lines(self, start: int, end: int) -> list[Text]:
        """Some lines as a reader sees them, with their bullets and indents."""
        lines = []
        for number, line in enumerate(self.source[start:end], start=start + 1):
            marker = _MARKER.match(line := line.expandtabs(4).rstrip())
            if marker and (words := _plain(line[marker.end() :])):
                lines.append(Text(number, f"{'- ' if marker['bullet'] else ''}{words}", len(marker["indent"])))
        return lines

    def _is_numbered(self, token: Token) -> bool:
        """Whether a paragraph is rows such as `1-3 Sun`, which Markdown does not take for a list."""
        if token.type != "paragraph_open" or not token.map:
            return False
        rolls = [roll for line in self._lines(*token.map) if (roll := roll_of(line.words))]
        first = self._lines(token.map[0], token.map[0] + 1)
        starts = bool(rolls and first and roll_of(first[0].words))
        return len(rolls) > 1 or (starts and (self.run_is_open or is_span(rolls[0].cell)))

    def _list(self, start: int, end: int) -> None:
        lines = self._lines(start, end)
        roll = roll_of(lines[0].words) if lines else None
        if self.run_is_open and roll and roll.span[0] > 1:
            self.runs[-1][1].extend(lines)
        elif lines:
            self.runs.append((self.name, lines))
            self.run_is_open = True

    def _lists(self, name: str, run: list[Text]) -> list[Grid]:
        names_rolls = die_of_title(name) or any((roll := roll_of(line.words)) and is_span(roll.cell) for line in run)
        if names_rolls or not self.tables:
            return lists(run, name)
        return [Grid([Line(line.number, [line.words]) for line in run], prose=True)]

    def _words(self, token: Token, source: str) -> None:
        """A heading names what follows. So does a short line that is bold or starts with a die, unless it is a note."""
        words = re.sub(r"^\[!\w+\][-+]? *", "", _plain(source))  # less the mark of a callout
        self.prose.append(Line((token.map or [0])[0] + 1, [words]))
        marked = not self.name or re.fullmatch(r"d\d+ .*|\*\*[^*]{1,60}\*\*:?", source)
        is_note = len(words) >= 64 or (die_in(words) and not die_of_title(words))
        if token.type == "heading_open" or (marked and not is_note):
            self.name = words

    def _table(self, tokens: list[Token], start: int) -> None:
        lines: list[Line] = []
        for place in range(start, len(tokens)):
            token = tokens[place]
            if token.type == "table_close":
                break
            if token.type == "tr_open" and token.map:
                lines.append(Line(token.map[0] + 1, []))
            elif token.type == "inline":
                lines[-1].cells.append(_plain(token.content))
            elif token.type == "tr_close":  # the parser drops cells that have no heading, as after a stray |
                row = lines[-1]
                written = re.split(r"(?<!\\)\|", self.source[row.number - 1].lstrip("> \t").removeprefix("|"))
                row.cells[-1] = " | ".join([row.cells[-1], *filter(None, map(_plain, written[len(row.cells) :]))])
        # Markdown demands headings, so some leave them empty. The real ones may then be the first row, in bold.
        bold = [self.source[line.number - 1].count("**") >= 2 * len(line.cells) for line in lines[1:3]]
        self.tables.append(Grid(lines, self.name, headed=any(lines[0].cells) or bold == [True, False] or None))


def _unseen_lines(text: str) -> list[tuple[int, str]]:
    lines: list[tuple[int, str]] = []
    number, counted = 1, 0
    for unseen in _UNSEEN.finditer(text):
        number += text.count("\n", counted, unseen.start())
        counted = unseen.start()
        lines += enumerate(unseen[0].split("\n"), start=number)
    return lines
