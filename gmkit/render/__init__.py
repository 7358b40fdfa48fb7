"""Templates and the style sheet, for cards, panels, print and the players' screen. Every value is escaped."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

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
    environment.filters["signed"] = signed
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
        return draw("notebook.html", template=f"cards/{self.card}.html", result=self)
