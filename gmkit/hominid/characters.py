"""Making a hominid character, and changing one."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from gmkit.dice import Dice, Seed, half_up, rng, streams
from gmkit.errors import GmkitError, whole
from gmkit.hominid import gear
from gmkit.hominid.ages import fitting_age
from gmkit.hominid.colour import colour
from gmkit.hominid.creature import CHARACTERISTICS, Creature, Item, damage_bonus, hit_points
from gmkit.hominid.naming import new_name
from gmkit.hominid.skills import Skill, base, ordinary_skills, skill_names
from gmkit.hominid.written.sheet import read_sheet
from gmkit.names import find, match, tidy
from gmkit.person import LARGEST
from gmkit.rules import BUILT_IN, Notation, Row, Rules, Words
from gmkit.rules.rows import pairs, split

EXPERIENCED_SKILLS = 5


class Rolled(Row):
    """A row with dice for the six characteristics that beasts and hominids share."""

    STR: Notation
    CON: Notation
    SIZ: Notation
    INT: Notation
    POW: Notation
    DEX: Notation


class Species(Rolled):
    file = "species"
    what = "species"
    CHA: Notation
    description: str = ""

    def roll(self, seed: Seed = None, typed: Mapping[str, int | None] | None = None) -> dict[str, int]:
        """The seven characteristics. One that is typed must be something that its dice can show."""
        random = rng(seed)
        given = {find(key, CHARACTERISTICS, "characteristic"): score for key, score in (typed or {}).items()}
        scores = {}
        for key in CHARACTERISTICS:
            dice = Dice(getattr(self, key))
            rolled = dice.roll(random).total
            score = given.get(key)
            what = f"{self.name} {key} is rolled with {dice}, so it"
            scores[key] = rolled if score is None else whole(what, score, dice.min, dice.max)
        return scores


class Role(Row):
    """What someone does in a tribe, and so what they are likely to know and own. Roles are gmkit's own."""

    file = "roles"
    what = "role"
    group: str = "adult"
    skills: Words = ()  # "Weapon" is whichever they carry
    weapons: Words = ()
    goods: Words = ()


def roles(group: str, rules: Rules) -> list[str]:
    return [role.name for role in rules.rows(Role).values() if role.group == group]


def budget(power: int) -> int:
    """Starting goods are worth half of POW, rounded up."""
    return half_up(power)


def trainable(rules: Rules = BUILT_IN) -> list[str]:
    """The skills that previous experience can go to."""
    weapons = [name for name, row in gear.wares(rules).items() if isinstance(row, gear.Weapon)]
    return [*skill_names("ordinary", rules), "Unarmed", *weapons]


def check_experience(skills: Iterable[str], rules: Rules = BUILT_IN) -> list[str]:
    """The chosen skills by their right names, if the choice is legal so far."""
    chosen = []
    allowed = trainable(rules)
    for skill in skills:
        if magic := match(skill, skill_names("magic", rules)):
            raise GmkitError(f"{magic} is a magic skill. It takes a shaman's teaching, not previous experience.")
        chosen.append(find(skill, allowed, "skill"))
    if len(chosen) > EXPERIENCED_SKILLS:
        raise GmkitError(f"Previous experience goes to five skills, and {chosen[-1]} would be a sixth.")
    if len(set(chosen)) < len(chosen):
        raise GmkitError("Previous experience goes to five different skills.")
    return chosen


def experienced(person: Creature, rules: Rules = BUILT_IN) -> list[str]:
    """The skills that someone has above their base."""
    return [name for name, score in person.skills.items() if score > base(name, person.characteristics, rules)]


def cost_of(goods: Iterable[Item | gear.Weapon | gear.Good]) -> int:
    """What starting goods take of the `budget`."""
    return sum(each.value for each in goods)


def check_goods(items: Sequence[Item], power: int) -> None:
    if (cost := cost_of(items)) > budget(power):
        raise GmkitError(
            f"Starting goods can be worth half of POW {power}, which is {budget(power)}. These come to {cost}."
        )


