"""Barter: haggling over an item, finding a fair offer, and swapping goods."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from gmkit.dice import Seed
from gmkit.errors import GmkitError
from gmkit.hominid import gear
from gmkit.hominid.creature import Creature, Item, same
from gmkit.hominid.skills import Outcome, use
from gmkit.names import joined, the
from gmkit.person import Person
from gmkit.record import Record
from gmkit.rules import BUILT_IN, Rules


def haggle(
    trader: Creature, *, item: Item, buying: bool, roll: int | None = None, seed: Seed = None, rules: Rules = BUILT_IN
) -> Outcome:
    """Trading appraises an item and moves its value 1 the trader's way, or 2 on a critical. `amount` is the result."""
    trader, result = use(trader, "Trading", roll, seed, rules)
    shift = result.success + result.critical
    value = max(item.worth - shift, min(item.worth, 1)) if buying else item.worth + shift
    name = the(item.name)
    said = f"values {name} at {item.worth}, and settles at {value}" if shift else f"cannot judge {name}"
    return Outcome.of(f"{trader.name} {said}", result, trader, amount=value)


class Price(Record):
    """What an item stands at after haggling."""

    owner: str
    item: Item
    value: int


class Deal(Record):
    """The haggling between two people, who are given by id. Items that are alike in every way share a price."""

    id: str = "deal"
    buyer: str
    seller: str
    prices: tuple[Price, ...] = ()

    def _agreed(self, owner: Person | str, item: Item) -> Price | None:
        id = owner if isinstance(owner, str) else owner.id
        return next((each for each in self.prices if each.owner == id and each.item == item), None)

    def haggled(self, owner: Person | str, item: Item) -> bool:
        """Whether an `item` of its `owner`'s has had its one try, successful or not."""
        return self._agreed(owner, item) is not None

    def price(self, owner: Person | str, item: Item) -> int:
        """What an `item` of its `owner`'s counts for in this deal."""
        agreed = self._agreed(owner, item)
        return agreed.value if agreed else item.worth

    def worth(self, owner: Person | str, items: Sequence[Item], adjustment: int = 0) -> int:
        """What a pile of its `owner`'s counts for, with the GM's `adjustment` for need, plenty or wear."""
        return sum(self.price(owner, item) for item in items) + adjustment

    def haggle(
        self,
        buyer: Creature,
        owner: Person,
        item: Item,
        *,
        roll: int | None = None,
        seed: Seed = None,
        rules: Rules = BUILT_IN,
    ) -> tuple[Self, Outcome]:
        """The `buyer` talks the seller's `item` down, or their own up, once for each. `roll` is a typed d100."""
        if self.haggled(owner, item):
            raise GmkitError(f"{the(item.name, 'The')} has been haggled over already in this deal.")
        outcome = haggle(buyer, item=item, buying=owner.id == self.seller, roll=roll, seed=seed, rules=rules)
        price = Price(owner=owner.id, item=item, value=outcome.amount)
        return self.but(prices=(*self.prices, price)), outcome


def fair_offer(values: Sequence[int], price: int) -> list[int]:
    """The places of the values that reach the price with least over, and then with fewest items."""
    best: dict[int, list[int]] = {0: []}
    for place, value in enumerate(values):
        for total, places in list(best.items()):
            rival = best.get(total + value)
            if total < price and (rival is None or len(places) + 1 < len(rival)):
                best[total + value] = [*places, place]
    if max(best) < price:
        raise GmkitError(f"All that the buyer carries is worth {sum(values)}, short of {price}.")
    return best[min(total for total in best if total >= price)]


def barter(
    buyer: Creature,
    seller: Creature,
    *,
    gives: Sequence[Item | str],
    takes: Sequence[Item | str],
    rules: Rules = BUILT_IN,
) -> Outcome:
    """The buyer `gives` some items and `takes` some of the seller's. Whether that is fair is for the GM to say."""
    if same(buyer, seller):
        raise GmkitError("A barter takes two people.")
    given = gear.carried(buyer, gives)
    taken = gear.carried(seller, takes)
    if not given and not taken:
        raise GmkitError("Both piles are empty. Pick the goods first.")
    people = (
        gear.give(gear.drop(buyer, *given), *taken, rules=rules),
        gear.give(gear.drop(seller, *taken), *given, rules=rules),
    )
    text = f"{buyer.name} gives {seller.name} {_in_words(given)} for {_in_words(taken)}."
    return Outcome(text, True, people, public_text=text)


def _in_words(pile: Sequence[Item]) -> str:
    numbers = Counter(each.label for each in pile)
    kinds = {each.label: each for each in pile}
    return joined(gear.in_words(item, numbers[label]) for label, item in kinds.items()) or "nothing"
