"""The odds of a fight, found by playing it many times."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import TYPE_CHECKING, Any

from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.hominid.bestiary import Who, muster
from gmkit.hominid.creature import Creature
from gmkit.hominid.tactics import Tactics
from gmkit.names import find
from gmkit.render import Card
from gmkit.rules import BUILT_IN, Rules

if TYPE_CHECKING:
    import pandas as pd

    from gmkit.hominid.simulator import Fighter

MOST_FIGHTS = 100_000_000
MOST_A_SIDE = 100
Z = 1.96  # for 95% intervals
Watch = Callable[[float], None]
"""Called often with the share that is done. It stops the run by raising."""


@dataclass(frozen=True)
class Fate:
    """What one fighter can expect."""

    label: str
    side: int
    death: float
    hp_left: float


@dataclass(frozen=True, repr=False)
class Odds(Card):
    """Chances from 0 to 1, for the first side. `rounds` and `hp_left` are means."""

    fights: int
    attacks: int
    win: float
    draw: float
    any_death: float
    wipe_out: float
    rounds: float
    hp_left: float
    margins: dict[str, float]  # of the two means
    fates: tuple[Fate, ...]
    tactics: Tactics
    card = "odds"

    @property
    def lose(self) -> float:
        return max(1 - self.win - self.draw, 0)

    def interval(self, figure: str | float) -> tuple[float, float]:
        """The 95% interval of a figure, by its name, or of any chance. A chance gets Wilson's."""
        if isinstance(figure, str):
            figure = find(figure, ["win", "lose", "draw", "any_death", "wipe_out", *self.margins], "figure")
        if isinstance(figure, str) and figure in self.margins:
            return getattr(self, figure) - self.margins[figure], getattr(self, figure) + self.margins[figure]
        chance, n = getattr(self, figure) if isinstance(figure, str) else figure, self.fights
        middle, margin = chance + Z**2 / (2 * n), Z * sqrt(chance * (1 - chance) / n + Z**2 / (4 * n**2))
        return max((middle - margin) / (1 + Z**2 / n), 0), min((middle + margin) / (1 + Z**2 / n), 1)

    @property
    def verdict(self) -> str:
        if self.draw > 0.5:
            return "A draw: neither side can finish the other"
        if self.win < 0.65:
            return "Hopeless" if self.win < 0.1 else "They will probably lose" if self.win < 0.35 else "A toss-up"
        win = "A near-certain win" if self.win >= 0.95 else "A likely win"
        cost = (
            "with little risk"
            if self.any_death < 0.05
            else "but someone may die"
            if self.any_death < 0.5
            else "but expect a death"
        )
        return f"{win}, {cost}"

    def __repr__(self) -> str:
        return f"<{self.verdict}: win {self.win:.1%}, any death {self.any_death:.1%}>"

    def to_frame(self) -> "pd.DataFrame":
        """Each fighter's chance of death with its interval, and the HP that they can expect to keep."""
        import pandas as pd

        return pd.DataFrame(
            [(f.label, ("party", "foes")[f.side], f.death, *self.interval(f.death), f.hp_left) for f in self.fates],
            columns=["name", "side", "death", "death_low", "death_high", "hp_left"],
        )


def play_out(
    fighters: Sequence["Fighter"],
    tactics: Tactics,
    fights: int,
    seed: Seed,
    rules: Rules,
    watch: Watch | None = None,
    began: Sequence[int] | None = None,
) -> Odds:
    """The odds for fighters as they stand. `began` is the size of each side before its losses."""
    from gmkit.hominid.simulator import Plan, Rolls, simulate

    fights = whole("The number of fights", fights, 1, MOST_FIGHTS)
    sizes = [sum(each.side == side for each in fighters) for side in (0, 1)]
    if not all(1 <= size <= MOST_A_SIDE for size in sizes):
        raise GmkitError(f"Each side needs 1 to {MOST_A_SIDE} living fighters, not {sizes[0]} and {sizes[1]}.")
    plan = Plan(fighters, tactics, rules.house, began or sizes)
    tally = simulate(plan, fights, Rolls(rng(seed).getrandbits(128)), watch or (lambda done: None))
    deaths, hp = tally.deaths / fights, tally.hp / fights
    for tie in (tie for tie, alike in plan.ties if alike):  # they kept one order, where lots would have evened them out
        deaths[tie], hp[tie] = deaths[tie].mean(), hp[tie].mean()
    rounds, rounds_squared = (
        sum(n**power * times for n, times in enumerate(tally.rounds.tolist())) / fights for power in (1, 2)
    )
    hp_left = float(hp[: sizes[0]].sum())
    spreads = {"rounds": rounds_squared - rounds**2, "hp_left": tally.party_hp_squared / fights - hp_left**2}
    return Odds(
        fights=fights,
        attacks=int(tally.attacks),
        win=int(tally.wins) / fights,
        draw=int(tally.draws) / fights,
        any_death=int(tally.any_death) / fights,
        wipe_out=int(tally.wipe_outs) / fights,
        rounds=rounds,
        hp_left=hp_left,
        margins={name: Z * sqrt(max(variance, 0) / fights) for name, variance in spreads.items()},
        fates=tuple(Fate(f.label, f.side, float(deaths[i]), float(hp[i])) for i, f in enumerate(plan.fighters)),
        tactics=tactics,
    )


