"""A row of one of the games' lists, and the kinds of cell that rows share."""

import re
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import AfterValidator, BeforeValidator

from gmkit.dice import Dice
from gmkit.errors import GmkitError
from gmkit.names import Named
from gmkit.record import Name, Record

if TYPE_CHECKING:
    from gmkit.rules import Rules


def split(cell: Any) -> Any:
    """`Hide; Sneak` as a list."""
    if not isinstance(cell, str):
        return cell
    return [part.strip() for part in cell.replace("\n", ";").split(";") if part.strip()]


def pairs(cell: Any) -> Any:
    """`Listen 40; Scent foe 35%` as a dict."""
    if not isinstance(cell, str):
        return cell
    parts = split(re.sub(r",|(?<=[\d%]) (?=[^\W\d])", ";", cell))
    found = [re.fullmatch(r"(\D*?[^\d\s:+-])[\s:]*([-+]?\d{1,4}) ?%?", part) for part in parts]
    if not all(found):
        raise GmkitError(f"Cannot read “{cell[:60]}”. Write a name and a number for each, like Listen 40; Hide 25.")
    return {each[1]: int(each[2]) for each in found if each}


Notation = Annotated[str, AfterValidator(lambda text: str(Dice(text)))]
Words = Annotated[tuple[str, ...], BeforeValidator(split)]
Numbers = Annotated[dict[str, int], BeforeValidator(pairs), AfterValidator(Named)]


class Row(Record):
    """A row of a list in `tables/`. A subclass names its file, and its fields are the columns."""

    file: ClassVar[str]  # without folder or ending
    what: ClassVar[str]  # what a message calls one row
    name: Name

    def check(self, rules: "Rules") -> None:
        """Raise if the row names something that the other tables lack."""

    @classmethod
    def kinds(cls) -> list[type[Row]]:
        """Every kind of row that has a file."""
        below = [kind for subclass in cls.__subclasses__() for kind in subclass.kinds()]
        return [cls, *below] if hasattr(cls, "file") else below
