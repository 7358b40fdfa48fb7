"""Marking the methods that a button can call, and what they can give back."""

import inspect
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from pydantic import ValidationError, validate_call

from gmkit.render import paper
from gmkit.rules import HouseRules
from gmkit.ui.connection import Download
from gmkit.ui.fields import RefusedError


class Button:
    def __init__(self, method: Callable[..., Any], reads_fields: bool) -> None:
        self.method, self.reads_fields = method, reads_fields
        self.takes = list(inspect.signature(method).parameters)[1:]

    @cached_property
    def checked(self) -> Callable[..., Any]:
        return validate_call(self.method)

    def __call__(self, tool: object, values: dict[str, Any]) -> Any:
        try:
            return self.checked(tool, **values)
        except ValidationError as error:
            raise RefusedError.of(error) from error


BUTTONS: dict[Any, Button] = {}


def button[F: Callable[..., Any]](method: F) -> F:
    """A button that acts. It gets its form's fields, and a refused field stops it. What it returns is shown."""
    BUTTONS[method] = Button(method, reads_fields=True)
    return method


def link[F: Callable[..., Any]](method: F) -> F:
    """A button that only opens, closes or goes back. It leaves every field alone, so nothing typed can stop it."""
    BUTTONS[method] = Button(method, reads_fields=False)
    return method


class Offer(NamedTuple):
    """A button beside a message."""

    label: str
    action: str
    values: dict[str, Any]


class Notice(NamedTuple):
    text: str
    offer: Offer | None = None
    error: bool = False

    def __str__(self) -> str:
        return self.text


def on_paper(name: str, suffix: str, house: HouseRules, *cards: Any) -> Download:
    return Download(name + suffix, paper(*cards, markdown=suffix == ".md", house=house).encode())
