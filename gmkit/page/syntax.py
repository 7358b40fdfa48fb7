"""Markdown as tokens, with what Obsidian and gmkit add: links, pictures, codes, callouts and quotes to read aloud."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from gmkit.page.links import WIKILINK, Code, Link

WEB = re.compile(r"https?://|mailto:", re.IGNORECASE)
READ_ALOUD = ("quote", "cite", "readaloud", "read-aloud")  # the callouts that are quotes
_CALLOUT = re.compile(r"\[!(?P<kind>[\w-]{1,40})(?:\|[^\]\n]*)?\](?P<fold>[-+]?) *(?P<title>.*)\n?")
_ASIDE = re.compile(r"%%.{0,2000}?%%|<!--.{0,2000}?-->|(?<!\S)(?P<block_id>\^[\w-]+)(?=\n|$)", re.DOTALL)
_TASKS = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}


class Callout(NamedTuple):
    kind: str
    title: str
    folded: bool


def _wikilink(state: StateInline, silent: bool) -> bool:
    if not (found := WIKILINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        link = Link.read(found["inside"])
        state.push("picture" if found["embed"] and link.is_picture else "link", "", 0).meta = {"link": link}
    state.pos = found.end()
    return True


def _aside(state: StateInline, silent: bool) -> bool:
    if not (found := _ASIDE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent and not found["block_id"]:
        state.push("comment", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _ends_a_quote(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """In Markdown a line with no `>` can go on with a quote. Here it would then be sent to the players."""
    return silent and state.parentType == "blockquote"


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Any other address stays text."""
        return bool(WEB.match(url) or Link.to(url, ""))


@cache
def parser() -> MarkdownIt:
    """Raw HTML stays text. So do definitions of links and footnotes, which would otherwise vanish."""
    made = _Parser("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    made.disable("reference")
    made.inline.ruler.before("link", "wikilink", _wikilink)
    made.inline.ruler.before("link", "aside", _aside)
    made.block.ruler.before("paragraph", "end of a quote", _ends_a_quote, {"alt": ["blockquote"]})
    made.core.ruler.after("block", "obsidian", lambda state: _mark_callouts_and_tasks(state.tokens))
    return made


def _mark_callouts_and_tasks(tokens: Sequence[Token]) -> None:
    for outer, paragraph, inline in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if paragraph.type != "paragraph_open":
            continue
        if outer.type == "blockquote_open" and (found := _CALLOUT.match(inline.content)):
            inline.content = inline.content[found.end() :]
            if (kind := found["kind"].lower()) not in READ_ALOUD:
                outer.meta = {"callout": Callout(kind, found["title"] or kind.capitalize(), found["fold"] == "-")}
            elif found["title"]:
                outer.meta = {"title": found["title"]}
        elif outer.type == "list_item_open" and (box := _TASKS.get(inline.content[:4])):
            inline.content = box + inline.content[4:]


def parse(text: str, *, inline: bool = False) -> list[Token]:
    """A "link" or "picture" token has its `link` in `meta`, and a "code" token its `code`."""
    tokens = parser().parseInline(text) if inline else parser().parse(text)
    seen = Counter[Code]()
    for line in (each for each in tokens if each.children):
        line.children = list(_own_links(line.children or []))
        for token in line.children:
            if token.type == "code_inline" and (code := Code.read(token.content)):
                token.type, token.meta = "code", {"code": code._replace(repeat=seen[code])}
                seen[code] += 1
    return tokens


def _own_links(children: Sequence[Token]) -> Iterator[Token]:
    """Markdown's own links and pictures become Obsidian's, where they lead into the campaign."""
    rest = iter(children)
    for token in rest:
        if token.type == "image" and (link := Link.to(str(token.attrs["src"]), token.content)):
            yield Token("picture" if link.is_picture else "link", "", 0, meta={"link": link})
        elif token.type == "link_open" and (link := Link.to(str(token.attrs["href"]), "")):
            label = ""
            while (inner := next(rest)).type != "link_close":
                label += inner.content
            yield Token("link", "", 0, meta={"link": link._replace(label=label)})
        else:
            yield token


def closing(tokens: Sequence[Token], opening: int) -> int:
    """Where the block ends that opens at a place."""
    level = tokens[opening].level
    return next(place for place in range(opening + 1, len(tokens)) if tokens[place].level == level)
