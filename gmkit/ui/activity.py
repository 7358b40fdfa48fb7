"""What the tools that open from a person share."""

from collections.abc import Sequence

from gmkit.hominid import Creature
from gmkit.person import Person
from gmkit.ui.choices import Choice
from gmkit.ui.tool import Tool

MOST_SUGGESTED = 6


class Activity(Tool):
    """Something that living hominids do, each in a part that a choice names."""

    opens_from_a_person = True
    fresh_starts = Choice(int, 0)  # with each, the browser forgets what was typed and not used

    @property
    def draft_key(self) -> str:
        return f"{self.slug()} {self.fresh_starts}"

    def begin_with(self, person: Person) -> None:
        """Give the person the part that suits them."""
        raise NotImplementedError

    def suits(self, choice: str, person: Creature) -> bool:
        return True

    def _fit(self, choice: str, people: Sequence[Person | None]) -> list[Creature]:
        hominids = [each for each in people if isinstance(each, Creature) and each.alive and not each.beast]
        return [each for each in hominids if self.suits(choice, each)]

    def candidates(self, choice: str) -> Sequence[Person]:
        typed = self.typing.get(choice, "")
        found = self.campaign.people.matching(typed, most=50)
        if len(found) < MOST_SUGGESTED and not typed:
            tribes = self.campaign.tribes
            found += [member for saved in tribes.saved[:1] for member in tribes[saved.id].members]
        return list({each.id: each for each in found}.values())

    def suggestions(self, choice: str) -> list[Creature]:
        return self._fit(choice, self.candidates(choice))[:MOST_SUGGESTED]

    def playing(self, choice: str) -> Creature | None:
        """The one who is chosen for a part. A name that is typed comes first, and failing both, anyone fit."""
        who, typed = getattr(self, choice), self.typing.get(choice, "").strip()
        chosen = next(iter(self._fit(choice, [self.someone(who)] if who else [])), None)
        if chosen and not typed:
            return chosen
        first = next(iter(self.suggestions(choice)), None)
        if first and (typed or not who):
            setattr(self, choice, first.id)
        return first

    def wounded(self) -> dict[str, str]:
        """Their names by id, the party's first."""
        people, party = self.campaign.people, self.campaign.world.party
        found = [each for each in people.mending(settled=True) if each.hp < each.max_hp]
        return {each.id: each.name for each in sorted(found, key=lambda each: each.id not in party)}