def bare(name: str, species: str, characteristics: Mapping[str, int], rules: Rules, **details: Any) -> Creature:
    """A hominid with nothing but what the characteristics give."""
    hp = max(hit_points(characteristics["CON"], characteristics["SIZ"]), 1)
    return Creature.of(
        name=name,
        species=species,
        characteristics=characteristics,
        hp=hp,
        max_hp=hp,
        damage_bonus=damage_bonus(characteristics["STR"], characteristics["SIZ"]),
        skills=ordinary_skills(characteristics, rules),
        natural=(gear.make(rules.rows(gear.Weapon)["Unarmed"]),),
        **details,
    )


def _shop(role: Role, left: int, random: Random, rules: Rules) -> list[str]:
    """A weapon that suits the role, or failing that a free one, and then goods while the budget lasts."""
    wares = gear.wares(rules)

    def within_budget(names: Iterable[str]) -> list[gear.Weapon | gear.Good]:
        rows = [wares[found] for name in names if (found := match(name, wares))]
        return [row for row in random.sample(rows, len(rows)) if row.value <= left]

    bought = (within_budget(role.weapons) or within_budget(["Cudgel"]) or within_budget(["Stick", "Rock"]))[:1]
    left -= sum(row.value for row in bought)
    for row in within_budget(role.goods):
        if row.value <= left:
            bought.append(row)
            left -= row.value
    return [row.name for row in bought]


def character(
    species: str = "Human",
    seed: Seed = None,
    *,
    name: str | None = None,
    role: str | None = None,
    characteristics: Mapping[str, int | None] | None = None,
    experience: Mapping[str, int | None] | Sequence[str] = (),
    goods: Sequence[str | Item] | None = None,
    taken: Iterable[str] = (),
    plain: bool = False,
    rules: Rules = BUILT_IN,
) -> Creature:
    """A legal starting character. Whatever is not given is rolled, or chosen to suit the role.

    With the same `seed`, giving one thing changes only that, and what follows from it by the rules.

    Args:
        role: A row of the table of roles, such as "Hunter".
        characteristics: Typed scores, each of which the species' dice must be able to show.
        experience: Up to five skills, each with what its 2D4 showed if that was typed.
        goods: Items or their names, worth at most half of POW.
        taken: Names that a rolled one must be easy to tell from.
        plain: Leave the look, the want and the quirk empty, for a player to choose.
    """
    stream = streams(seed)
    kind = rules.rows(Species)[species]
    goods = split(goods)
    experience = split(experience)
    job = rules.rows(Role)[role or stream("role").choice(roles("adult", rules))]
    scores = kind.roll(stream("characteristics"), characteristics)
    name, meaning = new_name(stream("name"), rules, taken) if name is None else (name, "")
    if goods is None:
        goods = _shop(job, budget(scores["POW"]), stream("goods"), rules)
    items = [
        gear.item(each, stream(f"item {place}"), rules=rules) if isinstance(each, str) else each
        for place, each in enumerate(goods)
    ]
    check_goods(items, scores["POW"])
    person = gear.give(bare(name, kind.name, scores, rules, meaning=meaning, role=job.name), *items, rules=rules)

    typed = list(experience.values()) if isinstance(experience, Mapping) else [None] * len(experience)
    chosen: dict[str, int | None] = dict(zip(check_experience(experience, rules), typed, strict=True))
    weapon = person.weapons[0].name
    suited = [weapon if skill == "Weapon" else match(skill, person.skills) for skill in job.skills]
    for skill in [*suited[:2], *stream("experience").sample(suited, len(suited)), *person.skills]:
        if skill and len(chosen) < EXPERIENCED_SKILLS:
            chosen.setdefault(skill, None)
    gains = {
        skill: base(skill, scores, rules)
        + 5 * Dice("2D4").roll(stream(f"skill {skill}"), shown=shown, what=skill).total
        for skill, shown in chosen.items()
    }
    person = person.but(skills=person.skills | gains, age=fitting_age(person, stream("age"), rules=rules))
    return person if plain else colour(person, stream("colour"), rules)


