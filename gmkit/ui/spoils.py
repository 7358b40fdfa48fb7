"""The spoils of a fight that is over, drawn inside the tracker."""

from typing import Any, NamedTuple

from markupsafe import Markup

from gmkit.campaign import Encounter
from gmkit.campaign.encounter.spoils import TAKEN
from gmkit.campaign.people import listed
from gmkit.errors import GmkitError
from gmkit.hominid.spoils import Pile, Source, Spoil
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.fields import Typed
from gmkit.ui.tracking import FightTool


class Heap(NamedTuple):
    """All that comes from one source."""

    title: str
    piles: dict[str, Pile]  # by the key of what is on top
    carcasses: list[str]  # the labels of those with meat
    meals: int


def key_of(spoil: Spoil) -> str:
    """It stops matching once the thing is taken, so a stale tap cannot take the next one."""
    return f"{spoil.owner} {spoil.nth} {spoil.is_part} {spoil.item.model_dump_json(exclude_defaults=True)}"


def _heaps(fight: Encounter) -> list[Heap]:
    piles, meat = fight.spoils, fight.meat
    heaps = []
    for source in Source:
        own = {key_of(pile.top): pile for pile in piles if pile.source is source}
        carcasses = fight.carcasses(source) if meat else []
        if own or carcasses:
            heaps.append(Heap(source.value, own, carcasses, sum(meat[label] for label in carcasses)))
    return heaps


class SpoilsTool(FightTool):
    title = "Spoils"
    taker = Choice(str, "")  # their id

    def view(self) -> dict[str, Any]:
        fight = self.fight
        takers = fight.takers
        chosen = [each for each in takers if each.id == self.taker] or takers
        return {
            "heaps": _heaps(fight),
            "takers": takers,
            "taker": chosen[0] if chosen else None,
            "rehearsal": fight.state.rehearsal,
            "food": self.campaign.world.food,
        }

    def foretaste(self) -> Markup:
        """A few words on what ending the fight will offer, if anything."""
        fight = self.fight
        if not (things := fight.untaken) or not fight.takers:
            return Markup()
        return Markup("<br><small>End it for the spoils: {}.</small>").format(listed(things))

    @link
    def pick_taker(self, who: str) -> None:
        self.taker = who

    @link
    def take(self, spoil: str, who: str, number: int = 1) -> str:
        for pile in self.fight.spoils:
            if key_of(pile.top) == spoil and number <= len(pile):
                return self.fight.take(pile, who, number=number)
        raise GmkitError(TAKEN)

    @link
    def take_meals(self, carcasses: list[str]) -> str:
        return self.fight.take_meals(*carcasses)

    @button
    def take_new(self, who: str, name: str, value: Typed = None) -> str:
        return self.campaign.people.give_new(who, name, value)
