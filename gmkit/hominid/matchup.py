"""Two sides as the simulator will find them, as a value that can be changed and tried again."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.hominid.creature import Creature
from gmkit.hominid.fight import FOES, PARTY
from gmkit.hominid.forecast import Odds, Watch, _side, _sides, _take_posts, play_out
from gmkit.hominid.gathering import Who
from gmkit.hominid.line import FARTHEST, gap
from gmkit.hominid.lineup import Fighter, Side, fresh_line_up
from gmkit.hominid.magic import why_fearless
from gmkit.hominid.tactics import Tactics
from gmkit.names import find, unused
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
    def of(
        cls,
        party: Who,
        foes: Who,
        seed: Seed,
        rules: Rules,
        *,
        distance: int | None = 0,
        surprised: str | None = None,
        holds: str | None = None,
        pit: str | None = None,
        war_paint: str | None = None,
        ceremony: tuple[str, int] | None = None,
        **chosen: str,
    ) -> Self:
        """A fight that has yet to begin, from the sides and options that `odds` takes."""
        random = rng(seed)
        for name in chosen:
            find(name, Tactics.model_fields, "option", exactly=True)
        tactics = Tactics.of(**{name: str(choice).lower() for name, choice in chosen.items()})
        places = {PARTY: 0, FOES: whole("The distance", distance or 0, 0, FARTHEST)}
        caught = _sides(surprised, "to surprise")
        holding = _sides(holds, "to hold its ground", both=True)
        trapped = _sides(pit, "for the pit")
        painted = _sides(war_paint, "to paint", both=True)

        sides: dict[str, Side] = {PARTY: _side(party, random, rules), FOES: _side(foes, random, rules)}
        if not all(sides.values()):
            raise GmkitError("Each side needs a living fighter.")
        saved = {each.id for each, _ in sides[PARTY] if each.id}
        if twice := [each.name for each, _ in sides[FOES] if each.id in saved]:
            raise GmkitError(f"{twice[0]} cannot be on both sides.")
        if ceremony:
            skill, bonus = ceremony
            skill = find(skill, [known for each, _ in sides[PARTY] for known in each.skills], "skill of the party’s")
            inspired = skill, whole("A ceremony's bonus", bonus, 0, 999)
            sides[PARTY] = [(each.but(inspired=inspired), post) for each, post in sides[PARTY]]
        for name in painted:
            sides[name] = [(each.but(painted=True), post) for each, post in sides[name]]
        ours, theirs = (
            _take_posts(side, places[name], surprised=name in caught, holds=name in holding, pit=name in trapped)
            for name, side in sides.items()
        )
        return cls(tuple(fresh_line_up(ours, theirs)), tactics)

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
