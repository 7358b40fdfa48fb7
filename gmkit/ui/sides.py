"""Two sides in words, and the steppers that change them."""

from dataclasses import replace
from typing import Annotated, Literal

from gmkit.errors import GmkitError
from gmkit.hominid.forecast import MOST_A_SIDE
from gmkit.hominid.gathering import Part, Post, in_words, parts, posted
from gmkit.person import Person
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.fields import whole_number
from gmkit.ui.tool import Tool

Side = Literal["party", "foes"]


def _words(tool: Tool, words: str) -> object:
    return parts(words, tool.rules)


def _alike(part: Part, other: Part) -> bool:
    return (part.name, part.post) == (other.name, other.post)


class SidesTool(Tool):
    party = Choice[str | None](str | None, None, _words)  # until it is chosen: the party, or four Fishers
    foes = Choice(str, "2 Slavers", _words)

    def words(self, side: Side) -> str:
        if side == "party" and self.party is None:
            return "The party" if self.campaign.party.living else "4 Fishers"
        return str(getattr(self, side))

    def listed(self, side: Side) -> list[Part]:
        words = self.words(side)
        return self.remembered(side, (words, self.campaign.store.stamp), lambda: parts(words, self.rules))

    def gathered(self, words: str, what: str) -> list[tuple[Person, Post]]:
        key = words, self.campaign.store.stamp
        return self.remembered(
            f"gathered {what}", key, lambda: posted(words, 0, rules=self.rules) if words.strip() else []
        )

    def _named(self, side: Side, who: str) -> Part:
        """What is listed under those words, or else what they name. A name alone can also mean some with a post."""
        listed = self.listed(side)
        if exact := [part for part in listed if f"{part.name} {part.post}".strip() == who.strip()]:
            return exact[0]
        if not (named := parts(who, self.rules)):
            raise GmkitError("Nobody is named.")
        namesakes = [part for part in listed if part.name == named[0].name and named[0].post in (part.post, Post())]
        return (namesakes or named)[0]

    @button
    def count(self, side: Side, who: str, count: Annotated[int, whole_number(0, MOST_A_SIDE, needed=True)]) -> None:
        """Set how many there are of someone. 0 takes them out."""
        named = self._named(side, who)
        listed = self.listed(side)
        place = next((i for i, part in enumerate(listed) if _alike(part, named)), len(listed))
        listed = [part for part in listed if not _alike(part, named)]
        if count:
            listed.insert(place, replace(named, count=str(count)))
        setattr(self, side, in_words(listed))

    @link
    def add(self, side: Side, who: str, more: int = 1) -> None:
        """More or fewer of a kind, or someone who is not there yet."""
        named = self._named(side, who)
        there = [part for part in self.listed(side) if _alike(part, named) and part.kind]
        total = len(self.gathered(in_words(there), "counted")) + more
        self.count(side, who, min(max(total, 0), MOST_A_SIDE))
