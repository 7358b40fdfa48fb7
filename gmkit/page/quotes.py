"""A quote as the players get it: plain words, with nothing that is for the GM alone."""

import re
from collections.abc import Callable, Sequence

from markdown_it.token import Token

from gmkit.page.links import Code
from gmkit.page.syntax import closing

Rolled = Callable[[Code], str]
"""It gives the result of a `dice:` code, or "" if that has not been rolled."""

_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)  # one that goes on past its paragraph


def is_quote(token: Token) -> bool:
    return token.type == "blockquote_open" and "callout" not in token.meta


def in_words(inline: Token, rolled: Rolled = lambda code: "") -> str:
    """A line without its markup. Pictures, rolls and fights are left out."""
    words = []
    for token in inline.children or []:
        match token.type:
            case "text" | "code_inline":
                words.append(token.content)
            case "softbreak" | "hardbreak":
                words.append("\n")
            case "link":
                words.append(token.meta["link"].label or token.meta["link"].short_name)
            case "code" if token.meta["code"].kind == "dice":
                words.append(rolled(token.meta["code"]) or "…")
    return "".join(words)


def read_aloud(tokens: Sequence[Token], opening: int, rolled: Rolled = lambda code: "") -> str:
    """The quote that opens at a place. Comments, and callouts inside it, are left out."""
    paragraphs = []
    place, end = opening + 1, closing(tokens, opening)
    while place < end:
        if "callout" in tokens[place].meta:
            place = closing(tokens, place)
        elif tokens[place].type == "inline":
            paragraphs.append(in_words(tokens[place], rolled))
        place += 1
    text = _COMMENT.sub("", "\n\n".join(paragraphs))
    return re.sub(" +(?= |\n)", "", text).strip()
