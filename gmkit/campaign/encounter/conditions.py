"""Conditions, such as stunned, in a saved fight."""

from typing import TYPE_CHECKING

from gmkit.campaign.encounter.saved import SavedFight
from gmkit.errors import GmkitError, whole
from gmkit.names import find, fold, tidy

if TYPE_CHECKING:
    pass


class Conditions(SavedFight):
    def condition(
        self, who: str, name: str, *, rounds: int | None = None, until: str | None = None, edge: str = "start"
    ) -> None:
        """It lasts some `rounds`, or `until` the `edge` ("start" or "end") of someone's turn, or until cleared."""
        name = tidy(name, "A condition")
        if rounds is not None and until is not None:
            raise GmkitError("A condition lasts some rounds, or until someone's turn. Give one of the two.")
        if rounds is not None:
            rounds = whole("Rounds", rounds, 1, 9999)
        with self._acting(f"{{}} is {name}", who) as each:
            new = self.state.condition(name, rounds, until, edge)
            others = [old for old in each.conditions if fold(old.name) != fold(name)]
            self.store.put(self.state.change(each.id, conditions=(*others, new)))
            self.note(f"{each.label} is {name}.", each)

    def clear_condition(self, who: str, name: str) -> None:
        with self._acting(f"{{}} is no longer {name}", who) as each:
            name = find(name, [c.name for c in each.conditions], f"condition of {each.label}’s", exactly=True)
            self.store.put(self.state.change(each.id, conditions=tuple(c for c in each.conditions if c.name != name)))
