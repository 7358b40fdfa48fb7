"""The book's adventure, The Disease. Its page lies beside this file."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from gmkit.dice import Seed, rng
from gmkit.hominid.adventure import Adventure
from gmkit.hominid.characters import character
from gmkit.hominid.creature import Creature
from gmkit.hominid.likeness import Names
from gmkit.hominid.magic import teachable
from gmkit.hominid.tribes import tribe
from gmkit.rules import BUILT_IN, Numbers, Row, Rules, Words

POISONS = 80  # the Seeress's skill, which is enough to teach it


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


def _taught(person: Creature, skills: Mapping[str, int]) -> Creature:
    """With each of the skills at that score or better."""
    better = {skill: max(score, person.skills.get(skill, 0)) for skill, score in skills.items()}
    return person.but(skills=person.skills | better)


def _teacher(written: Sequence[Creature], players: Sequence[Creature]) -> list[Creature]:
    """Whoever must change to teach what the written leader does: the leader, or if they are gone, the next in rank."""
    leaders = [each for each in written if each.role == "Leader"]
    lore = {skill: each.skills[skill] for each in leaders for skill in teachable(each)}
    ranks = {"Leader": 3, "Shaman": 2, "Elder": 1}
    living = [each for each in players if each.alive]
    heir = max(living, key=lambda each: (ranks.get(each.role, 0), each.group != "child"), default=None)
    return [_taught(heir, lore)] if heir and lore else []


def cast_parts(written: Sequence[Creature], players: Sequence[Creature]) -> list[Creature]:
    """Those of a tribe that was rolled before who must change, to be an adventure's sick, captives and teacher."""
    free = [each for each in players if each.alive and each.role not in ("Shaman", "Leader")]
    sick = [each.sick_days for each in written if each.sick_days is not None]
    well = [each for each in free if each.sick_days is None]
    cast = [each.but(sick_days=days) for each, days in zip(well, sick[len(free) - len(well) :], strict=False)]
    notes = {(each.group, each.role): each.notes for each in written if each.notes}
    changed = {each.name for each in cast}
    for each in free:
        if (each.group, each.role) in notes and not each.notes and each.name not in changed:
            cast.append(each.but(notes=notes[each.group, each.role]))
    recast = {each.name: each for each in cast}
    return [*cast, *_teacher(written, [recast.get(each.name, each) for each in players])]


def the_disease(seed: Seed = 1, *, taken: Iterable[str] = (), rules: Rules = BUILT_IN) -> Adventure:
    """The book's adventure. Its wording, its ready characters and the size of its fights are gmkit's.

    Its people's names are easy to tell from each other, and from those that are `taken`.
    """
    random = rng(seed)
    names = Names(rules.rows(ReadyCharacter), taken)
    tribes = []
    for preset in ("Home tribe", "Fishers", "Slavers"):
        tribes.append(tribe(preset=preset, seed=random, taken=names, rules=rules))
        names = Names(names.near, [*names, *(member.name for member in tribes[-1])])
    home, fishers, slavers = tribes
    sick = random.sample([member for member in home.members if member.role not in ("Shaman", "Leader")], 5)
    members = [member.but(sick_days=random.randint(2, 8)) if member in sick else member for member in home.members]
    stolen = "Stolen from the Fishers."
    captives = [m.but(notes=stolen) if (m.group, m.role) == ("child", "Slave") else m for m in slavers.members]
    seeress, *her_people = fishers.members
    fishers = fishers.but(members=(_taught(seeress, {"Poisons": POISONS}), *her_people))
    return Adventure.read(
        "The Disease",
        Path(__file__).with_suffix(".md").read_text(encoding="utf-8"),
        food=12,
        tribes=(home.but(members=tuple(members)), fishers, slavers.but(members=tuple(captives))),
        party=tuple(row.creature(random, rules) for row in rules.rows(ReadyCharacter).values()),
    )
