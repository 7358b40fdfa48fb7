"""What a campaign saves, beside the games' own records of people and fights."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from pydantic import Field

from gmkit.campaign.results import Result
from gmkit.dandanon import Character, Village
from gmkit.hominid import Creature, Deal, Tribe
from gmkit.hominid.camp import Trap
from gmkit.hominid.fight import Fight
from gmkit.hominid.world import SEASONS, Day
from gmkit.record import ByName, Record, Text
from gmkit.rules import HouseRules


def game_date(season: int, day: int) -> str:
    return f"Day {day} of {SEASONS[season % len(SEASONS)].lower()}, year {season // len(SEASONS) + 1}"


def time_of(id: str) -> datetime:
    """When an id was given, in this computer's time zone."""
    return datetime.fromtimestamp(int(id[:11], 16) / 1000, UTC).astimezone()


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
    def years_gone(self) -> int:
        return self.season // len(SEASONS)

    @property
    def season_name(self) -> str:
        return SEASONS[self.season % len(SEASONS)]

    @property
    def date(self) -> str:
        return game_date(self.season, self.day)


class SavedTribe(Record):
    """A tribe whose members are saved apart, as people. One that is not kept gives way to the next that is rolled."""

    id: str
    tribe: Tribe
    members: tuple[str, ...]
    kept: bool = False
    lived_to: int = 0  # how many of the calendar's years are behind it

    def is_behind(self, world: World) -> bool:
        """Whether a year of its own is due."""
        return self.kept and self.lived_to < world.years_gone


class SavedVillage(Record):
    """What can change about a village. One that is not kept gives way to the next that is rolled."""

    id: str
    name: str
    kept: bool = False
    met: tuple[tuple[int, str], ...] = ()  # each one's number in the village, and their id as a person
    years: int = 0  # that have passed since it was rolled


class Census(Record):
    """A village as it was rolled. It is large and never changes, so it is saved apart, under its village's id."""

    id: str
    village: Village


class Staged(Record):
    """It ties a fight to the code from which it was made."""

    id: str  # the fight's
    page: str  # its name, or the id of the person in whose notes the code is
    words: str
    repeat: int = 0
    allies: tuple[str, ...] = ()
    is_on_a_page: bool = True
    scene: str | None = None  # the one that the code was in, if that is known
    beside: tuple[tuple[str, str], ...] = ()  # the scene and words of each other fight that the page then had
    foes: tuple[str, ...] = ()  # the ids of those whom the code gave
    is_replaced: bool = False  # the code has been run afresh since


class Rolled(NamedTuple):
    """A further d100 of a line. `who` is empty if the same person rolled it."""

    skill: str
    chance: int
    roll: int
    success: bool
    who: str = ""


class Line(Record):
    """A line of the journal. `text` is for the GM, and `public` is what the players saw or may be told."""

    id: str = Field(pattern="^[0-9a-f]{11}")  # it starts with the real time
    kind: str
    text: Text
    public: Text = ""
    about: tuple[str, ...] = ()  # the ids of those in whose history it is
    season: int | None = None  # a line from before format 3 has no date in the game
    day: int | None = None
    fight: str = ""  # its id
    round: int = 0
    who: str = ""  # this name and the next are as they were then
    target: str = ""
    skill: str = ""
    chance: int | None = None
    roll: int | None = None
    success: bool | None = None
    damage: int | None = None
    more: tuple[Rolled, ...] = ()  # such as the defence against a blow, or each later hour of foraging
    place: str = ""
    food: int | None = None
    title: str = ""  # the name of its fight, table or scene
    facts: ByName[bool | int | float | str | None] = {}  # any others

    @property
    def time(self) -> datetime:
        return time_of(self.id)

    @property
    def date(self) -> str:
        return "" if self.season is None or self.day is None else game_date(self.season, self.day)

    @property
    def annal(self) -> str:
        """Whose year it tells of, and which. That can be long before its date."""
        if self.kind != "year":
            return ""
        return f"{self.title}, year {self.facts['year']}" if "year" in self.facts else self.title


class RehearsedLine(Line):
    """A line of a rehearsal's log, which is no part of the journal. Its id is the fight's, and then a number."""


class Recap(Record):
    """An evening's recap, once the GM has edited it."""

    id: str  # that of a line of the evening
    text: Text
    covers: tuple[str, ...] = ()  # the sentences that gmkit had written by then


class Handout(Record):
    """A picture or a recap that the players can look at again."""

    id: str
    date: str  # in the game
    picture: str = ""  # its path within `pages/`
    text: Text = ""
    evening: str = ""  # of a recap: the id of its first line


class Debt(Record):
    """It is deleted when it is settled. The names stand in for anyone who has left the campaign."""

    id: str
    debtor: str
    creditor: str
    debtor_name: str
    creditor_name: str
    what: str
    since: str  # the game's date
    secret: bool = False  # whether the players know nothing of it

    def __repr__(self) -> str:
        return f"{self.debtor_name} owes {self.creditor_name} {self.what}."


Saved = (
    World
    | SavedTribe
    | Staged
    | Line
    | Recap
    | Debt
    | Handout
    | Creature
    | Character
    | Fight
    | Deal
    | Result
    | SavedVillage
    | Census
)
KINDS: dict[Any, str] = {
    World: "world",
    Creature: "person",
    Character: "dandanon",
    SavedTribe: "tribe",
    Fight: "fight",
    Line: "journal",
    RehearsedLine: "rehearsed",
    Recap: "recap",
    Debt: "debt",
    Handout: "handout",
    Staged: "staged",
    Deal: "deal",
    Result: "result",
    SavedVillage: "village",
    Census: "census",
}
