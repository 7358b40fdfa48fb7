"""Changing the ties and attitudes of the tribe on show."""

from typing import Any

from gmkit.hominid.attitudes import PARTY
from gmkit.hominid.ties import Tie
from gmkit.ui.buttons import button, link
from gmkit.ui.tool import Tool


class RelationsTool(Tool):
    title = "Relations"

    def view(self) -> dict[str, Any]:
        saved = self.desk.tool("tribe").saved
        others = [name for name in self.campaign.tribes.names if name != saved.tribe.name]
        return {
            "id": saved.id,
            "ties": saved.tribe.ties,
            "attitudes": dict.fromkeys([PARTY, *others], "") | dict(saved.tribe.attitudes),
        }

    @button
    def set_attitude(self, id: str, toward: str, words: str = "") -> None:
        self.campaign.tribes.relations.set_attitude(id, toward, words)

    @link
    def roll_attitude(self, id: str, toward: str) -> None:
        self.campaign.tribes.relations.roll_attitude(id, toward)

    @link
    def roll_tie(self, id: str, tie: dict[str, str] | None = None) -> str:
        return str(self.campaign.tribes.relations.roll_tie(id, Tie.of(**tie) if tie else None))

    @link
    def remove_tie(self, id: str, tie: dict[str, str]) -> None:
        self.campaign.tribes.relations.remove_tie(id, Tie.of(**tie))
