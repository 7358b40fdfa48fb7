"""What would help: each change that is open to a party, played out and ranked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Any

lazy import pandas as pd

from gmkit.dice import Seed, rng
from gmkit.errors import whole
from gmkit.hominid.changes import Change, applying, changes
from gmkit.hominid.forecast import MOST_FIGHTS, Odds, Watch
from gmkit.hominid.gathering import Who
from gmkit.hominid.matchup import THEIRS, Matchup
from gmkit.render import Card
from gmkit.rules import BUILT_IN, Rules

FIGHTS = 8_000  # for each change
FALSE_ALARMS = 0.005  # the chance that noise passes for an effect anywhere in one piece of advice
SAFE = 0.005  # nothing is needed if neither a death nor a lost fight is likelier than this
FAIR, POOR = 0.5, 0.35  # chances to win. Where the best change gives a poor one, several are tried for a fair one.
NEARLY_CERTAIN = 0.95
MOST_TOGETHER = 5


@dataclass(frozen=True)
class Gain:
    """What a change adds to a chance. It lies between `low` and `high`."""

    measured: float
    low: float
    high: float

    @classmethod
    def of(cls, figure: str, before: Odds, after: Odds, z: float) -> Gain:
        """The interval is Agresti and Caffo's, which also holds near 0 and 1."""
        shares = [
            ((getattr(odds, figure) * odds.fights + 1) / (odds.fights + 2), odds.fights) for odds in (before, after)
        ]
        margin = z * sqrt(sum(share * (1 - share) / (fights + 2) for share, fights in shares))
        measured = getattr(after, figure) - getattr(before, figure)
        return cls(measured, measured - margin, measured + margin)

    @property
    def clear(self) -> float:
        """The gain, or 0 if it could be noise."""
        return 0.0 if self.low <= 0 <= self.high else self.measured


@dataclass(frozen=True)
class Effect:
    """What comes of a change, or of several. A chance on which it has no clear effect is given as it stands."""

    names: tuple[str, ...]
    needs: str
    win: float
    any_death: float
    win_gain: Gain
    death_gain: Gain
    foes_hp: float  # that they can expect to keep

    @property
    def change(self) -> str:
        return " + ".join(self.names)

    @property
    def balance(self) -> float:
        """It is above 0 if the change adds more to the wins than to the deaths."""
        return self.win_gain.clear - self.death_gain.clear

    def rank(self, now: Odds) -> tuple[float, ...]:
        """What helps comes before what does not. Winning counts first, unless it is nearly certain as it is."""
        gains = self.win_gain.clear, -self.death_gain.clear
        return self.balance > 0, self.balance == 0, *(reversed(gains) if now.win >= NEARLY_CERTAIN else gains)


@dataclass(frozen=True, repr=False)
class Advice(Card):
    """`odds` are the odds as they stand, and `effects` are the changes, the most helpful first."""

    odds: Odds
    effects: tuple[Effect, ...] = ()
    together: Effect | None = None  # several changes at once, where no one of them is enough
    begun: bool = False  # so it is too late to prepare
    card = "advice"

    @property
    def needless(self) -> bool:
        return 1 - self.odds.win < SAFE and self.odds.any_death < SAFE

    @property
    def helpful(self) -> list[Effect]:
        return [each for each in self.effects if each.balance > 0]

    @property
    def unclear(self) -> list[Effect]:
        return [each for each in self.effects if each.balance == 0]

    @property
    def harmful(self) -> list[Effect]:
        return [each for each in self.effects if each.balance < 0]

    @property
    def verdict(self) -> str:
        if self.needless:
            return "Nothing is needed: they win, and all live"
        if self.helpful:
            return f"What would help most: {self.helpful[0].change}"
        if self.together:
            return "No one change clearly helps"
        if self.odds.win < POOR:
            return "Nothing that was tried clearly helps, alone or together. This is a fight to keep out of"
        return "Nothing that was tried clearly helps"

    def __repr__(self) -> str:
        return f"<{self.verdict}>"

    def to_frame(self) -> pd.DataFrame:
        """The chances with each change, its gains with their intervals, and what it needs. Noise is a gain of 0."""

        def gain(gain: Gain) -> tuple[float, float, float]:
            return gain.clear, gain.low, gain.high

        rows = [(e.change, e.win, e.any_death, *gain(e.win_gain), *gain(e.death_gain), e.needs) for e in self.effects]
        gains = [f"{figure}_gain{end}" for figure in ("win", "death") for end in ("", "_low", "_high")]
        return pd.DataFrame(rows, columns=["change", "win", "any_death", *gains, "needs"])


