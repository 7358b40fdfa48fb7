"""How many of one foe a party can take on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

lazy import pandas as pd

from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError
from gmkit.hominid.forecast import MOST_A_SIDE, Odds, Watch, odds
from gmkit.hominid.gathering import Post, Who, posted
from gmkit.person import Person
from gmkit.render import Card
from gmkit.rules import BUILT_IN, Rules

MOST_RUNGS = 30


@dataclass(frozen=True, repr=False)
class Ladder(Card):
    """The odds against one foe, two foes, and so on."""

    foe: str
    rungs: tuple[Odds, ...]
    card = "ladder"

    def most(self, risk: float) -> int:
        """The largest number of foes at which the chance of any death is within the risk."""
        return next((i for i, rung in enumerate(self.rungs) if rung.any_death > risk), len(self.rungs))

    def ends_early(self, risk: float) -> bool:
        """Whether `most(risk)` is only where the chart ends, so that the party might take on more."""
        return self.most(risk) == len(self.rungs)

    def __repr__(self) -> str:
        return f"<Odds against 1 to {len(self.rungs)} of {self.foe}>"

    def to_frame(self) -> pd.DataFrame:
        rows = [(n, rung.win, rung.any_death) for n, rung in enumerate(self.rungs, start=1)]
        return pd.DataFrame(rows, columns=["foes", "win", "any_death"])


def how_many(
    party: Who,
    foe: str | Person | tuple[Person, Post],
    fights: int = 10_000,
    *,
    beside: Who = (),
    seed: Seed = None,
    watch: Watch | None = None,
    rules: Rules = BUILT_IN,
    odds_of: Callable[..., Odds] = odds,
    **tactics: Any,
) -> Ladder:
    """The odds against more and more of one foe, until the party's case is hopeless.

    Args:
        party: The first side, as `odds` takes it.
        foe: The one whose number grows, such as "slaver". A saved person is copied. All share a post, but not a pit.
        fights: How many times each number is played.
        beside: Other foes, who are there every time.
        odds_of: What works out each number's odds. It is called as `odds` is.
        tactics: Any other options of `odds`.
    """
    random = rng(seed)
    ours = posted(party, random, rules=rules)
    (one, post), *others = posted(foe, random, rules=rules)
    if others:
        raise GmkitError("Name one foe, such as “slaver”, and gmkit tries more and more of them.")
    fixed = posted(beside, random, rules=rules) if beside else []

    def another(*, first: bool) -> tuple[Person, Post]:
        is_made_afresh = isinstance(foe, str) and not one.id
        person = posted(foe, random, rules=rules)[0][0] if is_made_afresh else one.but(id="")
        return person, replace(post, in_pit=post.in_pit and first)

    room = max(MOST_A_SIDE - len(fixed), 1)
    rungs: list[Odds] = []
    for number in range(1, min(MOST_RUNGS, room) + 1):
        foes = [*fixed, *(another(first=copy == 0) for copy in range(number))]
        rungs.append(odds_of(ours, foes, fights, seed=random, watch=watch, rules=rules, **tactics))
        if number >= 3 and rungs[-1].win <= 0.02:
            break
    return Ladder(one.name, tuple(rungs))
