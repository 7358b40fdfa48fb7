"""The names that are given in one year."""

from gmkit.hominid.likeness import SAME, TWIN, Names


class NewNames(Names):
    """A name given this year sways a later one only if they would be twins, so striking a birth renames nobody."""

    def __init__(self, before: Names) -> None:
        super().__init__()
        self.before = before
        self.given = Names()

    def __len__(self) -> int:
        return len(self.before)

    def __contains__(self, name: str) -> bool:
        return name in self.before or name in self.given

    def add(self, name: str) -> None:
        self.given.add(name)

    def likeness(self, name: str) -> int:
        return SAME if self.given.likeness(name) >= TWIN else self.before.likeness(name)
