"""Coming of age."""

from random import Random

from gmkit.dice import Dice
from gmkit.hominid import gear
from gmkit.hominid.characters import Role, Species, character, edit
from gmkit.hominid.creature import CHARACTERISTICS, Creature
from gmkit.hominid.kin import SEXES
from gmkit.hominid.skills import base
from gmkit.hominid.years.annals import Annals, age


def come_of_age(year: Annals) -> None:
    """It is part of growing older, so it happens to the spared and the locked too."""
    for child in year.living:
        key = f"coming of age {child.name}"
        is_due = child.group == "child" and age(child) >= year.life["Coming of age"]
        if not is_due or year.get(child.name) is not child or key in year.struck:
            continue
        random = year.dice(key)
        sex = child.sex if child.sex in SEXES else random.choice(SEXES)
        group, role, wording = sex, year.job(random), "Coming of age"
        if child.role == "Slave":
            group, role, wording = "wanderer", "Slave", "Captive grown"
        elif child.role == "Leader":
            role = "Leader"
        elif year.want and year.is_free(child):
            role, wording = "Hunter", "Needed hunter"
        year.put(_grown(child, role, random, year).but(group=group, role=role, sex=child.sex or sex))
        article = "an" if role[0] in "AEIOU" else "a"
        year.tell("coming of age", key, wording, child.name, role=f"{article} {role.lower()}")


def _grown(child: Creature, role: str, random: Random, year: Annals) -> Creature:
    """With full STR and SIZ, and on top of what they had, the experience and goods of a starting character."""
    rules = year.rules
    species = rules.rows(Species)[year.species(child.species)]

    def possible(key: str, score: int) -> int:
        dice = Dice(getattr(species, key))
        return min(max(score, dice.min), dice.max)

    halves = {key: child.characteristics.get(key, 0) for key in ("STR", "SIZ")}  # which were rounded up
    full = {key: max(possible(key, 2 * half - random.randint(0, 1)), half) for key, half in halves.items()}
    grown = edit(child, characteristics=full, rules=rules)
    model = character(
        species.name,
        random,
        name=child.name,
        role=role if role in rules.rows(Role) else None,
        characteristics={key: possible(key, grown.characteristics.get(key, 0)) for key in CHARACTERISTICS},
        experience=() if role == "Slave" else year.plan.skills,
        rules=rules,
    )
    grown = gear.give(grown, *model.gear, rules=rules)
    learned = {
        skill: grown.skills.get(skill, base(skill, grown.characteristics, rules)) + gain
        for skill, score in model.skills.items()
        if (gain := score - base(skill, model.characteristics, rules))
    }
    return grown.but(skills=grown.skills | learned)
