"""What can be typed in a field, and what to say when something else is."""

import re
from typing import Annotated, Any
from urllib.parse import unquote

from pydantic import BaseModel, BeforeValidator, ValidationError

from gmkit.errors import GmkitError

_UNITS = r"%|hp|points?|rounds?|hours?|days?|meals?|people|fights?|[gsc]p"


def _bare(text: str, units: str) -> str:
    return re.sub(rf"(?i)(?<=\d) ?({units})\.?$", "", text.strip().replace("−", "-"))


def whole_number(low: int, high: int, *, empty: int | None = None, needed: bool = False) -> BeforeValidator:
    """A number as people type it, with any natural unit. An empty field gives `empty`, unless one is `needed`."""

    def read(typed: Any) -> int | None:
        text = "" if typed is None else _bare(str(typed), _UNITS)
        if not text and not needed:
            return empty
        if text == "00" and high == 100:
            return 100
        if not re.fullmatch(r"[-+]?(\d{1,999}|\d{1,3}(,\d{3}){1,5})", text):
            raise ValueError("must be a whole number")
        if not low <= (number := int(text.replace(",", ""))) <= high:
            raise ValueError(f"must be from {low:,} to {high:,}")
        return number

    return BeforeValidator(read)


def _metres(typed: Any) -> float | None:
    text = "" if typed is None else _bare(str(typed), "m|metres?|meters?").replace(",", ".")
    if text and not (re.fullmatch(r"\d{1,4}(\.\d{1,2})?", text) and float(text) <= 1000):
        raise ValueError("must be from 0 to 1,000 metres")
    return float(text) if text else None


def _each_number(typed: Any) -> Any:
    return re.findall(r"[^\s,;]+", typed) if isinstance(typed, str) else typed


Typed = Annotated[int | None, whole_number(-(10**9), 10**9)]
"""A number that may be left empty."""
Number = Annotated[int, whole_number(-(10**9), 10**9, needed=True)]
Modifier = Annotated[int, whole_number(-999, 999, empty=0)]
D100 = Annotated[int | None, whole_number(1, 100)]
Rolls = Annotated[tuple[Annotated[int, whole_number(1, 100, needed=True)], ...], BeforeValidator(_each_number)]
"""Any count of d100s, typed in one field."""
Metres = Annotated[float | None, BeforeValidator(_metres)]


class Field(BaseModel):
    """A field as the browser sends it. In its name, `a.b` nests, and `a[]` lists the ticked boxes."""

    name: str
    value: Any
    label: str = ""
    edited: bool = True

    @property
    def path(self) -> list[str]:
        return [unquote(part) for part in self.name.removesuffix("[]").split(".")]


def nested(fields: list[Field]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for field in fields:
        *parents, last = field.path
        inner = values
        for parent in parents:
            inner = inner.setdefault(parent, {})
        inner[last] = inner.get(last, []) + field.value if field.name.endswith("[]") else field.value
    return values


class RefusedError(GmkitError):
    """A value that its field does not take. `path` is the field's name, in parts."""

    def __init__(self, path: list[str], complaint: str) -> None:
        self.path, self.complaint = path, complaint
        super().__init__(f"{path[0].replace('_', ' ').capitalize()} {complaint}.")

    @classmethod
    def of(cls, error: ValidationError, *within: str) -> RefusedError:
        problem = error.errors()[0]
        path = [*within, *(part for part in problem["loc"] if isinstance(part, str))]
        if problem["type"].startswith("missing") or problem["input"] in ("", None):
            return cls(path, "cannot be empty")
        reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "must")
        return cls(path, f"{reason}, not “{str(problem['input'])[:40]}”")


def blame(error: Exception, fields: list[Field]) -> tuple[str, list[Field]]:
    """An error in the words of the form, and the fields to mark: the one refused, or any whose text it quotes."""
    if isinstance(error, RefusedError):
        for field in fields:
            if field.path == error.path:
                return f"{field.label or field.name} {error.complaint}.", [field]
    typed = [field for field in fields if field.edited and isinstance(field.value, str) and field.value.strip()]
    quoted = [field for field in typed if re.search(rf"(?<!\w){re.escape(field.value.strip()[:80])}(?!\w)", str(error))]
    return str(error), quoted or (typed if len(typed) == 1 else [])
