"""Where a window is. The browser keeps all of it for a reload, and the campaign's folder a part for a new window."""

from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ValidationError

from gmkit.errors import GmkitError
from gmkit.names import match
from gmkit.ui.desk import Desk

FILE = ".bookmark.json"


class Bookmark(BaseModel):
    tab: str = ""
    last_tabs: dict[str, str] = {}
    fights: list[str] = []
    person: str = ""
    card: tuple[str, str] | None = None
    choices: dict[str, dict[str, Any]] = {}  # by tool

    @classmethod
    def of(cls, desk: Desk) -> Bookmark:
        choices = {slug: tool.chosen() for slug, tool in desk.tools.items()}
        return cls(
            tab=desk.tab,
            last_tabs=desk.last_tabs,
            fights=desk.fights,
            person=desk.person,
            card=desk.card,
            choices=choices,
        )

    def return_to(self, desk: Desk) -> None:
        """Whatever is no longer there is passed over."""
        desk.last_tabs = {place: tab for place, tab in self.last_tabs.items() if tab in desk.places.get(place, ())}
        desk.go(match(self.tab, desk.tabs) or desk.tab)
        desk.fights, desk.person, desk.card = self.fights, self.person, self.card
        for slug in self.choices.keys() & desk.kinds.keys():
            chosen = list(self.choices[slug].items())
            for name, value in chosen + chosen:  # twice, since one choice can clear another, as a seller does the piles
                with suppress(GmkitError):
                    desk.tool(slug).choose({name: value})


def left_off(desk: Desk) -> Bookmark:
    try:
        return Bookmark.model_validate_json((desk.folder / FILE).read_bytes())
    except OSError, ValidationError:
        return Bookmark()


def leave_off(desk: Desk) -> None:
    """It is no action, and nothing is lost if it cannot be written."""
    choices = left_off(desk).choices | {slug: tool.chosen(bookmark=True) for slug, tool in desk.tools.items()}
    lasting = {slug: chosen for slug, chosen in choices.items() if chosen}
    bookmark = Bookmark(tab=desk.tab, last_tabs=desk.last_tabs, fights=desk.fights, choices=lasting)
    if bookmark != left_off(desk):
        with suppress(OSError):
            (desk.folder / FILE).write_text(bookmark.model_dump_json(), encoding="utf-8")
