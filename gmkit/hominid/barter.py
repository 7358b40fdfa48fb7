"""Barter: haggling over an item, finding a fair offer, and swapping goods."""

from collections.abc import Sequence

from gmkit.dice import Seed
from gmkit.errors import GmkitError
from gmkit.hominid import gear
from gmkit.hominid.creature import Creature, Item, same
from gmkit.hominid.skills import Outcome, use
from gmkit.rules import BUILT_IN, Rules


def haggle(
    trader: Creature, *, item: Item, buying: bool, roll: int | None = None, seed: Seed = None, rules: Rules = BUILT_IN
) -> Outcome:
    """Trading appraises an item and moves its value 1 the trader's way, or 2 on a critical. `amount` is the result."""
    trader, result = use(trader, "Trading", roll, seed, rules)
    shift = result.success + result.critical
    value = max(item.worth - shift, min(item.worth, 1)) if buying else item.worth + shift
    name = item.name.lower()
    said = (
        f"sees that the {name} is worth {item.worth}, and settles at {value}" if shift else f"cannot judge the {name}"
    )
    return Outcome(f"{trader.name} {said} ({result}).", result.success, (trader,), value)


def fair_offer(values: Sequence[int], price: int) -> list[int]:
    """The places of the values that reach the price with least over, and then with fewest items."""
    best: dict[int, list[int]] = {0: []}
    for place, value in enumerate(values):
        for total, places in list(best.items()):
            if total < price and len(places) + 1 < len(best.get(total + value, range(len(values) + 1))):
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
    """Swap two piles. Whether the deal is fair is for the GM to say."""
    if same(buyer, seller):
        raise GmkitError("A barter takes two people.")
    given, taken = gear.carried(buyer, gives), gear.carried(seller, takes)
    if not given and not taken:
        raise GmkitError("Both piles are empty. Pick the goods first.")
    piles = [", ".join(each.name.lower() for each in pile) or "nothing" for pile in (given, taken)]
    people = (
        gear.give(gear.drop(buyer, *given), *taken, rules=rules),
        gear.give(gear.drop(seller, *taken), *given, rules=rules),
    )
    return Outcome(f"{buyer.name} gives {seller.name} {piles[0]} for {piles[1]}.", True, people)
