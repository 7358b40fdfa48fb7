"""What a fight knows of each who is in it: their side, their place, their turn and their conditions."""

from typing import Literal

from pydantic import Field

from gmkit.record import Name, Record
from gmkit.render import signed


class Condition(Record):
    """It ends when the `anchor`'s turn reaches `edge` in `round`, and at the latest with that round."""

    name: Name
    round: int | None = None  # None lasts until it is removed
    anchor: str = ""
    edge: Literal["start", "end"] = "start"
    modifier: int = Field(0, ge=-999, le=999)
    skill: str = ""  # the one that it modifies, or with "" all
    told: bool = False  # whether its bearer's player sees it

    @property
    def label(self) -> str:
        """Such as "stunned −20", or "lame (Evasion −30)"."""
        if self.skill:
            return f"{self.name} ({self.skill} {signed(self.modifier)})"
        return f"{self.name} {signed(self.modifier)}" if self.modifier else self.name


class Turn(Record):
    """One that is under way, and has been broken into by someone who delayed theirs."""

    id: str
    struck: bool = False


class Combatant(Record):
    id: str  # the person's
    label: Name
    side: Name
    rank: tuple[int, float]  # DEX, and the lot that settles a tie
    hidden: bool = False
    arrives: int = 0  # the round in which a reinforcement joins
    status: Literal["", "fled", "surrendered"] = ""
    acted: bool = False  # their turn in this round has begun or gone by
    delaying: bool = False  # they have put that turn off, and still have it
    defended: bool = False
    faced_paint: bool = False
    fell: bool = False  # they were dead when they were removed
    conditions: tuple[Condition, ...] = ()
    at: int = 0  # metres along the line
    holds: bool = False  # a played turn does not move them
    in_pit: bool = False

    @property
    def way_out(self) -> str:
        """Their status once their nerve has failed. Nobody flees from a pit."""
        return "surrendered" if self.in_pit else "fled"

    @property
    def modifiers(self) -> tuple[tuple[str, int], ...]:
        """What their conditions do, as `Creature.modifiers` has it."""
        return tuple((each.skill, each.modifier) for each in self.conditions if each.modifier)
