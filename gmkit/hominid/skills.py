"""Skills: where they start, rolling them, and improving them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator

from gmkit.dice import Dice, Seed, d100, streams
from gmkit.errors import GmkitError, RuleError, whole
from gmkit.hominid.blow import succeeds
from gmkit.hominid.creature import CHARACTERISTICS, Creature, of_hominid, why_dead
from gmkit.names import find, match
from gmkit.person import Person
from gmkit.render import Card
from gmkit.rules import BUILT_IN, Row, Rules


def _terms(cell: str) -> list[str]:
    return [find(term, CHARACTERISTICS, "characteristic") for term in cell.split("+")]


class Skill(Row):
    file = "skills"
    what = "skill"
    kind: Literal["ordinary", "weapon", "magic", "improvised"] = "ordinary"
    base: Annotated[tuple[str, ...], BeforeValidator(_terms)]
    description: str = ""


def skill_names(kind: str, rules: Rules = BUILT_IN) -> list[str]:
    return [skill.name for skill in rules.rows(Skill).values() if skill.kind == kind]


def everyday_skills(rules: Rules = BUILT_IN) -> list[str]:
    """Those that any hominid may try untaught, in the order of the alphabet."""
    return sorted([*skill_names("ordinary", rules), *skill_names("improvised", rules)])


def base(skill: str, characteristics: Mapping[str, int], rules: Rules = BUILT_IN) -> int:
    """The score at which a skill starts. Any skill that is not in the list is a weapon's."""
    skills = rules.rows(Skill)
    return sum(characteristics.get(term, 0) for term in (skills.get(skill) or skills["Weapons"]).base)


def ordinary_skills(characteristics: Mapping[str, int], rules: Rules) -> dict[str, int]:
    """What every hominid starts with."""
    return {name: base(name, characteristics, rules) for name in [*skill_names("ordinary", rules), "Unarmed"]}


@dataclass(frozen=True, repr=False)
class Check(Card):
    """A d100 against a chance."""

    what: str
    chance: int
    roll: int
    success: bool
    card = "sentence"

    @property
    def critical(self) -> bool:
        """At or under a twentieth of the chance, rounded up."""
        return self.success and self.roll <= (self.chance + 19) // 20

    def __repr__(self) -> str:
        return f"{self.what} {self.chance}%, rolled {self.roll}"


def check(what: str, chance: int, roll: int | None, seed: Seed, rules: Rules) -> Check:
    roll = d100(roll, seed)
    return Check(what, chance, roll, succeeds(roll, chance, rules.house))


class Attempt(NamedTuple):
    """A check, and the name of the one who rolled it."""

    who: str
    check: Check


@dataclass(frozen=True, repr=False)
class Outcome(Card):
    """What came of a rule: a sentence for the GM, and the people as they now are. A campaign's `play` saves them."""

    text: str
    success: bool
    people: tuple[Creature, ...]
    amount: int = 0  # of whatever the rule counts: HP, meals, minutes, a value
    public_text: str = ""  # the sentence without its chances and dice, which is fit for the players
    attempts: tuple[Attempt, ...] = ()  # each d100 that was rolled against a chance, in order
    card = "sentence"

    @classmethod
    def of(cls, deed: str, result: Check, *people: Creature, amount: int = 0) -> Self:
        """The outcome of one roll by the first of the `people`. `deed` says what happened, without a full stop."""
        attempts = (Attempt(people[0].name, result),)
        return cls(f"{deed} ({result}).", result.success, people, amount, f"{deed}.", attempts)

    def __repr__(self) -> str:
        return self.text


def why_cannot_try(person: Person, skill: str, rules: Rules = BUILT_IN) -> RuleError | None:
    """The dead roll nothing, a beast has only what its block gives it, and magic must be learned."""
    creature = of_hominid(person)
    if reason := why_dead(creature):
        return reason
    if match(skill, creature.skills):
        return None
    if creature.beast and (known := match(skill, rules.rows(Skill))):
        return RuleError(f"{creature.name} is a beast, and has no skill in {known}.", "Beasts")
    if magic := match(skill, skill_names("magic", rules)):
        untaught = f"{creature.name} has not learned {magic}. A magic skill must be taught by a shaman."
        return RuleError(untaught, "Learning magic")
    return None


def able(people: Iterable[Creature], skill: str) -> list[Creature]:
    """Those of some `people` who can help with a `skill`."""
    return [each for each in people if skill in each.skills]


