"""The base of every value that is validated or saved."""

from functools import partial
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from gmkit.errors import GmkitError
from gmkit.frozen import FrozenDict
from gmkit.names import named, tidy

Name = Annotated[str, AfterValidator(tidy)]
LONGEST_TEXT = 1_000_000
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Score = Annotated[int, Field(ge=-9999, le=9999)]
Scores = Annotated[dict[str, Score], AfterValidator(partial(named, "score"))]
type ByName[T] = Annotated[dict[str, T], AfterValidator(FrozenDict)]
"""A record's dict, which like the record cannot be changed."""


class Record(BaseModel):
    """An immutable value. Saves leave out fields that hold their default, so a released default never changes."""

    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=True, defer_build=True)
    card: ClassVar[str]  # for those that are also a `Card`

    def __str__(self) -> str:
        return repr(self)

    def but(self, **changes: Any) -> Self:
        """A validated copy with some fields changed."""
        return self.of(**{**self.__dict__, **changes})

    @classmethod
    def of(cls, **values: Any) -> Self:
        """A record from values that a user may have typed."""
        try:
            return cls(**values)
        except ValidationError as error:
            raise GmkitError(explain(error)) from error


def explain(error: ValidationError) -> str:
    """A validation error as short sentences that name the field and the value."""
    sentences = []
    for problem in error.errors()[:3]:
        field = next((part for part in reversed(problem["loc"]) if isinstance(part, str)), "value").replace("_", " ")
        field = field.upper() if field == "hp" else field[:1].upper() + field[1:]
        if problem["type"].startswith("missing") or problem["input"] == "":
            sentences.append(f"{field} cannot be empty.")
        elif problem["type"].startswith("int_"):
            sentences.append(f"{field} must be a whole number, not “{str(problem['input'])[:40]}”.")
        elif problem["type"] == "string_too_long":
            sentences.append(f"A text can have at most {LONGEST_TEXT:,} characters, not {len(problem['input']):,}.")
        elif problem["type"].startswith("float_"):
            sentences.append(f"{field} must be a number, not “{str(problem['input'])[:40]}”.")
        else:
            reason = problem["msg"].removeprefix("Value error, ").removeprefix("Input ")
            sentences.append(f"{field}: {reason} (found “{str(problem['input'])[:40]}”).")
    if more := error.error_count() - len(sentences):
        sentences.append(f"And {more:,} more.")
    return " ".join(sentences)