def from_paper(
    name: str,
    species: str,
    characteristics: Mapping[str, int],
    *,
    skills: Mapping[str, int] | str = "",
    goods: Sequence[str] | str = (),
    rules: Rules = BUILT_IN,
    **numbers: int,
) -> Creature:
    """A character as a sheet has them, legal or not. A weapon is like "Cudgel 46% 1D6 HP8" or "Cudgel 8".

    Skills that are not given are at their base. `numbers` can be hp, max_hp, damage_bonus and armour.
    """
    scores = {find(key, CHARACTERISTICS, "characteristic"): whole(key, n, 1, 999) for key, n in characteristics.items()}
    if missing := [key for key in CHARACTERISTICS if key not in scores]:
        raise GmkitError(f"A character needs all seven characteristics. Still open: {', '.join(missing)}.")
    sheet = read_sheet(skills if isinstance(skills, str) else "", goods, rules)
    sheet.take_out(numbers.get("damage_bonus", damage_bonus(scores["STR"], scores["SIZ"])), rules)
    person = gear.give(bare(name, rules.rows(Species)[species].name, scores, rules), *sheet.items, rules=rules)
    known = dict.fromkeys([*person.skills, *rules.rows(Skill), *rules.rows(gear.Weapon)])
    written = sheet.skills if isinstance(skills, str) else {**sheet.skills, **skills}
    scores = {skill_called(skill, known, rules): score for skill, score in written.items()}
    for skill in scores:
        find(skill, known, "skill", exactly=True)
    return edit(person, skills=scores, rules=rules, **numbers)


def skill_called(written: str, own: Iterable[str], rules: Rules) -> str:
    """The known skill that is meant, or else a new one. Only a weapon can be in the plural: Hides is not Hide."""
    weapons = rules.rows(gear.Weapon)
    known = match(written, [*own, *rules.rows(Skill), *weapons], exactly=True)
    return known or match(written, weapons) or tidy(written, "A skill")


def edit(creature: Creature, *, rules: Rules = BUILT_IN, **changes: Any) -> Creature:
    """With any fields overruled. What follows from a changed characteristic moves with it, unless it is given too.

    `skills` has new scores, where None starts a skill at its base. `forget` names skills to take away, though that of
    a weapon in hand only goes back to its base.
    """
    old = creature.characteristics
    labels = {"hp": "HP", "max_hp": "Full HP"}
    changes |= {name: whole(label, changes[name], 0, LARGEST) for name, label in labels.items() if name in changes}
    new = old | {
        find(key, CHARACTERISTICS, "characteristic"): whole(key, score, 0, 999)
        for key, score in changes.pop("characteristics", {}).items()
    }
    follows: dict[str, Any] = {"characteristics": new}

    def shift(rule: Any, *keys: str) -> int:
        return int(rule(*(new.get(key, 0) for key in keys)) - rule(*(old.get(key, 0) for key in keys)))

    follows["max_hp"] = changes.get("max_hp", max(creature.max_hp + shift(hit_points, "CON", "SIZ"), 1))
    follows["hp"] = creature.hp_within(follows["max_hp"])
    skills = dict(creature.skills)
    if not creature.beast:
        follows["damage_bonus"] = creature.damage_bonus + shift(damage_bonus, "STR", "SIZ")
        skills = {name: score + base(name, new, rules) - base(name, old, rules) for name, score in skills.items()}
    for written, score in pairs(changes.pop("skills", {})).items():
        name = skill_called(written, skills, rules)
        skills[name] = skills.get(name, base(name, new, rules)) if score is None else score
    for written in split(changes.pop("forget", ())):
        name = find(written, skills, f"skill of {creature.name}’s", exactly=True)
        del skills[name]
        if any(each.name == name for each in creature.weapons):
            skills[name] = base(name, new, rules)
    follows |= {"skills": skills, "ticks": tuple(name for name in creature.ticks if name in skills)}
    if changes.get("name", creature.name) != creature.name:
        follows["meaning"] = ""
    if changes.get("hp", creature.hp) < creature.hp:
        follows |= {"tended": False, "rested": 0}
    return creature.but(**follows | changes)
