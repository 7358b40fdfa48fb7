"""The Rules tool: the rulebook of both games."""

from typing import Any

from gmkit.rulebook import Topic, topics
from gmkit.ui.buttons import link
from gmkit.ui.choices import Choice
from gmkit.ui.tool import Tool

FIRST = "Attack"


def contents() -> dict[str, dict[str, list[Topic]]]:
    """The topics by game, and then by subject."""
    games: dict[str, dict[str, list[Topic]]] = {}
    for topic in topics().values():
        games.setdefault(topic.game, {}).setdefault(topic.subject, []).append(topic)
    return games


class RulesTool(Tool):
    """Its value is the open `rulebook.Topic`."""

    title = "Rules"
    rule = Choice(str, FIRST, lambda tool, name: topics()[name].name, bookmark=True)

    def shown(self) -> Topic:
        return topics()[self.rule or FIRST]

    def view(self) -> dict[str, Any]:
        return {"topic": self.shown(), "contents": contents(), "house": self.rules.house}

    @link
    def open_rule(self, rule: str) -> None:
        self.rule = rule

    @link
    def open_table(self, table: str) -> None:
        """Go to the numbers as this campaign has them."""
        self.desk.tool("tables").choose({"table": table, "search": ""})
        self.desk.go("tables")
