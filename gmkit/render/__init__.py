"""Templates and the style sheets, for cards, print and the players' screen. Every value is escaped."""

import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self
from urllib.parse import quote

lazy import jinja2

from gmkit.errors import GmkitError
from gmkit.names import count, fold, tallied, the

if TYPE_CHECKING:
    from jinja2 import Environment

FOLDER = Path(__file__).parent


@cache
def style(*sheets: str) -> str:
    """Some of the style sheets, as one, without their comments and indentation."""
    text = "".join((FOLDER / "styles" / f"{name}.css").read_text(encoding="utf-8") for name in sheets)
    return " ".join(re.sub(r"(?s)/\*.*?\*/", "", text).split())


@cache
def _drawings() -> dict[str, str]:
    return {fold(path.stem): " ".join(path.read_text(encoding="utf-8").split()) for path in FOLDER.glob("art/*.svg")}


def art(*names: str) -> str:
    """The SVG of the first of the names for which there is a drawing."""
    return next(_drawings()[fold(name)] for name in names if fold(name) in _drawings())


def signed(number: int) -> str:
    """+3 or −3, with a true minus sign."""
    return f"{number:+}".replace("-", "−")


def added(number: int) -> str:
    """How a sum goes on with a number: " + 3", " − 3", or for 0 not at all."""
    return f" {'+' if number > 0 else '−'} {abs(number)}" if number else ""


def percent(chance: float) -> str:
    """A chance from 0 to 1, which shows as 0% or 100% only if it is."""
    if 0 < chance < 0.001 or 0.999 < chance < 1 - 1e-12:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def whole_percent(chance: float) -> str:
    """As `percent`, for a chance that is known only to a point or so."""
    return percent(chance if chance < 0.01 or chance > 0.99 else round(chance, 2))


def points(gain: float) -> str:
    """What is added to a chance, such as +12 or −0.4."""
    return f"{gain * 100:+.{1 if abs(gain) < 0.01 else 0}f}".replace("-", "−")


def key(name: str) -> str:
    """A name as one part of a field's name, where dots nest."""
    return quote(name, safe="").replace(".", "%2E")


def escape_markdown(value: object) -> str:
    """The value on one line, with a backslash before whatever Markdown would act on."""
    return re.sub(r"[\\`*_\[\]<>|&~$#]|^[-+=](?= |$)", r"\\\g<0>", " ".join(str(value).split()))


def environment(*folders: Path, markdown: bool = False) -> "Environment":
    """A Jinja environment for the templates in some folders, and for those here."""

    class Unindented(jinja2.FileSystemLoader):
        """Indentation is for whoever reads a template, and would be a third of each drawing."""

        def get_source(self, environment: jinja2.Environment, template: str) -> Any:
            source, *rest = super().get_source(environment, template)
            return re.sub(r"(?m)^ +", "", source), *rest

    made = jinja2.Environment(
        loader=Unindented([*folders, FOLDER / "templates"]),
        autoescape=not markdown,
        finalize=escape_markdown if markdown else None,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
    )
    made.filters.update(
        signed=signed, percent=percent, whole_percent=whole_percent, points=points, key=key, counted=count, the=the
    )
    made.filters.update(tallied=tallied)
    made.globals.update(style=style, art=art)
    if not markdown:
        made.globals["parts"] = made.get_template("parts.html").module
    return made


@cache
def _templates(markdown: bool) -> Environment:
    return environment(markdown=markdown)


def draw(template: str, /, **values: Any) -> str:
    """Fill a template. Its ending, .html or .md, decides how the values are escaped."""
    return _templates(template.endswith(".md")).get_template(template).render(values)


def players_parts(
    view: object, sheet: object, path: str = "", image: Callable[[str], str] | None = None
) -> dict[str, str]:
    """The HTML of a player's page, part by part. Its pictures are served under `path`, unless `image` draws them."""
    macros: Any = _templates(False).get_template("players-view.html").module
    image = image or partial(macros.served_picture, path)
    names = ("turn", "sent", "sheet", "fight", "world", "history", "handouts")
    return {name: str(getattr(macros, name)(view, sheet, image)) for name in names}


class Card:
    """A result that shows as a card in a notebook. Its template in `cards/` defines the macro `card`."""

    card: ClassVar[str]

    def _repr_html_(self) -> str:
        return draw("notebook.html", result=self)

    def for_paper(self) -> Self:
        """Without whatever is too fleeting to print."""
        return self


def paper(*cards: Card, markdown: bool = False, house: object = None) -> str:
    """Characters, beasts, tribes or villages as one self-contained HTML page that prints cleanly, or as Markdown.

    `house` is the `HouseRules` in force, of which one changes a beast's damage.
    """
    if not cards or any(
        getattr(each, "card", "") not in ("creature", "dandanon", "tribe", "village") for each in cards
    ):
        raise GmkitError("Paper takes one or more characters, beasts, tribes or villages.")
    cards = tuple(each.for_paper() for each in cards)
    if markdown:
        return draw("paper.md", cards=cards, house=house)
    return draw("paper.html", cards=cards, options={"paper": True, "house": house})
