"""The buttons for poison, which the tracker and the Magic tool share. Their forms are in `poisoning.html`."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from gmkit import hominid
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Outcome, doses
from gmkit.person import Person
from gmkit.ui.buttons import button
from gmkit.ui.fields import D100, Typed
from gmkit.ui.tool import Tool


def doses_of(people: Iterable[Person]) -> dict[str, str]:
    """The words for each kind of dose that the living carry, under its carrier's id and its potency."""
    found = {}
    for person in people:
        if isinstance(person, Creature) and person.alive:
            for potency, number in Counter(doses.potencies(person)).items():
                more = f" (×{number})" if number > 1 else ""
                found[f"{person.id} {potency}"] = f"{person.name}’s, potency {potency}{more}"
    return found


def weapons_to_coat(owner: Creature | None) -> list[str]:
    return list(dict.fromkeys(item.name for item in doses.coatable(owner))) if owner and owner.alive else []


def _carrier_and_potency(dose: str) -> tuple[str, int]:
    carrier, _, potency = dose.rpartition(" ")
    if not (carrier and potency.isdecimal()):
        raise GmkitError("Choose a dose.")
    return carrier, int(potency)


class Poisoning(Tool):
    """A `dose` is its carrier and then its potency, as in "Ash 12"."""

    def play_rule(self, rule: Callable[..., Outcome], *who: str, **options: Any) -> Outcome:
        return self.campaign.people.play(rule, *who, **options)

    @button
    def coat(self, who: str, weapon: str, dose: str) -> Outcome:
        carrier, potency = _carrier_and_potency(dose)
        return self.play_rule(hominid.coat, who, carrier, weapon=weapon, potency=potency)

    @button
    def poison(
        self,
        who: str,
        potency: Typed = None,
        d100: D100 = None,
        damage: Typed = None,
        healer: str = "",
        medicines_roll: D100 = None,
        dose: str = "",
    ) -> Outcome:
        """A typed `potency` is a bite or the like, and spends no dose."""
        rolls = {"roll": d100, "damage_roll": damage, "medicines_roll": medicines_roll}
        healers = [healer] if healer else []
        if potency is not None:
            return self.play_rule(hominid.poison, who, *healers, potency=potency, **rolls)
        if not dose:
            raise GmkitError("Type the poison’s potency.")
        carrier, potency = _carrier_and_potency(dose)
        return self.play_rule(hominid.give_dose, who, carrier, *healers, potency=potency, **rolls)
