"""What a link leads to, opened beside whatever tool had the link. A person has a tool of their own."""

from typing import Any, Literal

from gmkit import rulebook
from gmkit.campaign.links import NOTHING, Target
from gmkit.errors import GmkitError
from gmkit.hominid.bestiary import blocks
from gmkit.hominid.world import Place
from gmkit.names import match
from gmkit.ui.buttons import Notice, link
from gmkit.ui.choices import Choice
from gmkit.ui.tool import Tool

Kind = Literal["person", "page", "tribe", "village", "fight", "beast", "place", "table", "rule", "villager", "nothing"]
HOMES = {
    "page": ("adventure", "adventure"),
    "tribe": ("tribe", "tribe"),
    "village": ("social-class", ""),
    "fight": ("encounter", ""),
    "beast": ("beasts", "beast"),
    "place": ("world", "place"),
    "table": ("tables", "table"),
    "rule": ("rules", "rule"),
}
"""For each kind, the tool that has it, and that tool's choice for it."""


class CardTool(Tool):
    title = "Card"
    heading = Choice(str, "")  # of a page, whose scene is then all that shows

    @property
    def target(self) -> Target:
        return Target(*(self.desk.card or (NOTHING, "")))

    def shown(self) -> Any:
        """None if it has gone, or never was."""
        campaign, rules, (kind, name) = self.campaign, self.rules, self.target
        try:
            match kind:
                case "page":
                    return campaign.pages[name]
                case "tribe":
                    return campaign.tribes[name]
                case "village":
                    return campaign.villages[name]
                case "fight":
                    return campaign.encounters.get(name)
                case "beast":
                    return blocks(rules)[name].creature(None, rules)
                case "place":
                    return rules.rows(Place)[name]
                case "table":
                    return rules.table(name)
                case "rule":
                    return rulebook.topics()[name]
        except KeyError:
            return None

    def view(self) -> dict[str, Any]:
        (kind, name), shown = self.target, self.shown()
        sections = shown.sections if kind == "page" and shown else []
        scene = match(self.heading, [each.name for each in sections if each.name]) if self.heading else None
        return {
            "kind": NOTHING if shown is None else kind,
            "name": name,
            "shown": shown,
            "sections": [each for each in sections if scene in (None, each.name)],
            "home": HOMES[kind][0] if shown is not None and HOMES[kind][0] in self.desk.tabs else "",
            "mentions": self.mentions(kind, name),
            "house": self.rules.house,
        }

    @link
    def visit(self) -> None:
        """Go to the tool that has it."""
        (kind, name), shown = self.target, self.shown()
        if shown is None:
            raise GmkitError(f"{name} is no longer there.")
        tab, choice = HOMES[kind]
        if kind == "page":
            self.desk.tool(tab).show(name, self.heading)
        elif kind == "village":
            self.desk.tool(tab).show(self.campaign.villages.record(name).id)
        elif kind == "fight":
            self.desk.open_fight(shown)
        else:
            self.desk.tool(tab).choose({choice: name})
        self.desk.go(tab)

    @link
    def roll_table(self, name: str) -> str:
        deck = self.campaign.library.deck(name)
        [entry] = deck.draw(repeats=deck.repeats)
        return f"{deck.table.name}, {entry!r}"

    @link
    def make_page(self, name: str) -> None:
        page = self.campaign.pages.get(name) or self.campaign.pages.new(name)
        self.desk.card = "page", page.name
        self.desk.tool("adventure").show(page.name, editing=True)
        self.desk.go("adventure")

    @link
    def make_person(self, name: str) -> Notice:
        self.desk.card = None
        notice: Notice = self.desk.tool("finder").tap("stranger", text=name, met=False)
        return notice
