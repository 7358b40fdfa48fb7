"""A page, and the stretches of it that `##` headings begin."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from textwrap import shorten
from typing import TYPE_CHECKING, Any

lazy import yaml

from gmkit.frozen import FrozenDict
from gmkit.names import LONGEST_NAME, Numbering, find, fold, plain
from gmkit.page.links import WIKILINK, Code, Link, links_in
from gmkit.render import Card
lazy from gmkit.page.html import Look, as_html
lazy from gmkit.page.quotes import Rolled, in_words, is_quote, read_aloud
lazy from gmkit.page.syntax import parse

if TYPE_CHECKING:
    from markdown_it.token import Token
    from markupsafe import Markup


_FRONT_MATTER = re.compile(r"---[ \t]*\n(.{0,20000}?\n)?---[ \t]*(?:\n|\Z)", re.DOTALL)


@dataclass(frozen=True)
class Section:
    """`lines` counts from 0, and takes in the heading. The tokens leave it out."""

    name: str
    lines: range
    _tokens: list[Token] = field(repr=False, hash=False)

    @property
    def tokens(self) -> "tuple[Token, ...]":
        """Copies, since a token can be changed and a page is shared."""
        return tuple(map(_copied, self._tokens))

    def _inline(self, kind: str) -> Iterator[tuple[int, Token]]:
        for block in self._tokens:
            line = block.map[0] if block.map else self.lines.start
            for token in block.children or []:
                line += token.type in ("softbreak", "hardbreak")
                if token.type == kind:
                    yield line, token

    @property
    def codes(self) -> dict[Code, int]:
        """Each with its line."""
        return {token.meta["code"]: line for line, token in self._inline("code")}

    @property
    def pictures(self) -> dict[Link, int]:
        """Each with its line."""
        return {token.meta["link"]: line for line, token in self._inline("picture")}

    @property
    def quotes(self) -> list[str]:
        """As they would be read aloud."""
        outermost = [place for place, token in enumerate(self._tokens) if is_quote(token) and not token.level]
        return [read_aloud(self._tokens, place) for place in outermost]

    def quote(self, line: int, rolled: Rolled) -> str:
        """The quote that begins in a line, or "" if none does."""
        places = [
            place for place, each in enumerate(self._tokens) if is_quote(each) and each.map and each.map[0] == line
        ]
        return read_aloud(self._tokens, places[0], rolled) if places else ""

    @property
    def is_empty(self) -> bool:
        return not self._tokens

    @property
    def is_plain(self) -> bool:
        """Whether it has no markup, and so reads as it is typed."""
        kinds = {token.type for block in self._tokens for token in [block, *(block.children or [])]}
        return kinds <= {"paragraph_open", "paragraph_close", "inline", "text", "softbreak"}

    def html(self, look: Look) -> "Markup":
        return as_html(self._tokens, look)


@dataclass(frozen=True, repr=False)
class Page(Card):
    """`file` is its path within a campaign's `pages/`. If that cannot be read, `fault` says why."""

    name: str
    text: str
    file: str = ""
    fault: str = ""
    card = "page"

    def __repr__(self) -> str:
        return f"<Page {self.name}>"

    @property
    def folder(self) -> str:
        return self.file.rpartition("/")[0]

    @cached_property
    def _front_matter(self) -> tuple[dict[str, Any], int]:
        """Its values, and how many characters it takes. What is no mapping in YAML is left to be read as text."""
        if not (found := _FRONT_MATTER.match(self.text)):
            return {}, 0
        try:
            values = yaml.load(found[1] or "{}", yaml.BaseLoader)  # this loader makes only strings, lists and dicts
        except yaml.YAMLError, RecursionError:
            return {}, 0
        return (values, found.end()) if isinstance(values, dict) else ({}, 0)

    @property
    def properties(self) -> dict[str, list[str]]:
        """The front matter, with each value as a list of words."""
        return {key: words for key, value in self._front_matter[0].items() if (words := _flat(value))}

    @cached_property
    def property_lines(self) -> dict[str, Section]:
        """Each value of the front matter as Markdown, since it can have links."""
        lines = {key: ", ".join(words) for key, words in self.properties.items()}
        return FrozenDict({key: Section("", range(0), parse(line, inline=True)) for key, line in lines.items()})

    @cached_property
    def aliases(self) -> tuple[str, ...]:
        if "alias" not in self.text:  # which saves reading the YAML of most pages
            return ()
        return tuple(each for key in ("aliases", "alias") for each in self.properties.get(key, []))

    @cached_property
    def opening(self) -> str:
        """Its first few words, roughly. It takes no parsing, since a list shows it for hundreds of pages."""
        start = self.text[:2000]
        found = _FRONT_MATTER.match(start)
        lines = start[found.end() if found else 0 :].split("\n")
        prose = " ".join(line for line in lines if not re.match(r"#+ |!\[|\||> \[!", line))
        words = WIKILINK.sub(lambda link: Link.read(link["inside"]).words, prose[:400])
        return shorten(re.sub(r"[*_`>=]+|(?<!\S)(?:- |\^\S+)", "", words), 70, placeholder="…")

    @cached_property
    def links(self) -> frozenset[Link]:
        return frozenset(links_in(self.text))

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        """What comes before the first `##` heading, which has no name, and then each scene."""
        start = self._front_matter[1]
        tokens = parse("\n" * self.text.count("\n", 0, start) + self.text[start:])
        if tokens and tokens[0].tag == "h1" and fold(tokens[1].content) == fold(self.name):
            tokens = tokens[3:]  # the name is shown anyway
        headings = [place for place, token in enumerate(tokens) if _begins_a_scene(token)]
        firsts = [(tokens[place].map or [0])[0] for place in headings]
        names = _told_apart([in_words(tokens[place + 1]) for place in headings])
        lines = map(range, [0, *firsts], [*firsts, self.text.count("\n") + 1], strict=False)
        bodies = map(slice, [0, *(place + 3 for place in headings)], [*headings, None], strict=False)
        return tuple(map(Section, ["", *names], lines, (tokens[body] for body in bodies), strict=False))

    @property
    def scenes(self) -> dict[str, Section]:
        return {each.name: each for each in self.sections[1:]}

    def scene(self, name: str) -> Section:
        return self.scenes[find(name, self.scenes, f"scene of {self.name}")]

    def scene_about(self, words: str) -> str:
        """The scene that has the most of some words, leaving out those in the page's name. Without one it is ""."""
        wanted = [plain(word) for word in words.split() if plain(word) not in plain(self.name)]
        texts = {name: plain(name + "".join(self.source(each))) for name, each in self.scenes.items()}
        found = {name: sum(word in text for word in wanted) for name, text in texts.items()}
        return max(found, key=found.__getitem__) if any(found.values()) else ""

    def source(self, section: Section) -> list[str]:
        """The lines of a section as they are written, without a scene's heading or the front matter."""
        first = section.lines.start + 1 if section.name else self.text.count("\n", 0, self._front_matter[1])
        return self.text.split("\n")[first : section.lines.stop]

    def with_source(self, section: Section, source: str) -> str:
        """The page's text with other words in a section."""
        lines = self.text.split("\n")
        before, after = lines[: section.lines.stop - len(self.source(section))], lines[section.lines.stop :]
        return "\n".join([*before, source.rstrip("\n"), "", *after])

    def with_paragraph(self, words: str, line: int | None = None) -> str:
        """The page's text with a new paragraph, after whatever block is in that line, or else at the end."""
        lines, start = self.text.split("\n"), self._front_matter[1]
        first = self.text.count("\n", 0, start)
        place = len(lines) if line is None else max(line, first)
        blocks = (range(*each.map) for each in parse("\n" * first + self.text[start:]) if each.map)
        place = next((block.stop for block in blocks if place in block), place)
        before, after = "\n".join(lines[:place]).rstrip("\n"), "\n".join(lines[place:]).lstrip("\n")
        return "\n\n".join(filter(None, [before, words, after])) + ("" if after else "\n")


def _copied(token: Token) -> Token:
    return token.copy(
        attrs=dict(token.attrs),
        meta=dict(token.meta),
        map=copy(token.map),
        children=None if token.children is None else list(map(_copied, token.children)),
    )


def _begins_a_scene(token: Token) -> bool:
    return token.type == "heading_open" and token.markup == "##" and not token.level


def _told_apart(headings: list[str]) -> list[str]:
    """A heading that comes again gets a number."""
    names = Numbering("Scene")
    return [names.next(heading.strip()[: LONGEST_NAME - 8].strip()) for heading in headings]


def _flat(value: Any, depth: int = 2) -> list[str]:
    """YAML can nest without end, so what lies deep is cut off."""
    if isinstance(value, str):
        return [value] if value else []
    if not depth:
        return ["…"]
    if isinstance(value, dict):
        return [f"{key}: {', '.join(_flat(inner, depth - 1))}" for key, inner in value.items()]
    return [word for inner in value[:100] for word in _flat(inner, depth - 1)]
