"""A tool's traits: what is chosen or typed in it, and the value that it shows."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter, ValidationError
from traitlets import TraitType

from gmkit.errors import GmkitError
from gmkit.rules import Row
from gmkit.ui.fields import RefusedError

Check = Callable[[Any, Any], object]
"""It is given the tool and a value, and raises a GmkitError if the campaign has no such thing.

If it returns a row or a name, the choice takes that spelling.
"""


class Choice[T](TraitType[T, T]):
    """Something that is chosen or typed. It is never the game's state, which lives in the campaign.

    `kind` is a type that pydantic can check. A `bookmark` is also remembered for the next window.
    """

    def __init__(self, kind: Any, default: T, check: Check | None = None, *, bookmark: bool = False) -> None:
        super().__init__(default_value=default)
        self.kind, self.check = kind, check
        self.tag(choice=True, bookmark=bookmark)

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.kind)

    def validate(self, tool: Any, value: Any) -> T:
        if value is self.default_value:
            return value  # type: ignore[no-any-return]
        try:
            checked = self.adapter.validate_python(value)
        except ValidationError as error:
            raise RefusedError.of(error, self.name or "") from error
        found = self.check(tool, checked) if self.check and checked else None
        spelt = found.name if isinstance(found, Row) else found
        return self.adapter.validate_python(spelt) if isinstance(spelt, str) else checked


def a_row_of(kind: type[Row]) -> Check:
    return lambda tool, name: tool.rules.rows(kind)[name]


def a_hominid(tool: Any, who: str) -> None:
    if (person := tool.campaign.people.hominid(who)).beast:
        raise GmkitError(f"{person.name} is a beast, and cannot take part in {tool.title}.")


class Shown(TraitType[Any, Any]):
    """A tool's `value`. It is read from the campaign whenever it is asked for, so it is never behind."""

    def get(self, tool: Any, cls: Any = None) -> Any:
        return tool.publish()

    def set(self, tool: Any, value: Any) -> None:
        raise GmkitError(f"The value of {tool.title} is what it shows. Set one of its choices, or tap a button.")
