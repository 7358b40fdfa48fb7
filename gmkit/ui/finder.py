"""The box that finds anything, rolls dice, and makes up a stranger."""

import re
from functools import cache
from typing import Any, Literal

from gmkit.campaign import Encounter, lines
from gmkit.campaign.search import Findable, Hit, Index
from gmkit.dandanon import Character
from gmkit.dice import Dice
from gmkit.errors import GmkitError
from gmkit.names import LONGEST_NAME, match
from gmkit.ui.buttons import Notice, Offer, button, link
from gmkit.ui.choices import Choice
from gmkit.ui.tool import Tool

Game = Literal["Hominid", "Dandanon"]
MOST_WORDS_IN_A_NAME = 4  # for the list to offer it as one


class Finder(Tool):
    title = "Finder"
    text = Choice(str, "")

    @property
    def typed(self) -> str:
        return self.text.strip()

    @property
    def dice(self) -> Dice | None:
        """What is typed, if it can be rolled. A bare number is something to look for."""
        try:
            return Dice(self.typed) if re.search(r"[dD] ?[\d%]", self.typed) else None
        except GmkitError:
            return None

    def hits(self) -> list[Hit]:
        places = self.desk.places
        tools = tuple((slug, self.desk.kinds[slug].title, place) for place in places for slug in places[place])
        return self.campaign.search(self.typed, also=[_index_of(tools)])

    def view(self) -> dict[str, Any]:
        dice = self.dice
        hits = self.hits() if self.typed and not dice else []
        known = match(self.typed, [hit.title for hit in hits if hit.kind == "person"], exactly=True)
        like_a_name = len(self.typed) <= LONGEST_NAME and len(self.typed.split()) <= MOST_WORDS_IN_A_NAME
        has_letters = any(map(str.isalpha, self.typed))
        return {"hits": hits, "dice": dice, "is_new": like_a_name and has_letters and not known and not dice}

    @button
    def open_best(self) -> Any:
        """Roll what is typed if it is dice, and else open the best hit."""
        if not self.typed:
            raise GmkitError("Type a name, a word or some dice first.")
        if self.dice:
            rolled = self.desk.tool("bar").tap("roll_dice", dice=self.typed)
            self.reset()
            return rolled
        if not (hits := self.hits()):
            return Notice(f"Nothing matches “{self.typed[:LONGEST_NAME]}”.")
        return self.open_hit(hits[0].kind, hits[0].key, hits[0].row)

    @link
    def open_hit(self, what: str, which: str, row: int | None = None) -> Any:
        """`what` and `which` are a hit's kind and key."""
        desk, bar = self.desk, self.desk.tool("bar")
        match what:
            case "person":
                bar.open_person(which)
            case "tool":
                bar.open_tab(which)
            case "page":
                desk.tool("adventure").show(which, self.campaign.pages[which].scene_about(self.typed))
                desk.go("adventure")
            case "journal":
                desk.tool("journal").show(which)
                desk.go("journal")
            case "row":
                desk.tool("tables").show(which, row)
                desk.go("tables")
            case "village":
                desk.tool("social-class").show(which, self.typed)
                desk.go("social-class")
            case "fight":
                self.go_to(Encounter(self.campaign, which))
            case _:
                bar.open_card(what, which)
        self.reset()

    @button
    def stranger(self, game: Game | None = None, met: bool | None = None) -> Notice:
        """Make someone up under the typed name, and keep them. They are of the party's game, unless one is given.

        Unless it is said whether they are `met`, they are if play is under way.
        """
        met = lines.is_in_play(self.campaign.store) if met is None else met
        people = self.campaign.party.members or self.campaign.people.kept
        usual: Game = "Dandanon" if people and all(isinstance(each, Character) for each in people) else "Hominid"
        person = self.campaign.people.stranger(self.typed or None, game or usual, met=met)
        self.desk.tool("person").show(person.id, just_met=True)
        self.reset()
        kept = f"{person.name} is kept, under People."
        if met:
            return Notice(f"{kept} The journal has the meeting.")
        return Notice(kept, Offer("The party meets them", "note_meeting", {"who": person.id}))

    @button
    def note_meeting(self, who: str) -> str:
        self.campaign.people.meet(who)
        return "The journal has the meeting."


@cache
def _index_of(tools: tuple[tuple[str, str, str], ...]) -> Index:
    """Each tool is given as its slug, its title and its place."""
    return Index({slug: [Findable(Hit("tool", title, place, slug), [title], place)] for slug, title, place in tools})
