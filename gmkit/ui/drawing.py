"""The tools' templates, which lie beside their Python."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from gmkit import render
from gmkit.names import fold

_BUTTON_AND_STOP = re.compile(
    r'(?<!<span class="unbroken">)'  # as it is in a part that was drawn earlier
    r'<button +type="button" class="(?:name|inline)\b(?:[^<]++|<(?!/button>))*+</button>'
    r"(?:[.,;:!?…)”]|’s?)+"
)


def in_pieces(text: str, people: Mapping[str, str]) -> list[tuple[str, str]]:
    """A sentence cut at the names in `people`. Each piece comes with the id that it names, or with ""."""
    if not people:
        return [(text, "")]
    names = "|".join(map(re.escape, sorted(people, key=len, reverse=True)))
    return [(piece, people.get(piece, "")) for piece in re.split(rf"(?<!\w)({names})(?!\w)", text) if piece]


@cache
def templates() -> Environment:
    environment = render.environment(Path(__file__).parent)
    environment.filters.update(fold=fold, in_pieces=in_pieces)
    environment.globals["ui"] = environment.get_template("controls.html").module
    return environment


def _unbroken(html: str) -> str:
    """A browser may end a line after any button, even one in a sentence. This keeps its punctuation with it."""
    return _BUTTON_AND_STOP.sub(r'<span class="unbroken">\g<0></span>', html)


def draw(template: str, /, **values: Any) -> Markup:
    return Markup(_unbroken(templates().get_template(template).render(values)))
