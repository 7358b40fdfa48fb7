"""A tribe, with every member a full character."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Self

from gmkit.dice import Dice, Seed, half_up, rng, streams
from gmkit.errors import GmkitError
from gmkit.hominid import gear
from gmkit.hominid.attitudes import first_attitudes
from gmkit.hominid.bestiary import beast
from gmkit.hominid.characters import Role, Species, bare, character, roles
from gmkit.hominid.colour import colour, colour_all
from gmkit.hominid.creature import Creature, frame
from gmkit.hominid.likeness import Names
from gmkit.hominid.naming import new_name, words
from gmkit.hominid.skills import base, skill_names
from gmkit.hominid.ties import Tie, first_ties, lasting_ties
from gmkit.hominid.world import SEASONS, regions
from gmkit.names import LONGEST_NAME, find
from gmkit.record import ByName, Name, Record, Text
from gmkit.render import Card
from gmkit.rules import BUILT_IN, Notation, Row, Rules, Words

if TYPE_CHECKING:
    import pandas as pd

GROUP_DICE = {"male": "3D6", "female": "3D6", "child": "2D10", "shaman": "1D4-1", "wanderer": "1D8-1"}
HEARTHLESS = {"shaman": "Shamen", "wanderer": "Wanderers", "child": "Captives"}
SEXES = ("male", "female")


class Preset(Row):
    """One of the tribes that the book names."""

    file = "tribes"
    what = "notable tribe"
    species: Words = ("Human",)  # drawn from evenly, so a repeat is a weight
    region: str
    fewest: int = 0
    most: int = 999
    leader: str = ""
    leader_sex: str = ""
    shaman: str = ""  # a printed person
    roles: Words = ()
    skills: Words = ()  # in which every adult is experienced
    wares: Words = ()  # which the leader holds for the tribe
    slaves: Notation = "0"  # of the children
    spirit: str = ""
    trouble: str = ""
    description: str = ""

    def check(self, rules: Rules) -> None:
        tribe(preset=self.name, seed=0, rules=rules)


class Tribe(Record, Card):
    card = "tribe"
    name: Name
    species: str
    region: str
    preset: str = ""
    spirit: str
    camps: ByName[str]
    trouble: str
    description: str = ""
    members: tuple[Creature, ...]
    ties: tuple[Tie, ...] = ()
    attitudes: ByName[Text] = {}  # toward "The party", and other tribes by name

    def __repr__(self) -> str:
        return f"<{self.name}: {len(self)} members>"

    def __len__(self) -> int:
        return len(self.members)

    def __iter__(self) -> Iterator[Creature]:  # type: ignore[override]
        return iter(self.members)

    def __getitem__(self, name: str) -> Creature:
        names = [member.name for member in self.members]
        return self.members[names.index(find(name, names, "member", exactly=True))]

    @property
    def leader(self) -> Creature | None:
        return next((member for member in self.members if member.role == "Leader"), None)

    @property
    def families(self) -> dict[str, list[Creature]]:
        """The members at each hearth, and then the shamen and wanderers, who have none."""
        found: dict[str, list[Creature]] = {}
        for member in self.members:
            heading = f"{member.family} hearth" if member.family else HEARTHLESS.get(member.group, "Others")
            found.setdefault(heading, []).append(member)
        return found

    def reroll(
        self, member: str | Creature, seed: Seed = None, *, taken: Iterable[str] = (), rules: Rules = BUILT_IN
    ) -> Self:
        """With someone new in one member's place."""
        old = self[member] if isinstance(member, str) else member
        if old.locked:
            raise GmkitError(f"{old.name} is locked. Unlock them to roll again.")
        skills = rules.rows(Preset)[self.preset].skills if self.preset in rules.rows(Preset) else ()
        maker = _Maker(rng(seed), rules, [old.species], skills, Names([each.name for each in self.members], taken))
        new = maker.member(old.group, old.role, old.sex, old.species).but(family=old.family)
        new = colour(new, maker.stream("colour"), rules, unlike=self.members, afresh=True)
        ties = lasting_ties(self.ties, (each.name for each in self.members if each is not old))
        return self.but(members=tuple(new if each is old else each for each in self.members), ties=ties)

    @property
    def ids_by_name(self) -> dict[str, str]:
        return {member.name: member.id for member in self.members}

    def for_paper(self) -> Self:
        return self.but(members=tuple(each.for_paper() for each in self.members))

    def to_frame(self) -> "pd.DataFrame":
        return frame(self.members)


class _Maker:
    """Makes the members of one tribe, each under a name of their own."""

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
        person = character(
            kind.name, random, name=name, role=job, experience=() if group == "wanderer" else self.skills, rules=rules
        )
        return person.but(skills=person.skills | (self.magic(person, random) if group == "shaman" else {}), **details)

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


def stranger(seed: Seed = None, *, taken: Iterable[str] = (), rules: Rules = BUILT_IN) -> Creature:
    """An adult of any species, sex and role, with a name that is not `taken`."""
    random = rng(seed)
    name, meaning = new_name(random, rules, taken)
    person = character(random.choice(list(rules.rows(Species))), random, name=name, rules=rules)
    return person.but(meaning=meaning, sex=random.choice(SEXES))


def _counts(preset: Preset, random: Random, rolls: Mapping[str, int | None]) -> dict[str, int]:
    """The printed dice, of which those not typed are rolled again until they fit what is told of the tribe."""
    slaves = Dice(preset.slaves).max
    typed = {find(group, GROUP_DICE, "group"): shown for group, shown in rolls.items()}
    dice = {group: Dice(notation) for group, notation in GROUP_DICE.items()}
    for _ in range(5_000):
        counts = {
            group: each.roll(random, shown=typed.get(group), what=f"the {group} group").total
            for group, each in dice.items()
        }
        fits = preset.fewest <= sum(counts.values()) <= preset.most and counts["child"] >= slaves
        if fits and (counts["shaman"] or not preset.shaman):
            return counts
    needs = [f"{preset.fewest} to {preset.most} members"]
    if slaves:
        needs.append(f"{slaves} children")
    if preset.shaman:
        needs.append("a shaman")
    raise GmkitError(f"These dice do not give what {preset.name} must have: {', '.join(needs)}.")


