"""Templates and the style sheet, for cards, panels, print and the players' screen. Every value is escaped."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import quote

from gmkit.errors import GmkitError

if TYPE_CHECKING:
    from jinja2 import Environment

FOLDER = Path(__file__).parent


@cache
def style() -> str:
    """The style sheet."""
    return (FOLDER / "style.css").read_text(encoding="utf-8")


def signed(number: int) -> str:
    """+3 or −3, with a true minus sign."""
    return f"{number:+}".replace("-", "−")


def percent(chance: float) -> str:
    """A chance from 0 to 1, which shows as 0% or 100% only if it is."""
    if 0 < chance < 0.001 or 0.999 < chance < 1 - 1e-12:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def key(name: str) -> str:
    """A name as one part of a field's name, where dots nest."""
    return quote(name, safe="").replace(".", "%2E")


def escape_markdown(value: object) -> str:
    """The value on one line, with a backslash before whatever Markdown would act on."""
    return re.sub(r"[\\`*_\[\]<>|&~$#]|^[-+=](?= |$)", r"\\\g<0>", " ".join(str(value).split()))


@cache
def templates(markdown: bool = False) -> "Environment":
    """The Jinja environment for HTML, or the one for Markdown."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER / "templates"),
        autoescape=not markdown,
        finalize=escape_markdown if markdown else None,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(signed=signed, percent=percent, key=key)
    environment.globals["style"] = style
    if not markdown:
        environment.globals["ui"] = environment.get_template("ui.html").module
    return environment


def draw(template: str, /, **values: Any) -> str:
    """Fill a template. Its ending, .html or .md, decides how the values are escaped."""
    return templates(template.endswith(".md")).get_template(template).render(values)


class Card:
    """A result that shows as a card in a notebook. Its template in `cards/` defines the macro `card`."""

    card: ClassVar[str]

    def _repr_html_(self) -> str:
        return draw("notebook.html", result=self)


def paper(*cards: Card, markdown: bool = False) -> str:
    """Characters, beasts or tribes as one self-contained HTML page that prints cleanly, or as Markdown."""
    if not cards or any(getattr(each, "card", "") not in ("creature", "dandanon", "tribe") for each in cards):
        raise GmkitError("Paper takes one or more characters, beasts or tribes.")
    return draw("paper.md" if markdown else "paper.html", cards=cards)
