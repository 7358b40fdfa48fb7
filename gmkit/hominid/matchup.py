"""Two sides as the simulator will find them, as a value that can be changed and tried again."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

from gmkit.dice import Seed
from gmkit.hominid.creature import Creature
from gmkit.hominid.forecast import Odds, Watch, play_out
from gmkit.hominid.gathering import Who
from gmkit.hominid.line import gap
from gmkit.hominid.lineup import Fighter
from gmkit.hominid.magic import why_fearless
from gmkit.hominid.opening import opening
from gmkit.hominid.tactics import Tactics
from gmkit.names import unused
from gmkit.rules import Rules

OURS, THEIRS = 0, 1


@dataclass(frozen=True)
class Matchup:
    fighters: tuple[Fighter, ...]
    tactics: Tactics
    lost: tuple[int, int] = (0, 0)  # by each side already, which counts against its morale
    fallen: int = 0  # the party's dead so far
    begun: bool = False

    @classmethod
    def of(cls, party: Who, foes: Who, seed: Seed, rules: Rules, **options: Any) -> Self:
        """A fight that has yet to begin, from the sides and options that `odds` takes."""
        fighters, tactics = opening(party, foes, seed, rules, **options)
        return cls(tuple(fighters), tactics)

    def odds(self, fights: int, seed: Seed, rules: Rules, watch: Watch | None = None) -> Odds:
        began = [len(self.side(side)) + self.lost[side] for side in (OURS, THEIRS)]
        return replace(play_out(self.fighters, self.tactics, fights, seed, rules, watch, began), fallen=self.fallen)

    def side(self, side: int) -> list[Fighter]:
        return [each for each in self.fighters if each.side == side]

    def creatures(self, side: int) -> list[Creature]:
        return [each.creature for each in self.side(side)]

    @property
    def gap(self) -> int:
        """The metres between the nearest of each side."""
        places = [{each.at for each in self.side(side)} for side in (OURS, THEIRS)]
        return int(min(gap(ours, theirs) for ours in places[OURS] for theirs in places[THEIRS]))

    @property
    def has_a_fall(self) -> bool:
        """Whether someone's fall into a pit has yet to be rolled."""
        return any(each.falls for each in self.fighters)

    def is_surprised(self, side: int) -> bool:
        return not self.begun and all(each.acted for each in self.side(side))

    def surprising(self, side: int, surprised: bool = True) -> Self:
        """The surprised begin with their turn and their defence spent."""
        return self.marking(side, acted=surprised, defended=surprised)

    def _changing(self, side: int, change: Callable[[Fighter], Fighter]) -> Self:
        return replace(self, fighters=tuple(change(each) if each.side == side else each for each in self.fighters))

    def marking(self, side: int, **marks: Any) -> Self:
        """With some of a `Fighter`'s fields set for a whole side."""
        return self._changing(side, lambda each: replace(each, **marks))

    def with_party(self, change: Callable[[Creature], Creature]) -> Self:
        return self._changing(OURS, lambda each: replace(each, creature=change(each.creature)))

    def with_tactics(self, **tactics: str) -> Self:
        return replace(self, tactics=self.tactics.but(**tactics))

    def painted(self) -> Self:
        """With the party in war paint, which the foes have yet to face."""
        facing = self._changing(THEIRS, lambda each: replace(each, frightened=not why_fearless(each.creature)))
        return facing.with_party(lambda each: each.but(painted=True))

    def dropping(self, one: Fighter) -> Self:
        """With someone about to fall into a pit."""
        return self._changing(one.side, lambda each: replace(each, in_pit=True, falls=True) if each is one else each)

    def joined_by_one_like(self, model: Fighter) -> Self:
        """With a stranger who has someone's numbers, arms and place, and none of their wounds or poison."""
        name = unused("Hunter", [each.label for each in self.fighters])
        like = model.creature.gathered()
        personal = {"id": "", "meaning": "", "family": "", "group": "", "notes": "", "ticks": ()}
        arms = tuple(item.but(poison=0) for item in like.gear if item.damage or item.protection)
        hunter = like.but(name=name, hp=like.max_hp, gear=arms, sick_days=None, **personal)
        fresh = replace(model, creature=hunter, label=name, in_pit=False, falls=False, modifiers=())
        if self.begun:
            fresh = replace(fresh, defended=False)
        return replace(self, fighters=(*self.fighters, fresh))
