"""Tokens as HTML. How links, codes, pictures and quotes look is up to a template."""

from collections.abc import Sequence
from typing import Any, Protocol

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup

from gmkit.page.links import Code, Link
from gmkit.page.quotes import is_quote, read_aloud
from gmkit.page.syntax import parser


class Look(Protocol):
    """What a template gives, as macros."""

    on_paper: bool  # where nothing can be unfolded

    def link(self, link: Link) -> str: ...

    def code(self, code: Code) -> str: ...

    def picture(self, link: Link) -> str: ...

    def quote(self, words: str, line: int) -> str:
        """What goes under the quote that begins in a line."""

    def rolled(self, code: Code) -> str:
        """The result of a `dice:` code, as plain text."""


class _Renderer(RendererHTML):
    """Each method draws the token of its name."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._endings: list[str] = []  # of the quotes and callouts that are open

    def link(self, tokens: Sequence[Token], place: int, *rest: Any) -> str:
        return str(self._look.link(tokens[place].meta["link"])).strip()

    def picture(self, tokens: Sequence[Token], place: int, *rest: Any) -> str:
        return str(self._look.picture(tokens[place].meta["link"]))

    def code(self, tokens: Sequence[Token], place: int, *rest: Any) -> str:
        return str(self._look.code(tokens[place].meta["code"])).strip()

    def comment(self, tokens: Sequence[Token], place: int, *rest: Any) -> str:
        return str(Markup('<small class="comment">{}</small>').format(tokens[place].content))

    def link_open(self, tokens: Sequence[Token], place: int, *rest: Any) -> str:
        return _web_link(tokens[place].attrs["href"])

    def image(self, tokens: Sequence[Token], place: int, *rest: Any) -> str:
        """A picture on the web is never fetched."""
        address = tokens[place].attrs["src"]
        return _web_link(address) + str(Markup("{}</a>").format(tokens[place].content or address))

    def blockquote_open(self, tokens: Sequence[Token], place: int, *rest: Any) -> str:
        token = tokens[place]
        if is_quote(token):
            words = read_aloud(tokens, place, self._look.rolled)
            under = self._look.quote(words, (token.map or [0])[0]) if words else ""
            self._endings.append(f"</blockquote>{under}</div>")
            title = Markup("<h4>{}</h4>").format(token.meta["title"]) if token.meta else ""
            return f'<div class="quote">{title}<blockquote>'
        callout = token.meta["callout"]
        [inline] = parser().parseInline(callout.title)
        heading = self.renderInline(inline.children or [], parser().options, {})
        self._endings.append("</details>")
        is_open = self._look.on_paper or not callout.folded
        return f'<details class="callout"{" open" if is_open else ""}><summary>{heading}</summary>'

    def blockquote_close(self, *rest: Any) -> str:
        return self._endings.pop()

    def table_open(self, *rest: Any) -> str:
        return '<div class="scrolls" tabindex="0" role="group" aria-label="A table"><table>'

    def table_close(self, *rest: Any) -> str:
        return "</table></div>"


def _web_link(address: object) -> str:
    return str(Markup('<a href="{}" target="_blank" rel="noopener noreferrer">').format(address))


def as_html(tokens: Sequence[Token], look: Look) -> Markup:
    return Markup(_Renderer(look).render(tokens, parser().options, {}))
