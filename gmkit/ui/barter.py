"""The Barter panel."""

from typing import Any

from gmkit import hominid
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Outcome
from gmkit.ui.panel import D100, Modifier, button, chosen
from gmkit.ui.person import PeoplePanel, lots


class BarterPanel(PeoplePanel):
    title = "Barter"
    buyer: str = ""
    seller: str = ""
    piled: list[str] = []
    haggled: dict[str, int] = {}  # the value at which an item now stands
    adjustments: dict[str, Modifier] = {}  # the GM's, for the "buyer" and the "seller"

    def _traders(self) -> dict[str, Creature]:
        people, party = self.pickable(), self.campaign.world.party
        buyer = chosen(self.buyer, people)
        others = sorted((each for each in people.values() if each is not buyer), key=lambda each: each.id in party)
        seller = chosen(self.seller, {each.id: each for each in others})
        return {"buyer": buyer, "seller": seller} if buyer and seller else {}

    def _values(self, person: Creature) -> dict[str, int]:
        return {lot: self.haggled.get(lot, item.worth) for lot, item in lots(person).items()}

    def _total(self, role: str, person: Creature) -> int:
        return sum(value for lot, value in self._values(person).items() if lot in self.piled) + self.adjustments.get(
            role, 0
        )

    def view(self) -> dict[str, Any]:
        traders = self._traders().items()
        return {
            "piles": {role: (each, lots(each), self._values(each), self._total(role, each)) for role, each in traders}
        }

    def _both(self) -> tuple[Creature, Creature]:
        if not (traders := self._traders()):
            raise GmkitError("A barter takes two people.")
        return traders["buyer"], traders["seller"]

    @button
    def pile(self, lot: str) -> None:
        self.piled = [each for each in self.piled if each != lot] + [lot] * (lot not in self.piled)

    @button
    def haggle(self, lot: str, d100: D100 = None) -> Outcome:
        buyer, seller = self._both()
        if (item := (lots(buyer) | lots(seller)).get(lot)) is None or lot in self.haggled:
            raise GmkitError("That item has been haggled over already, or is gone.")
        outcome = self.apply(hominid.haggle, buyer.id, item=item, buying=lot in lots(seller), roll=d100)
        self.haggled = self.haggled | {lot: outcome.amount}
        return outcome

    @button
    def forget(self, lot: str) -> None:
        self.haggled = {each: value for each, value in self.haggled.items() if each != lot}

    @button
    def suggest(self) -> None:
        buyer, seller = self._both()
        if not any(lot in self.piled for lot in lots(seller)):
            raise GmkitError(f"First pick what {buyer.name} wants from {seller.name}.")
        values, price = self._values(buyer), self._total("seller", seller) - self.adjustments.get("buyer", 0)
        offer = [list(values)[place] for place in hominid.fair_offer(list(values.values()), price)]
        self.piled = [lot for lot in self.piled if lot not in values] + offer

    @button
    def swap(self) -> Outcome:
        buyer, seller = self._both()
        gives, takes = ([item for lot, item in lots(each).items() if lot in self.piled] for each in (buyer, seller))
        outcome = self.apply(hominid.barter, buyer.id, seller.id, gives=gives, takes=takes)
        self.piled, self.haggled, self.adjustments = [], {}, {}
        return outcome