def odds(
    party: Who,
    foes: Who,
    fights: int = 100_000,
    *,
    defence: str = "best",
    targets: str = "random",
    morale: str = "last",
    war_paint: str | None = None,
    ceremony: tuple[str, int] | None = None,
    seed: Seed = None,
    watch: Watch | None = None,
    rules: Rules = BUILT_IN,
) -> Odds:
    """The odds of a fight between two sides, each given as words such as "2 slavers, 1 ape" or as creatures.

    Paint and ceremonies that the people already have count. `war_paint` adds it to "party", "foes" or "both", and
    `ceremony` gives the party a skill and a bonus.
    """
    from gmkit.hominid.simulator import Fighter

    random, tactics = (
        rng(seed),
        Tactics.of(defence=str(defence).lower(), targets=str(targets).lower(), morale=str(morale).lower()),
    )
    sides = [[each for each in muster(side, random, rules=rules) if each.alive] for side in (party, foes)]
    if ceremony:
        skill = find(ceremony[0], [skill for each in sides[0] for skill in each.skills], "skill of the party’s")
        sides[0] = [each.but(inspired=(skill, whole("A ceremony's bonus", ceremony[1], 0, 999))) for each in sides[0]]
    wearers = find(war_paint, ("party", "foes", "both"), "side") if war_paint else ""
    painted = [
        wearers in (name, "both") or any(each.painted for each in side)
        for name, side in zip(("party", "foes"), sides, strict=True)
    ]
    fighters = [
        Fighter(each, each.name, side, each.characteristics.get("DEX", 0), frightened=painted[1 - side])
        for side in (0, 1)
        for each in sides[side]
    ]
    names = [each.label for each in fighters]
    numbered = [
        replace(f, label=f"{f.label} {names[: i + 1].count(f.label)}") if names.count(f.label) > 1 else f
        for i, f in enumerate(fighters)
    ]
    return play_out(numbered, tactics, fights, random, rules, watch)


@dataclass(frozen=True, repr=False)
class Ladder(Card):
    """The odds against one foe, two foes, and so on."""

    foe: str
    rungs: tuple[Odds, ...]
    card = "ladder"

    def most(self, risk: float) -> int:
        """The largest number of foes at which the chance of any death is within the risk."""
        return next((i for i, rung in enumerate(self.rungs) if rung.any_death > risk), len(self.rungs))

    def __repr__(self) -> str:
        return f"<Odds against 1 to {len(self.rungs)} of {self.foe}>"

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        rows = [(n, rung.win, rung.any_death) for n, rung in enumerate(self.rungs, start=1)]
        return pd.DataFrame(rows, columns=["foes", "win", "any_death"])


def how_many(
    party: Who,
    foe: str | Creature,
    fights: int = 10_000,
    *,
    seed: Seed = None,
    watch: Watch | None = None,
    rules: Rules = BUILT_IN,
    **tactics: Any,
) -> Ladder:
    """The odds against more and more of one foe, until the party's case is hopeless. It takes the options of `odds`."""
    random, rungs = rng(seed), list[Odds]()
    side, (one, *others) = muster(party, random, rules=rules), muster(foe, random, rules=rules)
    if others:
        raise GmkitError("Name one foe, such as “slaver”, and gmkit tries more and more of them.")
    while len(rungs) < 30 and (len(rungs) < 3 or rungs[-1].win > 0.02):
        rungs.append(
            odds(
                side,
                [foe if isinstance(foe, str) else one] * (len(rungs) + 1),
                fights,
                seed=random,
                watch=watch,
                rules=rules,
                **tactics,
            )
        )
    return Ladder(one.name, tuple(rungs))
