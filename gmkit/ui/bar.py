"""What is at hand in every place: going elsewhere, finding a person, dice, and undo."""

from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, Literal

from gmkit.campaign.backups import newest_sound, put_in_place
from gmkit.campaign.database import DamagedError
from gmkit.campaign.history import Action, FileInTheWayError
from gmkit.dandanon import Character
from gmkit.dice import Dice, Roll, roll
from gmkit.errors import GmkitError, PersonError
from gmkit.names import find, match
from gmkit.person import Person
from gmkit.ui.bookmark import Bookmark, left_off
from gmkit.ui.buttons import Notice, Offer, button, link
from gmkit.ui.choices import Choice
from gmkit.ui.tool import Tool

Game = Literal["Hominid", "Dandanon"]


class OfferError(GmkitError):
    """A refusal, with a way on."""

    def __init__(self, message: str, offer: Offer) -> None:
        super().__init__(message)
        self.offer = offer


def way_on(error: Exception) -> Offer | None:
    """The button that goes with a refusal, if there is one."""
    if isinstance(error, PersonError) and error.who:
        return Offer("Open their sheet", "open_person", {"who": error.who})
    return error.offer if isinstance(error, OfferError) else None


class Bar(Tool):
    title = "Bar"
    dice = Choice(str, "", lambda tool, text: Dice(text.strip() or "D100"))

    def view(self) -> dict[str, Any]:
        history, typed = self.campaign.store.history, self.typing.get("person", "").strip()
        half_done = self.desk.tool(self.desk.tab).half_done
        return {
            "last_time": self.desk.tool("last-time").draw() if len(self.desk.places) > 1 else "",
            "undo": Action(0, half_done) if half_done else next(iter(history(1)), None),
            "redo": next(iter(history(1, undone=True)), None),
            "problems": self.campaign.problems(),
            "typed": self.typing.get("person", ""),
            "found": (found := self.suggestions("person") if typed else []),
            "is_new": not match(typed, [each.name for each in found], exactly=True),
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

    # People

    def suggestions(self, choice: str) -> Sequence[Person]:
        """Failing a match, anyone whose name is a slip of the finger away."""
        people = self.campaign.people
        if found := super().suggestions(choice):
            return found
        near = get_close_matches(self.typing.get(choice, "").strip().title(), people.names(), cutoff=0.85)
        return [people.matching(name, most=1)[0] for name in near]

    @link
    def open_person(self, who: str) -> None:
        self.desk.tool("person").show(self.campaign.people[who].id)
        self.typing = {}

    @link
    def close_person(self) -> None:
        self.desk.person = ""

    @button
    def find_person(self) -> Notice | None:
        """Open the first who matches what is typed. If nobody does, it is the name of someone new."""
        if not self.typing.get("person", "").strip():
            raise GmkitError("Type a name first.")
        if found := self.suggestions("person"):
            self.open_person(found[0].id)
            return None
        return self.stranger()

    @button
    def stranger(self, game: Game | None = None) -> Notice:
        """Make someone up, and keep them. They are of the party's game, unless another is named."""
        people = self.campaign.party.members or self.campaign.people.kept
        usual: Game = "Dandanon" if people and all(isinstance(each, Character) for each in people) else "Hominid"
        person = self.campaign.people.stranger(self.typing.get("person", "").strip() or None, game or usual)
        self.desk.tool("person").show(person.id, just_met=True)
        self.typing = {}
        return Notice(f"{person.name} is kept, under People.")

    # Dice, undo and messages

    @button
    def roll_dice(self) -> Roll:
        self.campaign.journal.dice(rolled := roll(self.dice.strip() or "D100"))
        return rolled

    @button
    def add_line(self, line: str = "") -> Notice:
        """It also goes into the history of whoever is open."""
        if not line.strip():
            raise GmkitError("Type the line first.")
        people = self.campaign.people
        about = [each for each in people.many([self.desk.person]) if not people.rehearsing([each.id])]
        self.campaign.journal.write("note", line.strip(), about=about)
        also = f", and to {about[0].name}’s history" if about else ""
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
        return "The text is sent, but you have blanked the players’ screen." if self.campaign.world.blank else None

    @link
    def stop(self) -> None:
        self.desk.jobs.stop()

    @link
    def dismiss(self) -> None:
        """Any tap clears the last message."""

    @link
    def fail(self, message: str) -> None:
        raise GmkitError(message)
