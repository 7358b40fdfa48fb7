"""What a campaign saves, beside the games' own records of people and fights."""

from typing import Any

from pydantic import Field

from gmkit.campaign.results import Result
from gmkit.dandanon import Character
from gmkit.hominid import Creature, Deal, Tribe
from gmkit.hominid.camp import Trap
from gmkit.hominid.fight import Fight
from gmkit.hominid.world import SEASONS, Day
from gmkit.record import Record, Text
from gmkit.rules import HouseRules


class World(Record):
    """Whatever a campaign has only one of."""

    id: str = "world"
    season: int = Field(0, ge=0)  # how many have gone by
    day: int = Field(1, ge=1)  # of the season
    place: str = "Woodland"
    food: int = Field(0, ge=0, le=1_000_000)  # in meals
    traps: tuple[Trap, ...] = ()
    today: Day | None = None
    party: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()  # beasts and people who belong to no tribe
    passing: tuple[str, ...] = ()  # Dandanon characters who are not kept, as all others are
    discoveries: tuple[str, ...] = ()
    house: HouseRules = HouseRules()
    shown: str = ""  # the fight on the players' screen
    blank: bool = False
    read_aloud: Text = ""
    picture: str = ""  # on the players' screen, by its path within `pages/`
    scene: tuple[str, str] | None = None  # the last that was begun, with its page first

    @property
    def season_name(self) -> str:
        return SEASONS[self.season % len(SEASONS)]

    @property
    def date(self) -> str:
        return f"Day {self.day} of {self.season_name.lower()}, year {self.season // len(SEASONS) + 1}"


class SavedTribe(Record):
    """A tribe whose members are saved apart, as people. One that is not kept gives way to the next that is rolled."""

    id: str
    tribe: Tribe
    members: tuple[str, ...]
    kept: bool = False


class Staged(Record):
    """It ties a fight to the code from which it was made."""

    id: str  # the fight's
    page: str  # its name, or the id of the person in whose notes the code is
    words: str
    repeat: int = 0
    allies: tuple[str, ...] = ()
    is_on_a_page: bool = True


class Line(Record):
    """A line of a fight's log. The players see `public`, unless someone whom it is `about` is hidden."""

    id: str  # the fight's, and then a number
    round: int
    text: str
    public: str = ""
    about: tuple[str, ...] = ()


Saved = World | SavedTribe | Staged | Line | Creature | Character | Fight | Deal | Result
KINDS: dict[Any, str] = {
    World: "world",
    Creature: "person",
    Character: "dandanon",
    SavedTribe: "tribe",
    Fight: "fight",
    Line: "line",
    Staged: "staged",
    Deal: "deal",
    Result: "result",
}
