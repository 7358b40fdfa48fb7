"""Several tools in one widget, as places and tabs."""

from typing import Any

from gmkit.ui.buttons import Button
from gmkit.ui.tool import Tool


class Screen(Tool):
    """Its value and its buttons are those of the tool that is open."""

    title = "Screen"

    def __repr__(self) -> str:
        return f"<gmkit screen: {', '.join(self.desk.places if len(self.desk.places) > 1 else self.desk.tabs)}>"

    @property
    def tab(self) -> str:
        """The open tool, as `&tab=` names it."""
        return self.desk.tab

    @property
    def tool(self) -> Tool:
        open_tool: Tool = self.desk.tool(self.desk.tab)
        return open_tool

    def shown(self) -> Any:
        return self.tool.shown()

    def fingerprint(self, shown: Any) -> object:
        return self.tab, self.tool.fingerprint(shown)

    def find_button(self, action: str) -> tuple[Tool, Button]:
        return self.tool.find_button(action)
