"""The odds of a fight, found by playing it many times."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any

lazy import pandas as pd

from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.frozen import FrozenDict
from gmkit.hominid.gathering import Who
from gmkit.hominid.lineup import Fighter
from gmkit.hominid.opening import opening
from gmkit.hominid.tactics import Tactics
from gmkit.names import find
from gmkit.render import Card
from gmkit.rules import BUILT_IN, Rules
lazy from gmkit.hominid.simulator import Plan, Rolls, simulate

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
    attacks: int  # that were rolled. A blow that could change nothing is not.
    win: float
    draw: float
    any_death: float
    wipe_out: float
    rounds: float
    hp_left: float
    margins: dict[str, float]  # of the two means
    fates: tuple[Fate, ...]
    tactics: Tactics
    fallen: int = 0  # of the party, before these odds begin. Every figure is about those who still stand.
    apart: bool = False  # some begin at a distance
    card = "odds"

    @property
    def manner(self) -> str:
        """How the fights were fought, in words."""
        return self.tactics.in_words(apart=self.apart)

    @property
    def death(self) -> str:
        """What `any_death` is the chance of, in words."""
        return "a further death" if self.fallen else "any death"

    @property
    def lose(self) -> float:
        return max(1 - self.win - self.draw, 0)

    def interval(self, figure: str | float) -> tuple[float, float]:
        """The 95% interval of a figure, by its name, or of any chance. A chance gets Wilson's."""
        if isinstance(figure, str):
            figure = find(figure, ["win", "lose", "draw", "any_death", "wipe_out", *self.margins], "figure")
        if isinstance(figure, str) and figure in self.margins:
            return getattr(self, figure) - self.margins[figure], getattr(self, figure) + self.margins[figure]
        chance = getattr(self, figure) if isinstance(figure, str) else figure
        n = self.fights
        middle = chance + Z**2 / (2 * n)
        margin = Z * sqrt(chance * (1 - chance) / n + Z**2 / (4 * n**2))
        return max((middle - margin) / (1 + Z**2 / n), 0), min((middle + margin) / (1 + Z**2 / n), 1)

    @property
    def verdict(self) -> str:
        if self.draw > 0.5:
            return "A draw: neither side can finish the other"
        if self.win < 0.1:
            return "Hopeless"
        if self.win < 0.35:
            return "They will probably lose"
        if self.win < 0.65:
            return "A toss-up"
        win = "A near-certain win" if self.win >= 0.95 else "A likely win"
        if self.any_death < 0.05:
            return f"{win}, with little risk"
        if self.any_death < 0.5:
            return f"{win}, but someone {'else ' if self.fallen else ''}may die"
        return f"{win}, but expect {'another' if self.fallen else 'a'} death"

    def __repr__(self) -> str:
        return f"<{self.verdict}: win {self.win:.1%}, {self.death} {self.any_death:.1%}>"

    def to_frame(self) -> pd.DataFrame:
        """Each fighter's chance of death with its interval, and the HP that they can expect to keep."""
        return pd.DataFrame(
            [(f.label, ("party", "foes")[f.side], f.death, *self.interval(f.death), f.hp_left) for f in self.fates],
            columns=["name", "side", "death", "death_low", "death_high", "hp_left"],
        )


def play_out(
    fighters: Sequence[Fighter],
    tactics: Tactics,
    fights: int,
    seed: Seed,
    rules: Rules,
    watch: Watch | None = None,
    began: Sequence[int] | None = None,
) -> Odds:
    """The odds for fighters as they stand. `began` is the size of each side before its losses."""
    fights = whole("The number of fights", fights, 1, MOST_FIGHTS)
    sizes = [sum(each.side == side for each in fighters) for side in (0, 1)]
    if not all(1 <= size <= MOST_A_SIDE for size in sizes):
        raise GmkitError(f"Each side needs 1 to {MOST_A_SIDE} living fighters, not {sizes[0]} and {sizes[1]}.")
    plan = Plan(fighters, tactics, rules, began or sizes)
    tally = simulate(plan, fights, Rolls(rng(seed).getrandbits(128)), watch or (lambda done: None))
    deaths = tally.deaths / fights
    hp = tally.hp / fights
    for tie in (tie for tie, alike in plan.ties if alike):  # they kept one order, where lots would have evened them out
        deaths[tie] = deaths[tie].mean()
        hp[tie] = hp[tie].mean()
    lengths = list(enumerate(tally.rounds.tolist()))
    rounds = sum(length * times for length, times in lengths) / fights
    rounds_squared = sum(length**2 * times for length, times in lengths) / fights
    hp_left = float(hp[: sizes[0]].sum())
    spreads = {"rounds": rounds_squared - rounds**2, "hp_left": tally.party_hp_squared / fights - hp_left**2}
    fates = [Fate(each.label, each.side, float(deaths[row]), float(hp[row])) for row, each in enumerate(plan.fighters)]
    as_given = sorted(range(len(fates)), key=lambda row: (fates[row].side, plan.given[row]))
    return Odds(
        fights=fights,
        attacks=int(tally.attacks),
        win=int(tally.wins) / fights,
        draw=int(tally.draws) / fights,
        any_death=int(tally.any_death) / fights,
        wipe_out=int(tally.wipe_outs) / fights,
        rounds=rounds,
        hp_left=hp_left,
        margins=FrozenDict({name: Z * sqrt(max(variance, 0) / fights) for name, variance in spreads.items()}),
        fates=tuple(fates[row] for row in as_given),
        tactics=tactics,
        apart=plan.span > 0,
    )


def odds(
    party: Who,
    foes: Who,
    fights: int = 100_000,
    *,
    defence: str = "best",
    targets: str = "random",
    throws: str = "spare",
    morale: str = "last",
    distance: int | None = 0,
    surprised: str | None = None,
    holds: str | None = None,
    pit: str | None = None,
    war_paint: str | None = None,
    ceremony: tuple[str, int] | None = None,
    seed: Seed = None,
    watch: Watch | None = None,
    rules: Rules = BUILT_IN,
) -> Odds:
    """The odds of a fight between two sides. Paint and ceremonies that the people already have count.

    Args:
        party, foes: Each side, as `muster` takes it: words such as "2 slavers at 25 m, 1 ape", or creatures.
        fights: How many times it is played.
        defence: "best", "evade", "parry" or "none".
        targets: "random" or "weakest".
        throws: "spare" for anything but the weapon in hand, "all", or "none".
        morale: Who breaks on losing half: nobody with "last", either side with "half", or only the "foes".
        distance: The foes' place in metres, and the party is at 0. A place that is given in words wins.
        surprised: The "party" or the "foes" neither act nor defend in round 1.
        holds: The "party", the "foes" or "both" do not move.
        pit: The first of the "party" or of the "foes" falls into a pit before round 1.
        war_paint: Paints the "party", the "foes" or "both".
        ceremony: A skill and a bonus for the party.
        watch: Called often with the share that is done. It stops the run by raising.
        rules: With a campaign's, the words can also name its people and "the party".
    """
    random = rng(seed)
    options: dict[str, Any] = {"defence": defence, "targets": targets, "throws": throws, "morale": morale}
    options |= {"distance": distance, "surprised": surprised, "holds": holds, "pit": pit}
    fighters, tactics = opening(party, foes, random, rules, war_paint=war_paint, ceremony=ceremony, **options)
    return play_out(fighters, tactics, fights, random, rules, watch)