class _Trials:
    """Plays changes against the odds as they stand, each on dice of its own."""

    def __init__(
        self, matchup: Matchup, tried: Sequence[Change], fights: int, seed: Seed, watch: Watch | None, rules: Rules
    ) -> None:
        self.matchup, self.fights, self.random, self.watch, self.rules = matchup, fights, rng(seed), watch, rules
        self.kinds: dict[str, list[Change]] = {}
        for change in tried:
            self.kinds.setdefault(change.kind, []).append(change)
        self.runs, self.most_runs = 0, 1 + len(tried) + len(self.kinds)
        comparisons = 2 * (len(self.kinds) + MOST_TOGETHER)
        self.z = NormalDist().inv_cdf(1 - FALSE_ALARMS / comparisons / 2)  # by Bonferroni's rule
        self.now = self.play(matchup, min(4 * fights, MOST_FIGHTS))

    def play(self, matchup: Matchup, fights: int) -> Odds:
        def watch(done: float) -> None:
            if self.watch:
                self.watch(min((self.runs + done) / self.most_runs, 1))

        odds = matchup.odds(fights, self.random, self.rules, watch)
        self.runs += 1
        return odds

    def best_of(self, ways: Sequence[Change]) -> Change:
        """By a short run of each. The winner's luck is not kept, since its effect is measured afresh."""

        def promise(way: Change) -> tuple[float, float]:
            odds = self.play(way.after, max(self.fights // 3, 1))
            return odds.win - odds.any_death, -_foes_hp(odds)

        return max(ways, key=promise) if len(ways) > 1 else ways[0]

    def effect(self, made: Sequence[Change]) -> Effect:
        now, after = self.now, self.play(made[-1].after, self.fights)
        win, death = Gain.of("win", now, after, self.z), Gain.of("any_death", now, after, self.z)
        return Effect(
            names=tuple(change.name for change in made),
            needs=" ".join(change.needs for change in made if change.needs),
            win=after.win if win.clear else now.win,
            any_death=after.any_death if death.clear else now.any_death,
            win_gain=win,
            death_gain=death,
            foes_hp=_foes_hp(after),
        )

    def together(self, effects: Iterable[Effect]) -> Effect | None:
        """The best two changes, then the best three, and so on until they give a fair chance."""
        promising = [each for each in effects if each.balance >= 0]
        promising.sort(key=lambda each: (-each.win, each.foes_hp))
        made = applying([each.change for each in promising], self.matchup, self.rules)
        best = None
        for number in range(2, min(len(made), MOST_TOGETHER) + 1):
            effect = self.effect(made[:number])
            if effect.win_gain.clear > 0 and effect.win > (best or promising[0]).win:
                best = effect
            if effect.win >= FAIR:
                break
        return best


def _foes_hp(odds: Odds) -> float:
    return sum(fate.hp_left for fate in odds.fates if fate.side == THEIRS)


def advise(
    matchup: Matchup,
    tried: Sequence[Change] | None = None,
    fights: int = FIGHTS,
    *,
    seed: Seed = None,
    watch: Watch | None = None,
    rules: Rules = BUILT_IN,
) -> Advice:
    """Rank some changes to a matchup, or else all that are open."""
    fights = whole("The number of fights", fights, 1, MOST_FIGHTS)
    tried = list(changes(matchup, rules)) if tried is None else tried
    trials = _Trials(matchup, tried, fights, seed, watch, rules)
    if (as_it_is := Advice(trials.now, begun=matchup.begun)).needless:
        return as_it_is
    effects = [trials.effect([trials.best_of(ways)]) for ways in trials.kinds.values()]
    effects.sort(key=lambda each: each.rank(trials.now), reverse=True)
    is_poor = max([trials.now.win, *(each.win for each in effects)]) < POOR
    return Advice(trials.now, tuple(effects), trials.together(effects) if is_poor else None, matchup.begun)


def advice(
    party: Who,
    foes: Who,
    fights: int = FIGHTS,
    *,
    seed: Seed = None,
    watch: Watch | None = None,
    rules: Rules = BUILT_IN,
    **options: Any,
) -> Advice:
    """What the party could do about a fight, ranked by its effect on winning and on a death.

    Args:
        party, foes: Each side, as `odds` takes it.
        fights: How many times each change is played. More can tell smaller effects from noise.
        options: Any other options of `odds`, which say how the fight stands.
    """
    random = rng(seed)
    matchup = Matchup.of(party, foes, random, rules, **options)
    return advise(matchup, fights=fights, seed=random, watch=watch, rules=rules)
