"""What the tools that act on the open fight share."""

from collections.abc import Callable

from gmkit.campaign import Encounter
from gmkit.errors import GmkitError
from gmkit.ui.tool import Tool


class FightTool(Tool):
    @property
    def fight(self) -> Encounter:
        """The fight that was last drawn. A tap never lands on one that has taken its place since."""
        fight, drawn = self.desk.fight, self.desk.tool("encounter").drawn
        if fight is None and not drawn:
            raise GmkitError("There is no fight yet. Start one first.")
        if fight is None or drawn not in ("", fight.id):
            raise GmkitError("That fight is no longer there, so nothing was done.")
        return fight

    def told(self, action: Callable[[], object]) -> str | None:
        """Do something, and return what it adds to the log."""
        lines = self.fight.state.lines
        action()
        return "\n".join(line.text for line in self.fight.log(self.fight.state.lines - lines)) or None
