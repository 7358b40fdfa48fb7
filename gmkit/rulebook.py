"""The rules of both games in words, read from the manual's own pages in `docs/rules/`.

`docs/rules.md` describes how a topic is written.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

lazy from markdown_it import MarkdownIt
lazy from markdown_it.tree import SyntaxTreeNode
lazy from markdown_it.tree import SyntaxTreeNode as Node

from gmkit.names import Named, find, named
from gmkit.render import Card
from gmkit.rules import HouseRules, shipped

GAMES = ("Hominid", "Dandanon")
RULING = "**Ruling.** "
LABELS = ("Invented by", "Switch", "Also called", "See also", "Tables", "Tools", "Python")


@dataclass(frozen=True, repr=False)
class Topic(Card):
    """One rule, as a GM would look it up."""

    name: str
    game: str
    subject: str  # such as "Combat"
    text: str  # Markdown
    ruling: str  # Markdown, or "" where gmkit has nothing to add
    summary: str  # the first paragraph, as plain words
    invented: bool  # the whole of it is gmkit's, and not the book's
    switch: str  # for a house rule, its field of `HouseRules`
    aliases: tuple[str, ...]
    related: tuple[str, ...]  # the names of other topics
    tables: tuple[str, ...]
    tools: tuple[str, ...]
    functions: tuple[str, ...]  # each as it is reached from `gmkit`
    card = "rule"

    def __repr__(self) -> str:
        return f"<{self.game} rule: {self.name}>"

    @property
    def text_html(self) -> str:
        return _html(self.text)

    @property
    def ruling_html(self) -> str:
        return _html(self.ruling)

    @property
    def see_also(self) -> list[Topic]:
        return [topics()[name] for name in self.related]

    def is_on(self, house: HouseRules | None) -> bool:
        """Whether this is a house rule that is in force."""
        return bool(house and self.switch and getattr(house, self.switch))


@cache
def topics() -> Named[Topic]:
    """Every topic by name, in the manual's order. Square brackets also take another name, as "Dodge" for Evasion."""
    pages = {game: shipped("docs") / "rules" / f"{game.lower()}.md" for game in GAMES}
    found = [topic for game, page in pages.items() for topic in read(game, page.read_text(encoding="utf-8"))]
    aliases = {alias: topic.name for topic in found for alias in topic.aliases}
    return named("rule", [(topic.name, topic) for topic in found], aliases)


def read(game: str, page: str) -> Iterator[Topic]:
    """The topics of one `game`, from the Markdown of its `page`."""
    lines = page.splitlines()
    blocks = SyntaxTreeNode(_markdown().parse(page)).children
    for subject, within in _sections(blocks, "h2"):
        for name, body in _sections(within, "h3"):
            yield _topic(name, game, subject, body, lines)


def _sections(blocks: Sequence[Node], heading: str) -> list[tuple[str, list[Node]]]:
    """The words of each `heading`, with the blocks from there to the next."""
    sections: list[tuple[str, list[Node]]] = []
    for block in blocks:
        if block.tag == heading:
            sections.append((_words(block), []))
        elif sections:
            sections[-1][1].append(block)
    return sections


def _topic(name: str, game: str, subject: str, body: Sequence[Node], lines: Sequence[str]) -> Topic:
    """Its text comes first, then any ruling as a quote, and last the list of pointers."""
    if len(body) < 2 or body[-1].type != "bullet_list":
        raise ValueError(f"The rule {name} needs some text, and then a list of pointers.")
    *prose, pointers = body
    text = [block for block in prose if block.type != "blockquote"]
    quoted = [line for block in prose if block.type == "blockquote" for line in _source(block, lines)]
    listed = dict(_pointer(item) for item in pointers.children)
    return Topic(
        name=name,
        game=game,
        subject=subject,
        text="\n\n".join("\n".join(_source(block, lines)).strip() for block in text),
        ruling="\n".join(line.removeprefix(">").removeprefix(" ") for line in quoted).removeprefix(RULING),
        summary=_words(text[0]),
        invented="Invented by" in listed,
        switch=listed.get("Switch", ("",))[0],
        aliases=listed.get("Also called", ()),
        related=listed.get("See also", ()),
        tables=listed.get("Tables", ()),
        tools=listed.get("Tools", ()),
        functions=listed.get("Python", ()),
    )


def _pointer(item: Node) -> tuple[str, tuple[str, ...]]:
    """An item such as "Tools: Camp, Time", as its label and its names."""
    label, _, names = _words(item).partition(": ")
    return find(label, LABELS, "pointer"), tuple(names.split(", "))


def _source(block: Node, lines: Sequence[str]) -> Sequence[str]:
    first, after = block.map or (0, 0)
    return lines[first:after]


def _words(block: Node) -> str:
    """What a block says, on one line and without its markup."""
    leaves = (node for node in block.walk() if not node.children)
    return "".join(" " if leaf.type == "softbreak" else leaf.content for leaf in leaves)


@cache
def _html(markdown: str) -> str:
    return str(_markdown().render(markdown))


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table")
