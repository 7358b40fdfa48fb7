"""The Journal tool: evenings, newest first, with the recap of the one that is open."""

from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from gmkit.campaign import lines
from gmkit.campaign.lines import END, Evening
from gmkit.campaign.recaps import as_plain_text
from gmkit.campaign.records import Line
from gmkit.errors import GmkitError
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.connection import Download
from gmkit.ui.tool import Tool

if TYPE_CHECKING:
    import pandas as pd

EVENINGS = 10  # on show at once
LINES = 60  # of an evening, and of a fight


class Stretch(NamedTuple):
    """Some lines, newest first, and the id of the next that did not fit."""

    lines: list[Line]
    earlier: str

    @classmethod
    def of(cls, found: list[Line], most: int = LINES) -> Stretch:
        return cls(found[:most], found[most].id if len(found) > most else "")

    def has(self, id: str) -> bool:
        return any(line.id == id for line in self.lines)


class JournalTool(Tool):
    """Its value is the open evening's recap, as Markdown."""

    title = "Journal"
    parts = ("past",)
    evening = Choice(str, "")  # the id of any line of the one that is open
    fight = Choice(str, "")  # the one that is unfolded
    marked = Choice(str, "")
    correcting = Choice(str, "")
    # Each of these is the id from which a list goes back, if it does not start at its newest.
    evenings_from = Choice(str, "")
    lines_from = Choice(str, "")
    log_from = Choice(str, "")
    held_at = Choice(str, "")  # the journal's last line, if the open evening is to give way once there is a later one

    def _evening(self, line: str) -> Evening | None:
        """That of a line, or if it has gone, of the nearest before it."""
        store = self.campaign.store
        nearest = lines.latest_before(store, line + END) or lines.latest_before(store)
        return lines.evening_of(store, nearest) if nearest else None

    def _evenings(self) -> list[Evening]:
        return list(islice(self.campaign.journal.evenings(self.evenings_from + END), EVENINGS + 1))

    def _story(self, evening: Evening) -> Stretch:
        part = evening._replace(last=min(self.lines_from or END, evening.last))
        return Stretch.of(self.campaign.journal.folded(part, LINES + 1))

    def _log(self, evening: Evening) -> Stretch:
        last = min(self.log_from or END, evening.last)
        under = lines.in_fight(self.fight)
        return Stretch.of(lines.filed(self.campaign.store, under, LINES + 1, first=evening.first, last=last))

    def show(self, line_id: str) -> None:
        """Open at a line, marked and in view."""
        line = self.campaign.journal[line_id]
        evening = lines.evening_of(self.campaign.store, line.id)
        with self.desk.changing():
            self.reset()
            self.evening, self.marked, self.fight = line.id, line.id, line.fight
            if evening not in self._evenings()[:EVENINGS]:
                self.evenings_from = evening.last
            story = self._story(evening)
            if not (story.has(line.id) or (line.fight and any(each.fight == line.fight for each in story.lines))):
                self.lines_from = line.id
            if line.fight and not self._log(evening).has(line.id):
                self.log_from = line.id

    def look_back(self, line: str) -> None:
        """Open a line's evening, until play goes on."""
        self.open_evening(line, listed_first=True)
        self.held_at = self._latest()

    def _latest(self) -> str:
        return lines.latest_before(self.campaign.store) or ""

    def _follow_play(self) -> None:
        if self.held_at and self._latest() > self.held_at and not self.correcting:
            with self.desk.changing(quietly=True):
                self.reset()

    def shown(self) -> str | None:
        self._follow_play()
        evening = self._evening(self.evening)
        return self.campaign.journal.recap(evening) if evening else None

    def view(self) -> dict[str, Any]:
        self._follow_play()
        campaign, journal = self.campaign, self.campaign.journal
        if (evening := self._evening(self.evening)) is None:
            return {"evening": None}
        evenings = self._evenings()
        if evening not in evenings[:EVENINGS]:  # an undo, or a new evening, has moved the list
            evenings = list(islice(journal.evenings(evening.last + END), EVENINGS + 1))
        story = self._story(evening)
        log = self._log(evening) if self.fight else Stretch([], "")
        recap = journal.recap(evening)
        return {
            "evening": evening,
            "evenings": {each: journal[each.last].date for each in evenings[:EVENINGS]},
            "earlier": evenings[EVENINGS].last if len(evenings) > EVENINGS else "",
            "has_later": evenings[0].last != lines.latest_before(campaign.store),
            "story": story,
            "log": log,
            "ids": self._ids([*(line for line in story.lines if not line.fight), *log.lines]),
            "recap": recap,
            "is_edited": journal.recaps.edited(evening) is not None,
            "is_sent": bool(recap.strip()) and campaign.world.read_aloud == as_plain_text(recap),
            "debts": campaign.debts.open,
        }

    def _ids(self, found: list[Line]) -> dict[str, dict[str, str]]:
        """For each line, the id by name of those whom it is about, if they are still in the campaign."""
        people = self.campaign.people.many({id for line in found for id in line.about})
        names = {each.id: each.name for each in people}
        return {line.id: {names[id]: id for id in line.about if id in names} for line in found}

    def frame(self) -> "tuple[str, pd.DataFrame]":
        frame = self.campaign.journal.to_frame().drop(columns=["about", "id"])
        return "Journal", frame.astype({"time": str})

    # Looking through it

    @link
    def open_evening(self, line: str = "", *, listed_first: bool = False) -> None:
        evenings_from = line if listed_first else self.evenings_from
        self.reset()
        self.evening, self.evenings_from = line, evenings_from

    @link
    def unfold(self, fight: str) -> None:
        self.fight, self.log_from = "" if fight == self.fight else fight, ""

    @link
    def turn_to(self, line: str = "", *, in_fight: bool = False) -> None:
        self.choose({"log_from" if in_fight else "lines_from": line})

    # Correcting it

    @link
    def begin_correcting(self, line: str = "") -> None:
        self.correcting = line

    @button
    def correct(self, line: str, text: str, public: str | None = None) -> None:
        self.campaign.journal.correct(line, text.strip(), public=public and public.strip())
        self.correcting = ""

    @link
    def delete_line(self, line: str) -> str:
        self.campaign.journal.delete(line)
        self.correcting = ""
        return "The line is deleted. Undo brings it back."

    # The recap

    def _recapped(self, evening: str) -> Evening:
        if (found := self._evening(evening or self.evening)) is None:
            raise GmkitError("The journal is empty, so there is nothing to recap.")
        return found

    @button
    def edit_recap(self, text: str, evening: str = "", was: str | None = None) -> None:
        """`was` is the recap as this window last knew it."""
        found = self._recapped(evening)
        self.campaign.journal.recaps.edit(found, text, was=was, run=f"{self.desk.window} recap {found.first}")

    @link
    def recap_afresh(self, evening: str = "") -> str:
        self.campaign.journal.recaps.start_again(self._recapped(evening))
        return "The recap is written afresh. Undo brings your words back."

    @link
    def send_recap(self, evening: str = "") -> str:
        found = self._recapped(evening)
        self.campaign.journal.recaps.send(found)
        if self.held_at or not self.evening:
            self.held_at = self._latest()
        self.evening = found.last  # the sending is a line too, and may begin a new evening
        return self.if_blank("The recap") or "The recap is on the players’ screen."

    @link
    def download_recap(self, evening: str = "") -> Download:
        found = self._recapped(evening)
        return Download(f"Recap {found.began:%Y-%m-%d}.md", self.campaign.journal.recap(found).encode())
