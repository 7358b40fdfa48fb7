"""An adventure as data, and the book's own: The Disease."""

from collections.abc import Sequence
from typing import NamedTuple

from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError
from gmkit.hominid.characters import character
from gmkit.hominid.creature import Creature
from gmkit.hominid.tribes import Tribe, tribe
from gmkit.record import Name, Record, Text
from gmkit.render import Card
from gmkit.rules import BUILT_IN, Numbers, Row, Rules, Words


class Call(NamedTuple):
    """A roll that a scene calls for."""

    skill: str
    purpose: str


class Battle(NamedTuple):
    """A fight of a scene's, with its sides in words."""

    name: str
    foes: str
    allies: str


class Scene(Row):
    file = "disease-scenes"
    what = "scene"
    place: str = ""
    read_aloud: Text = ""
    secrets: Text = ""
    rolls: Words = ()  # each like "Tracking: find the bull"
    fights: Words = ()  # each like "The guards: 2 slavers", with any allies after a plus

    def model_post_init(self, context: object) -> None:
        if any(":" not in each for each in (*self.rolls, *self.fights)):
            raise GmkitError("Write a roll like “Tracking: find the bull”, and a fight like “The guards: 2 slavers”.")

    @property
    def calls(self) -> list[Call]:
        calls = []
        for roll in self.rolls:
            skill, _, purpose = roll.partition(":")
            calls.append(Call(skill.strip(), purpose.strip()))
        return calls

    @property
    def battles(self) -> list[Battle]:
        battles = []
        for fight in self.fights:
            name, _, sides = fight.partition(":")
            foes, _, allies = sides.partition(" + ")
            battles.append(Battle(name.strip(), foes.strip(), allies.strip()))
        return battles


class ReadyCharacter(Row):
    """The choices and rolls that make one of the adventure's characters."""

    file = "disease-party"
    what = "ready character"
    meaning: str = ""
    species: str = "Human"
    sex: str = ""
    role: str = "Hunter"
    characteristics: Numbers = {}
    experience: Numbers = {}  # what each skill's 2D4 showed
    goods: Words = ()

    def check(self, rules: Rules) -> None:
        self.creature(0, rules)

    def creature(self, seed: Seed, rules: Rules) -> Creature:
        choices = self.model_dump(exclude={"meaning", "sex"})
        return character(seed=seed, rules=rules, **choices).but(meaning=self.meaning, sex=self.sex)


class Adventure(Record, Card):
    """Scenes that can be played in any order, with the tribes and ready characters that they need."""

    card = "adventure"
    name: Name
    summary: Text = ""
    scenes: tuple[Scene, ...]
    tribes: tuple[Tribe, ...] = ()
    party: tuple[Creature, ...] = ()
    food: int = 0  # meals that the party sets out with

    @property
    def battles(self) -> list[Battle]:
        return [battle for scene in self.scenes for battle in scene.battles]

    def __repr__(self) -> str:
        return f"<Adventure {self.name}: {len(self.scenes)} scenes>"


def cast_parts(written: Sequence[Creature], players: Sequence[Creature]) -> list[Creature]:
    """Those of a tribe that was rolled before who must change, to be the sick and the captives of an adventure."""
    free = [each for each in players if each.alive and each.role not in ("Shaman", "Leader")]
    sick = [each.sick_days for each in written if each.sick_days is not None]
    well = [each for each in free if each.sick_days is None]
    cast = [each.but(sick_days=days) for each, days in zip(well, sick[len(free) - len(well) :], strict=False)]
    notes = {(each.group, each.role): each.notes for each in written if each.notes}
    changed = {each.name for each in cast}
    for each in free:
        if (each.group, each.role) in notes and not each.notes and each.name not in changed:
            cast.append(each.but(notes=notes[each.group, each.role]))
    return cast


def the_disease(seed: Seed = 1, *, rules: Rules = BUILT_IN) -> Adventure:
    """The book's adventure. Its wording, its ready characters and the size of its fights are gmkit's."""
    random = rng(seed)
    home, fishers, slavers = (
        tribe(preset=name, seed=random, rules=rules) for name in ("Home tribe", "Fishers", "Slavers")
    )
    sick = random.sample([member for member in home.members if member.role not in ("Shaman", "Leader")], 5)
    members = [member.but(sick_days=random.randint(2, 8)) if member in sick else member for member in home.members]
    stolen = "Stolen from the Fishers."
    captives = [m.but(notes=stolen) if (m.group, m.role) == ("child", "Slave") else m for m in slavers.members]
    return Adventure(
        name="The Disease",
        summary="A sickness is eating the tribe. The cure grows on a holy island, whose guardians have a price.",
        food=12,
        scenes=tuple(rules.rows(Scene).values()),
        tribes=(home.but(members=tuple(members)), fishers, slavers.but(members=tuple(captives))),
        party=tuple(row.creature(random, rules) for row in rules.rows(ReadyCharacter).values()),
    )
