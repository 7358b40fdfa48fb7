"""The Barter tool."""

from typing import Any, NamedTuple

from traitlets import observe

from gmkit import hominid
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Deal, Item, Outcome
from gmkit.person import Person
from gmkit.ui.activity import Activity
from gmkit.ui.buttons import button
from gmkit.ui.choices import Choice, a_hominid
from gmkit.ui.fields import D100, Modifier
from gmkit.ui.hominid_sheet import lots


class Lot(NamedTuple):
    key: str
    item: Item
    price: int
    offered: bool
    haggled: bool


class Pile(NamedTuple):
    """One trader's goods."""

    owner: Creature
    lots: list[Lot]
    adjustment: int
    deal: Deal

    @property
    def offered(self) -> list[Item]:
        return [lot.item for lot in self.lots if lot.offered]

    @property
    def total(self) -> int:
        return self.deal.worth(self.owner, self.offered, self.adjustment)


class BarterTool(Activity):
    """Its value is the buyer and the seller, as a tuple."""

    title = "Barter"
    buyer = Choice(str, "", a_hominid)
    seller = Choice(str, "", a_hominid)
    piled = Choice[list[str]](list[str], [])
    adjustments = Choice[dict[str, int]](dict[str, Modifier], {})  # the GM's, for the "buyer" and the "seller"

    @observe("buyer", "seller")
    def _new_traders(self, change: object) -> None:
        self.piled, self.adjustments = [], {}

    def begin_with(self, person: Person) -> None:
        part, other = ("buyer", "seller") if person.id in self.campaign.world.party else ("seller", "buyer")
        self.choose({part: person.id} | ({other: ""} if getattr(self, other) == person.id else {}))

    def suits(self, choice: str, person: Creature) -> bool:
        other = self.seller if choice == "buyer" else self.buyer
        return other not in (person.id, person.name)

    def shown(self) -> tuple[Creature, Creature] | None:
        buyer, seller = self.playing("buyer"), self.playing("seller")
        return (buyer, seller) if buyer and seller and buyer.id != seller.id else None

    def _piles(self) -> dict[str, Pile]:
        if not (traders := self.shown()):
            raise GmkitError("A barter takes two people.")
        deal, piles = self.campaign.deal(*traders), {}
        for part, owner in zip(("buyer", "seller"), traders, strict=True):
            goods = [
                Lot(key, item, deal.price(owner, item), key in self.piled, deal.haggled(owner, item))
                for key, item in lots(owner).items()
            ]
            piles[part] = Pile(owner, goods, self.adjustments.get(part, 0), deal.state)
        return piles

    def view(self) -> dict[str, Any]:
        if not self.shown():
            return {"piles": None, "traders": {part: self.playing(part) for part in ("buyer", "seller")}}
        piles = self._piles()
        poorer, richer = sorted(piles.values(), key=lambda pile: pile.total)
        return {"piles": piles, "giver": richer.owner, "debtor": poorer.owner, "gap": richer.total - poorer.total}

    @button
    def pile(self, lot: str) -> None:
        self.piled = [each for each in self.piled if each != lot] if lot in self.piled else [*self.piled, lot]

    @button
    def haggle(self, lot: str, d100: D100 = None) -> Outcome:
        buyer, seller = self._piles().values()
        for pile in (buyer, seller):
            for each in pile.lots:
                if each.key == lot:
                    return self.campaign.deal(buyer.owner, seller.owner).haggle(pile.owner, each.item, roll=d100)
        raise GmkitError("Their goods have just changed, so nothing was done.")

    @button
    def suggest(self) -> None:
        buyer, seller = self._piles().values()
        if not seller.offered:
            raise GmkitError(f"First pick what {buyer.owner.name} wants from {seller.owner.name}.")
        places = hominid.fair_offer([lot.price for lot in buyer.lots], seller.total - buyer.adjustment)
        self.piled = [lot.key for lot in seller.lots if lot.offered] + [buyer.lots[place].key for place in places]

    @button
    def swap(self, on_credit: bool = False, drawn: int | None = None) -> Outcome:
        """`on_credit`, whoever gives less owes the difference. `drawn` is the buyer's debt as the button has it."""
        buyer, seller = self._piles().values()
        owed = seller.total - buyer.total if on_credit else 0
        if drawn not in (None, owed):
            raise GmkitError("The piles’ worth has just changed, so nothing was swapped. See who would owe what now.")
        outcome = self.campaign.deal(buyer.owner, seller.owner).swap(buyer.offered, seller.offered, owed=owed)
        self.reset("piled", "adjustments")
        self.fresh_starts += 1
        return outcome