def why_nobody_can(people: Iterable[Creature], skill: str) -> RuleError | None:
    """Why none of some `people` can help with a `skill`, which is also the name of its rule."""
    if able(people, skill):
        return None
    return RuleError(f"Nobody who stands here has {skill}.", skill)


def _ready_to_try(person: Person, skill: str, rules: Rules) -> tuple[Creature, str]:
    """Someone who can try a skill, and its right name. An untried one that anyone may try is added at its base."""
    creature = of_hominid(person)
    if reason := why_cannot_try(creature, skill, rules):
        raise reason
    if match(skill, creature.skills) is None and (new := match(skill, rules.rows(Skill))):
        creature = creature.but(skills=creature.skills | {new: base(new, creature.characteristics, rules)})
    return creature, find(skill, creature.skills, f"skill of {creature.name}’s")


def chance_at(creature: Person, skill: str, rules: Rules = BUILT_IN, modifier: int = 0) -> int | None:
    """The chance that someone would roll a `skill` against, or None if they cannot try it."""
    try:
        creature, skill = _ready_to_try(creature, skill, rules)
    except GmkitError:
        return None
    return creature.chance(skill) + modifier


def use(
    creature: Creature, skill: str, roll: int | None, seed: Seed, rules: Rules, modifier: int = 0
) -> tuple[Creature, Check]:
    """Roll a skill. A success ticks it."""
    creature, skill = _ready_to_try(creature, skill, rules)
    result = check(skill, creature.chance(skill) + whole("A modifier", modifier, -999, 999), roll, seed, rules)
    return creature.ticked(skill) if result.success else creature, result


def roll_skill(
    creature: Creature,
    skill: str,
    *,
    modifier: int = 0,
    roll: int | None = None,
    seed: Seed = None,
    rules: Rules = BUILT_IN,
) -> Outcome:
    """Roll any `skill`, with the GM's `modifier` added to its chance. `roll` is a typed d100."""
    creature, result = use(creature, skill, roll, seed, rules, modifier)
    critical = result.critical and result.what in ("Healing", "Trading")
    verdict = "succeeds critically" if critical else "succeeds" if result.success else "fails"
    return Outcome.of(f"{creature.name} {verdict}", result, creature)


def made_it(creature: Creature, skill: str, *, rules: Rules = BUILT_IN) -> Outcome:
    """A success that was rolled at the table, with no die typed. It ticks the `skill` like any other."""
    creature, skill = _ready_to_try(creature, skill, rules)
    deed = f"{creature.name} makes it"
    text = f"{deed} ({skill})."
    return Outcome(text, True, (creature.ticked(skill),), public_text=f"{deed}.")


def improve(
    creature: Creature,
    *,
    rolls: Mapping[str, int | None] | None = None,
    gains: Mapping[str, int | None] | None = None,
    seed: Seed = None,
    rules: Rules = BUILT_IN,
) -> Outcome:
    """After an adventure, each ticked skill gains 2D3 if a d100 exceeds it. Typed `rolls` and `gains` are by skill."""
    stream = streams(seed)
    skills = dict(creature.skills)
    lines = []
    for skill in (tick for tick in creature.ticks if tick in skills):
        score = skills[skill]
        roll = d100((rolls or {}).get(skill), stream(skill))
        if roll > score:
            shown = (gains or {}).get(skill)
            skills[skill] += (
                Dice("2D3").roll(stream(f"{skill} gain"), shown=shown, what=f"{creature.name}’s {skill}").total
            )
            lines.append(f"{skill} {score} → {skills[skill]}% (rolled {roll})")
        else:
            lines.append(f"{skill} stays {score}% (rolled {roll})")
    after = creature.but(skills=skills, ticks=())
    text = f"{creature.name}: {', '.join(lines) or 'no ticks'}."
    if is_shaman(after, rules) and not is_shaman(creature, rules):
        text += f" {after.name} is now a shaman!"
    return Outcome(text, skills != creature.skills, (after,))


def magic_skills(creature: Creature, rules: Rules = BUILT_IN) -> dict[str, int]:
    return {name: creature.skills[name] for name in skill_names("magic", rules) if name in creature.skills}


def is_shaman(creature: Creature, rules: Rules = BUILT_IN) -> bool:
    """Two magic skills at 50% or more make a shaman."""
    return sum(score >= 50 for score in magic_skills(creature, rules).values()) >= 2
