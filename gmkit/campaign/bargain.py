"""A barter between two of a campaign's people."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gmkit import hominid
from gmkit.campaign.people import Someone
from gmkit.dice import Seed
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Deal, Item, Outcome, gear
from gmkit.names import the

if TYPE_CHECKING:
    from gmkit.campaign import Campaign


class Bargain:
    """An `owner` is the buyer or the seller, and an `item` is one that they carry, or its name.

    A campaign saves one deal. Haggling between two other people starts a new one in its place.
    """

    def __init__(self, campaign: Campaign, buyer: Someone, seller: Someone) -> None:
        self.campaign = campaign
        self.people = campaign.people
        self._fresh = Deal(buyer=self.people.hominid(buyer).id, seller=self.people.hominid(seller).id)
        if self._fresh.buyer == self._fresh.seller:
            raise GmkitError("A barter takes two people.")

    def __repr__(self) -> str:
        return f"<Deal: {self.buyer.name} buys from {self.seller.name}>"

    @property
    def buyer(self) -> Creature:
        return self.people.hominid(self._fresh.buyer)

    @property
    def seller(self) -> Creature:
        return self.people.hominid(self._fresh.seller)

    @property
    def state(self) -> Deal:
        """The saved deal if it is between these two, and otherwise one with nothing haggled over."""
        saved = self.campaign.store.get(Deal, self._fresh.id)
        if saved and saved.buyer == self._fresh.buyer and saved.seller == self._fresh.seller:
            return saved
        return self._fresh

    def _lot(self, owner: Someone, item: Item | str) -> tuple[Creature, Item]:
        person = self.people.hominid(owner)
        if person.id not in (self._fresh.buyer, self._fresh.seller):
            raise GmkitError(f"{person.name} has no part in this deal.")
        [carried] = gear.carried(person, [item])
        return person, carried

    def price(self, owner: Someone, item: Item | str) -> int:
        """What an item counts for in this deal."""
        return self.state.price(*self._lot(owner, item))

    def haggled(self, owner: Someone, item: Item | str) -> bool:
        """Whether an item has had its one try."""
        return self.state.haggled(*self._lot(owner, item))

    def haggle(self, owner: Someone, item: Item | str, roll: int | None = None, *, seed: Seed = None) -> Outcome:
        """The buyer rolls Trading over one item. `roll` is a typed d100. A failure is a saved action too."""
        owner, item = self._lot(owner, item)
        with self.campaign.action(f"Haggle over {the(item.name)}"):
            deal, outcome = self.state.haggle(self.buyer, owner, item, roll=roll, seed=seed, rules=self.campaign.rules)
            self.campaign.store.put(deal, *outcome.people)
            self.campaign.journal.played(hominid.haggle, outcome, [self.buyer, self.seller])
        return outcome

    def swap(self, gives: Sequence[Item | str], takes: Sequence[Item | str], *, owed: int = 0) -> Outcome:
        """The buyer `gives` some items and `takes` some of the seller's, which ends the deal.

        `owed` is the worth of goods that the buyer still owes, or if it is negative that the seller does.
        """
        with self.campaign.action(f"Barter between {self.buyer.name} and {self.seller.name}"):
            outcome = self.people.play(hominid.barter, self.buyer, self.seller, gives=gives, takes=takes)
            if owed:
                debtor, creditor = (self.buyer, self.seller) if owed > 0 else (self.seller, self.buyer)
                self.campaign.debts.add(debtor, creditor, f"goods worth {abs(owed)}")
            self.end()
        return outcome

    def end(self) -> None:
        """Walk away, so that the haggled prices are forgotten."""
        with self.campaign.action("End the deal"):
            if (deal := self.state).prices:
                self.campaign.store.delete(deal)
