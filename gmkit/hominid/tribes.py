"""A tribe, with every member a full character."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Self

from gmkit.dice import Dice, Seed, rng, streams
from gmkit.errors import GmkitError
from gmkit.hominid import gear
from gmkit.hominid.attitudes import first_attitudes
from gmkit.hominid.bestiary import beast
from gmkit.hominid.characters import Species, character, roles
from gmkit.hominid.chronicle import Memory
from gmkit.hominid.colour import colour, colour_all
from gmkit.hominid.creature import Creature, frame
from gmkit.hominid.hearths import into_hearths, with_kept
from gmkit.hominid.kin import SEXES, Parents, named_kin, with_kin
from gmkit.hominid.likeness import Names
from gmkit.hominid.members import Maker
from gmkit.hominid.naming import new_name, words
from gmkit.hominid.ties import Tie, first_ties, lasting_ties
from gmkit.hominid.world import SEASONS, regions
from gmkit.names import LONGEST_NAME, find
from gmkit.person import KIN
from gmkit.record import ByName, Name, Record, Text
from gmkit.render import Card
from gmkit.rules import BUILT_IN, Notation, Row, Rules, Words

if TYPE_CHECKING:
    import pandas as pd

GROUP_DICE = {"male": "3D6", "female": "3D6", "child": "2D10", "shaman": "1D4-1", "wanderer": "1D8-1"}
HEARTHLESS = {"shaman": "Shamen", "wanderer": "Wanderers", "child": "Captives"}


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
        """The dice must be able to give its size. The rest is tried on few adults, as every saved row waits for it."""
        _counts(self, Random(0), {})
        fewest = {sex: Dice(Dice(GROUP_DICE[sex]).bare).min for sex in SEXES}
        tribe(preset=self.but(fewest=0), rolls=fewest, seed=0, rules=rules)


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
    members: tuple[Creature, ...]  # the dead too
    ties: tuple[Tie, ...] = ()
    attitudes: ByName[Text] = {}  # toward "The party", and other tribes by name
    gone: ByName[tuple[str, str]] = {}  # the mother and father of each who was once a member
    years: int = 0  # that have passed since its chronicle began
    chronicle: tuple[Memory, ...] = ()

    def __repr__(self) -> str:
        return f"<{self.name}: {len(self)} members>"

    def __len__(self) -> int:
        return len(self.living)

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Creature]:  # type: ignore[override]
        return iter(self.living)

    def __getitem__(self, name: str) -> Creature:
        names = [member.name for member in self.members]
        return self.members[names.index(find(name, names, "member", exactly=True))]

    @property
    def living(self) -> tuple[Creature, ...]:
        return tuple(member for member in self.members if member.hp)

    @property
    def adults(self) -> tuple[Creature, ...]:
        """The living who have come of age."""
        return tuple(member for member in self.living if member.group != "child")

    @property
    def parents(self) -> Parents:
        """The mother and father of everyone who is or was a member."""
        return {**self.gone, **{each.name: (each.mother, each.father) for each in self.members}}

    def names_taken(self, elsewhere: Iterable[str] = ()) -> Names:
        """What no newcomer can be called: anyone who is or was a member, their kin, and the names used `elsewhere`."""
        living = [each.name for each in self.living]
        used = {*self.parents, *named_kin(self.members), *(name for pair in self.gone.values() for name in pair)}
        near = elsewhere.near if isinstance(elsewhere, Names) else []
        return Names([*near, *living], [*sorted(used - {"", *living}), *elsewhere])

    @property
    def leader(self) -> Creature | None:
        return next((member for member in self.living if member.role == "Leader"), None)

    @property
    def families(self) -> dict[str, list[Creature]]:
        """The members at each hearth, and then the shamen and wanderers, who have none. The dead come last."""
        found: dict[str, list[Creature]] = {}
        for member in self.living:
            heading = f"{member.family} hearth" if member.family else HEARTHLESS.get(member.group, "Others")
            found.setdefault(heading, []).append(member)
        dead = [member for member in self.members if not member.alive]
        return found | ({"The dead": dead} if dead else {})

    def without(self, names: Iterable[str]) -> Self:
        """With some members gone. Their names and parents are remembered."""
        leaving = set(names)
        if not leaving:
            return self
        gone = {each.name: (each.mother, each.father) for each in self.members if each.name in leaving}
        members = tuple(each for each in self.members if each.name not in leaving)
        return self.but(members=members, gone={**self.gone, **gone})

    def kin_renamed(self, old: str, new: str) -> Self:
        """With a new name wherever the old one stood for a mother, a father or a mate, and in the chronicle."""

        def follow(member: Creature) -> Creature:
            changes = {kin: new for kin in KIN if getattr(member, kin) == old}
            return member.but(**changes) if changes else member

        gone = {name: tuple(new if each == old else each for each in pair) for name, pair in self.gone.items()}
        named = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)")
        chronicle = tuple(
            line.but(text=named.sub(lambda found: new, line.text)) if old in line.text else line
            for line in self.chronicle
        )
        return self.but(members=tuple(map(follow, self.members)), gone=gone, chronicle=chronicle)

    def reroll(
        self, member: str | Creature, seed: Seed = None, *, taken: Iterable[str] = (), rules: Rules = BUILT_IN
    ) -> Self:
        """With someone new in one member's place, who takes over their age and kin."""
        old = self[member] if isinstance(member, str) else member
        if not old.alive:
            raise GmkitError(f"{old.name} is dead, and cannot be rolled again.")
        if old.locked:
            raise GmkitError(f"{old.name} is locked. Unlock them to roll again.")
        skills = rules.rows(Preset)[self.preset].skills if self.preset in rules.rows(Preset) else ()
        maker = Maker(rng(seed), rules, [old.species], skills, self.names_taken(taken))
        new = maker.member(old.group, old.role, old.sex, old.species)
        new = new.but(family=old.family, age=old.age, mother=old.mother, father=old.father, mate=old.mate)
        new = colour(new, maker.stream("colour"), rules, unlike=self.members, afresh=True)
        ties = lasting_ties(self.ties, (each.name for each in self.members if each is not old))
        members = tuple(new if each is old else each for each in self.members)
        return self.but(members=members, ties=ties).kin_renamed(old.name, new.name)

    @property
    def ids_by_name(self) -> dict[str, str]:
        return {member.name: member.id for member in self.members}

    def for_paper(self) -> Self:
        return self.but(members=tuple(each.for_paper() for each in self.members))

    def to_frame(self) -> "pd.DataFrame":
        return frame(self.members)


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
    all_typed = all(typed.get(group) is not None for group in dice)
    for _ in range(1 if all_typed else 5_000):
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
    preset: str | Preset | None = None,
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
    notable = rules.rows(Preset)[preset] if preset and isinstance(preset, str) else preset
    plan = notable or Preset(name="tribe", region=anywhere)
    kinds = [rules.rows(Species)[name].name for name in ([species] if species else plan.species)]
    home = regions(rules)[region or plan.region]
    counts = _counts(plan, stream("counts"), rolls or {})
    taken = Names([plan.leader, plan.shaman, *(member.name for member in keep), *sorted(named_kin(keep))], taken)
    maker = Maker(stream("members"), rules, kinds, plan.skills, taken)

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
    members = into_hearths(members, stream("families"), rules)
    printed = [beast(plan.shaman, typical=True, rules=rules)] if plan.shaman else []
    shamen = [each.but(group="shaman", role="Shaman", age=None) for each in printed]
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
    spirit = plan.spirit or rules.roll("Spirits", random).first
    camps = camps_in(home.camps, random)
    everyone = with_kin(with_kept(members, keep), stream("kin"), rules=rules)
    coloured = colour_all(everyone, stream("colour"), rules, keep=keep)
    return Tribe(
        name=plan.name if preset else named_after(spirit, random, rules),
        species=kinds[0],
        region=home.name,
        preset=plan.name if preset else "",
        spirit=spirit,
        camps=camps,
        trouble=plan.trouble or rules.roll("Troubles", random).text,
        description=plan.description,
        members=coloured,
        ties=first_ties(coloured, stream("ties"), rules),
        attitudes=first_attitudes(plan.name if preset else "", stream("attitudes"), rules),
    )


def named_after(spirit: str, random: Random, rules: Rules) -> str:
    epithet = random.choice(words("epithet", rules))
    totem = " ".join(spirit.split()[:2])
    return f"People of the {epithet} {totem}"[:LONGEST_NAME]


def camps_in(places: Sequence[str], random: Random) -> dict[str, str]:
    return dict(zip(SEASONS, random.sample(places, min(len(places), len(SEASONS))), strict=False))
