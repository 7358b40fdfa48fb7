"""Making the members of a tribe."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from gmkit.dice import Dice, Seed, half_up, streams
from gmkit.hominid.characters import Role, Species, bare, character, roles
from gmkit.hominid.creature import Creature
from gmkit.hominid.kin import SEXES
from gmkit.hominid.likeness import Names
from gmkit.hominid.naming import new_name
from gmkit.hominid.skills import base, skill_names
from gmkit.rules import Rules


class Maker:
    """Makes the members of one tribe, each under a name of their own. They have no age or look yet."""

    def __init__(
        self, seed: Seed, rules: Rules, species: Sequence[str], skills: Sequence[str], taken: Iterable[str]
    ) -> None:
        self.stream = streams(seed)
        self.made: Counter[str] = Counter()
        self.rules = rules
        self.species = species
        self.skills = skills
        self.taken = Names.of(taken)

    def _next(self, kind: str) -> Random:
        """Each has a generator of their own, so that one more of a group changes nobody else."""
        self.made[kind] += 1
        return self.stream(f"{kind} {self.made[kind]}")

    def member(self, group: str, role: str, sex: str = "", species: str = "") -> Creature:
        random = self._next(group)
        rules = self.rules
        name, meaning = new_name(random, rules, self.taken)
        self.taken.add(name)
        kind = rules.rows(Species)[species or random.choice(self.species)]
        details = {"meaning": meaning, "group": group, "role": role, "sex": sex or random.choice(SEXES)}
        if group == "child":
            scores = kind.roll(random)
            halved = {key: half_up(scores[key]) for key in ("STR", "SIZ")}
            return bare(name, kind.name, scores | halved, rules, **details)
        job = role if role in rules.rows(Role) else None
        if group == "shaman":
            job = "Shaman"
        experience = () if group == "wanderer" else self.skills
        person = character(kind.name, random, name=name, role=job, experience=experience, plain=True, rules=rules)
        magic = self.magic(person, random) if group == "shaman" else {}
        return person.but(skills=person.skills | magic, age=None, **details)

    def magic(self, shaman: Creature, random: Random) -> dict[str, int]:
        """Two to four magic skills. A lifetime has raised the first far enough to teach, and the second to 50%."""
        known = skill_names("magic", self.rules)
        skills = random.sample(known, min(random.randint(2, 4), len(known)))
        return {
            skill: max(base(skill, shaman.characteristics, self.rules), floor) + Dice("2D10").roll(random).total
            for skill, floor in zip(skills, (75, 50, 0, 0), strict=False)
        }

    def wanderer(self) -> Creature:
        random = self._next("wanderer's role")
        role = random.choice(roles("wanderer", self.rules) or ["Outsider"])
        others = [name for name in self.rules.rows(Species) if name not in self.species]
        return self.member("wanderer", role, species=random.choice(others) if role == "Stranger" and others else "")
