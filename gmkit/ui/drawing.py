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


def draw(template: str, /, **values: Any) -> Markup:
    return Markup(templates().get_template(template).render(values))
