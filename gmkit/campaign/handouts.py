"""What the GM sends to the players. Pictures and recaps stay with them until they are taken back."""

from typing import TYPE_CHECKING

from gmkit.campaign.records import Handout, Line
from gmkit.campaign.store import new_id
from gmkit.errors import GmkitError

if TYPE_CHECKING:
    from gmkit.campaign import Campaign


class Handouts:
    """Clearing what is on show takes it back too, so that a slip leaves nothing behind. `put_away` does not."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.store = campaign, campaign.store

    @property
    def given(self) -> list[Handout]:
        """Newest first."""
        return self.store.all(Handout)[::-1]

    def _give(self, *, picture: str = "", text: str = "", evening: str = "") -> None:
        """It takes the place of the same picture, or of an earlier recap of the same evening."""
        self.store.delete(*(each for each in self.given if (each.picture, each.evening) == (picture, evening)))
        self.store.put(Handout(id=new_id(), picture=picture, text=text, evening=evening, date=self.campaign.world.date))

    def _unsay(self, text: str) -> None:
        """It leaves the handouts, and this evening's recap."""
        self.store.delete(*(each for each in self.given if each.text == text))
        if evening := next(self.campaign.journal.evenings(), None):
            shown = self.store.all(Line, "id >= ? AND json_extract(data, '$.public') = ?", evening.first, text)
            self.store.put(*(line.but(public="") for line in shown if line.kind == "shown"))

    def show_text(self, text: str) -> None:
        campaign = self.campaign
        with campaign.action("Show text to the players" if text else "Clear the players' text"):
            before = campaign.world
            campaign.change_world("", read_aloud=text)
            if not text and before.read_aloud:
                self._unsay(before.read_aloud)
            if text.strip() and text != before.read_aloud:
                campaign.journal.write("shown", text, public="" if before.blank else text)

    def show_recap(self, text: str, evening: str) -> None:
        """`evening` is the id of its first line."""
        with self.campaign.action("Send the recap"):
            self.campaign.change_world("", read_aloud=text, picture="")
            self._give(text=text, evening=evening)

    def show_picture(self, picture: str) -> None:
        campaign = self.campaign
        with campaign.action("Show a picture to the players" if picture else "Take the picture back"):
            file, before = picture and campaign.pictures[picture], campaign.world.picture
            campaign.change_world("", picture=file)
            if not file and before:
                self.store.delete(*(each for each in self.given if each.picture == before))
            elif file != before:
                campaign.pictures.webp(file)  # which refuses one that is damaged
                self._give(picture=file)
                campaign.journal.write("shown", f"The players were shown {file}.")

    def put_away(self) -> None:
        """The screen goes back to the fight or the map. The players keep their handouts."""
        self.campaign.change_world("Put away what is on show", read_aloud="", picture="")

    def take_back(self, handout: Handout | str) -> None:
        """A handout, or the one with that id, leaves the players' pages."""
        with self.campaign.action("Take a handout back"):
            saved = self.store.get(Handout, handout if isinstance(handout, str) else handout.id)
            if saved is None:
                raise GmkitError("That handout has been taken back already.")
            self.store.delete(saved)
            world = self.campaign.world
            text = "" if world.read_aloud == saved.text else world.read_aloud
            self.store.put(world.but(read_aloud=text, picture="" if world.picture == saved.picture else world.picture))