def tribe(
    species: str | None = None,
    region: str | None = None,
    seed: Seed = None,
    *,
    preset: str | None = None,
    rolls: Mapping[str, int | None] | None = None,
    keep: Sequence[Creature] = (),
    taken: Iterable[str] = (),
    rules: Rules = BUILT_IN,
) -> Tribe:
    """A tribe by the printed dice, or a notable one.

    Args:
        species, region: By default humans, in any region.
        preset: The name of a notable tribe, such as "Fishers".
        rolls: What real dice showed for some groups, as in `{"male": 11}`, before any minus.
        keep: People who take the place of new members of their group.
        taken: Names that the members' must be easy to tell from.
    """
    stream = streams(seed)
    anywhere = stream("region").choice(list(regions(rules)))
    plan = rules.rows(Preset)[preset] if preset else Preset(name="tribe", region=anywhere)
    kinds = [rules.rows(Species)[name].name for name in ([species] if species else plan.species)]
    home = regions(rules)[region or plan.region]
    counts = _counts(plan, stream("counts"), rolls or {})
    taken = Names([plan.leader, plan.shaman, *(member.name for member in keep)], taken)
    maker = _Maker(stream("members"), rules, kinds, plan.skills, taken)

    random = stream("adults")
    sexes = [sex for sex in SEXES for _ in range(counts[sex])]
    adults = random.sample(sexes, len(sexes))
    if plan.leader_sex in SEXES:
        adults.insert(0, adults.pop(adults.index(plan.leader_sex)))
    ranks = ["Leader"] + ["Elder"] * random.randint(2, 3)
    jobs = ranks + random.choices(plan.roles or roles("adult", rules), k=len(adults) - len(ranks))
    members = [maker.member(sex, job, sex) for sex, job in zip(adults, jobs, strict=True)]
    slaves = Dice(plan.slaves).roll(stream("slaves")).total
    members += [maker.member("child", "Child") for _ in range(counts["child"] - slaves)]
    members = _into_families(members, stream("families"), rules)
    shamen = [beast(plan.shaman, typical=True, rules=rules).but(group="shaman", role="Shaman")] if plan.shaman else []
    members += shamen + [maker.member("shaman", "Shaman") for _ in range(counts["shaman"] - len(shamen))]
    members += [maker.member("child", "Slave", species="Human") for _ in range(slaves)]
    members += [maker.wanderer() for _ in range(counts["wanderer"])]

    if plan.leader:
        rivals = [members[0], *(maker.member(members[0].group, "Leader", members[0].sex) for _ in range(7))]
        best = max(rivals, key=lambda each: sum(each.characteristics.values()))  # a name is not made by chance
        members[0] = best.but(name=plan.leader, meaning="", family=members[0].family)
    random = stream("lore")
    stock = [gear.make(gear.catalogue(rules)[name], random) for name in plan.wares]
    members[0] = gear.give(members[0], *stock, rules=rules)
    spirit = plan.spirit or next(iter(rules.roll("Spirits", random).cells.values()))
    camps = random.sample(home.camps, min(len(home.camps), len(SEASONS)))
    everyone = colour_all(_with_kept(members, keep), stream("colour"), rules, keep=keep)
    return Tribe(
        name=plan.name if preset else _named_after(spirit, random, rules),
        species=kinds[0],
        region=home.name,
        preset=plan.name if preset else "",
        spirit=spirit,
        camps=dict(zip(SEASONS, camps, strict=False)),
        trouble=plan.trouble or rules.roll("Troubles", random).text,
        description=plan.description,
        members=everyone,
        ties=first_ties(everyone, stream("ties"), rules),
        attitudes=first_attitudes(plan.name if preset else "", stream("attitudes"), rules),
    )


def _named_after(spirit: str, random: Random, rules: Rules) -> str:
    epithet = random.choice(words("epithet", rules))
    totem = " ".join(spirit.split()[:2])
    return f"People of the {epithet} {totem}"[:LONGEST_NAME]


def _into_families(members: list[Creature], random: Random, rules: Rules) -> list[Creature]:
    """Each hearth has a man and a woman, and a share of the other adults and the children. The leader comes first."""
    by_sex = [[member for member in members if member.group == sex] for sex in SEXES]
    names = words("first", rules)
    hearths = random.sample(names, min(*map(len, by_sex), len(members) // 5 + 1, len(names)))
    family = {member.name: hearths[i % len(hearths)] for adults in by_sex for i, member in enumerate(adults)}
    placed = [member.but(family=family.get(member.name) or random.choice(hearths)) for member in members]
    return sorted(placed, key=lambda member: hearths.index(member.family))


def _can_replace(kept: Creature, new: Creature) -> bool:
    if "Leader" in (kept.role, new.role):
        return kept.role == new.role
    return kept.group == new.group


def _with_kept(members: list[Creature], keep: Sequence[Creature]) -> list[Creature]:
    """Each kept member replaces the new one most like them, so that the counts and the one leader stand."""
    free = list(range(len(members)))
    for kept in keep:
        places = [i for i in free if _can_replace(kept, members[i])]
        if places:
            place = min(places, key=lambda i: members[i].role != kept.role)
            members[place] = kept.but(family=members[place].family)
            free.remove(place)
        else:
            members.append(kept)
    return members
