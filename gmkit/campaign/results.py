"""What a tool last rolled. It is saved with its action, so undo takes it back and every screen shows it."""

lazy import pandas as pd

from gmkit.dandanon import SocialClass
from gmkit.record import Record


class Said(Record):
    """One line of a result."""

    text: str
    success: bool | None = None
    who: str = ""  # the id of the person whom it is about
    ticked: bool = False  # whether this roll earned them a new tick
    at: str = ""  # an id, which sorts by time
    line: str = ""  # the id of its line in the journal


class Result(Record):
    id: str  # what kind of result it is, of which only the last is kept
    title: str = ""
    lines: tuple[Said, ...] = ()
    roll: int | None = None
    rank: SocialClass | None = None
    headings: tuple[str, ...] = ()
    rows: tuple[tuple[int | str | None, ...], ...] = ()
    repeats: bool = True  # whether a table's row can come up again

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(list(self.rows), columns=list(self.headings))
