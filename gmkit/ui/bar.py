"""What is at hand in every place: going elsewhere, opening a person, dice, and undo."""

from contextlib import suppress
from typing import Any

from gmkit.campaign.backups import newest_sound, put_in_place
from gmkit.campaign.database import DamagedError
from gmkit.campaign.history import Action, FileInTheWayError
from gmkit.campaign.people import listed
from gmkit.dice import Dice, Roll, roll
from gmkit.errors import GmkitError, PersonError, RuleError
from gmkit.names import find, phrases_in
from gmkit.page.links import WIKILINK, Link, links_in
from gmkit.ui.bookmark import Bookmark, left_off
from gmkit.ui.buttons import Notice, Offer, button, link
from gmkit.ui.card import Kind
from gmkit.ui.choices import Choice
from gmkit.ui.tool import Tool


class OfferError(GmkitError):
    """A refusal, with a way on."""

    def __init__(self, message: str, offer: Offer) -> None:
        super().__init__(message)
        self.offer = offer


def way_on(error: Exception) -> Offer | None:
    """The button that goes with a refusal, if there is one."""
    if isinstance(error, PersonError) and error.who:
        return Offer("Open their sheet", "open_person", {"who": error.who})
    if isinstance(error, RuleError) and error.rule:
        return Offer("Why?", "open_card", {"what": "rule", "name": error.rule})
    return error.offer if isinstance(error, OfferError) else None


class Bar(Tool):
    title = "Bar"
    dice = Choice(str, "", lambda tool, text: Dice(text.strip() or "D100"))

    def view(self) -> dict[str, Any]:
        history = self.campaign.store.history
        half_done = self.desk.tool(self.desk.tab).half_done
        return {
            "last_time": self.desk.tool("last-time").draw() if len(self.desk.places) > 1 else "",
            "undo": Action(0, half_done) if half_done else next(iter(history(1)), None),
            "redo": next(iter(history(1, undone=True)), None),
            "problems": self.campaign.problems(),
        }

    # Going elsewhere

    @link
    def open_tab(self, tab: str, then: str = "") -> Any:
        """`then` is a button to tap there."""
        self.desk.go(find(tab, self.desk.tabs, "tab"))
        return self.desk.tool(self.desk.tab).tap(then) if then else None

    @link
    def open_place(self, place: str) -> None:
        place = find(place, self.desk.places, "place")
        self.desk.go(self.desk.last_tabs.get(place, self.desk.places[place][0]))

    @link
    def resume(self, state: Bookmark | None = None, tab: str | None = None, unfinished: bool | None = None) -> None:
        """Return to where a reloaded page was, or in a new window to where play left off."""
        if state or len(self.desk.places) > 1:
            bookmark = state or left_off(self.desk)
            bookmark.model_copy(update={"tab": tab or bookmark.tab}).return_to(self.desk)
        if unfinished:
            raise GmkitError("Your last tap may not have finished. Undo names the last action that was saved.")

    @link
    def open_card(self, what: Kind, name: str, heading: str = "") -> None:
        """Show something beside the open tool. Of a page, a `heading` shows that scene alone."""
        if what in ("person", "villager") and (who := self.campaign.links.person(name)):
            self.open_person(who)
            return
        if what == "villager" and (unmet := next(self.campaign.villages.unmet(name), None)):
            self.open_person(self.campaign.villages.meet(unmet.village, unmet.number).id)
            return
        self.desk.person, self.desk.card = "", (what, name)
        self.desk.tool("card").heading = heading

    @link
    def close_card(self) -> None:
        self.desk.card = None

    # People

    @link
    def open_person(self, who: str) -> None:
        self.desk.tool("person").show(self.campaign.people[who].id)

    @link
    def close_person(self) -> None:
        self.desk.person = ""

    # Dice, undo and messages

    @button
    def roll_dice(self) -> Roll:
        self.campaign.journal.dice(rolled := roll(self.dice.strip() or "D100"))
        return rolled

    @button
    def add_line(self, line: str = "") -> Notice:
        """It also goes into the history of whoever is open, and of anyone whom it names."""
        if not line.strip():
            raise GmkitError("Type the line first.")
        people = self.campaign.people
        text = WIKILINK.sub(lambda found: Link.read(found["inside"]).words, line.strip())
        named = [*(link.name for link in links_in(line)), *phrases_in(text)]
        ids = dict.fromkeys(filter(None, [self.desk.person, *map(self.campaign.links.person, named)]))
        about = [each for each in people.many(ids) if not people.rehearsing([each.id])]
        self.campaign.journal.write("note", text, about=about)
        also = f", and to the history of {listed(each.name for each in about)}" if about else ""
        return Notice(f"Added to the journal{also}.", self.desk.way_to("journal"))

    @link
    def undo(self, expect: int | None = None, keep_files: bool = False) -> str | None:
        tool = self.desk.tool(self.desk.tab)
        if tool.half_done:
            tool.tap("back")
            return None
        return f"Undone: {self._step('undo', expect, keep_files)}"

    @link
    def redo(self, expect: int | None = None, keep_files: bool = False) -> str:
        return f"Redone: {self._step('redo', expect, keep_files)}"

    def _step(self, way: str, expect: int | None, keep_files: bool) -> str:
        try:
            return str(getattr(self.campaign, way)(expect, keep_files=keep_files))
        except FileInTheWayError as error:
            offer = Offer(f"Keep the file, and {way} the rest", way, {"expect": expect, "keep_files": True})
            raise OfferError(str(error), offer) from error

    @link
    def repair(self) -> str:
        """Put the newest sound backup in the place of a damaged save."""
        desk = self.desk
        with suppress(DamagedError):
            if not desk.campaign.store.damage(afresh=True):
                desk.campaign.store.read_everything()
                return "The save is sound, so nothing was done."
        backup = newest_sound(desk.folder)
        if desk.is_open:
            desk.campaign.backups.put_in_place(backup)
        else:
            put_in_place(backup, desk.folder)
        return f"The campaign is back at {backup.when}. The damaged save is put by in backups."

    @link
    def blank(self, blank: bool) -> None:
        self.campaign.blank(blank)

    @button
    def read_aloud(self, text: str = "") -> str | None:
        self.campaign.read_aloud(text.strip())
        return self.if_blank("The text")

    @link
    def stop(self) -> None:
        self.desk.jobs.stop()

    @link
    def dismiss(self) -> None:
        """Any tap clears the last message."""

    @link
    def fail(self, message: str) -> None:
        raise GmkitError(message)
