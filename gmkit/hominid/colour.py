"""A look, a want and a quirk for each hominid."""

from collections.abc import Collection, Iterable, Sequence
from random import Random

from gmkit.dice import Seed, rng, streams
from gmkit.errors import GmkitError
from gmkit.hominid.creature import Creature
from gmkit.hominid.stages import Stages, stage
from gmkit.person import Person
from gmkit.rules import BUILT_IN, Row, Rules, Words

QUICK_TRIES = 12  # at a row that suits, before the whole table is searched


class Trait(Row):
    """Its name is its words. An empty column leaves out nobody, except that babies have only their own rows."""

    ages: Stages = ("child", "adult", "old")
    sex: str = ""
    species: Words = ()
    roles: Words = ()
    person: str = ""  # the only one who has it

    def is_first_choice(self, who: Creature) -> bool:
        return self.person == who.name

    def suits(self, who: Creature) -> bool:
        return (
            stage(who) in self.ages
            and self.person in ("", who.name)
            and self.sex.lower() in ("", who.sex)
            and (not self.species or who.species in self.species)
            and (not self.roles or who.role in self.roles)
        )


class Look(Trait):
    file = "hominid-looks"
    what = "look"


class Want(Trait):
    file = "hominid-wants"
    what = "want"

    def is_first_choice(self, who: Creature) -> bool:
        """A slave has more pressing wants than the free."""
        return super().is_first_choice(who) or (who.role == "Slave" and "Slave" in self.roles)


class Quirk(Trait):
    file = "hominid-quirks"
    what = "quirk"


TRAITS: dict[str, type[Trait]] = {"look": Look, "want": Want, "quirk": Quirk}


def _pick(rows: Sequence[Trait], person: Creature, random: Random, used: Collection[str]) -> str:
    """A row that is meant for the person, or else one that suits them, and if possible is not `used`."""
    own = [row for row in rows if row.is_first_choice(person)]
    random.shuffle(own)
    for row in own + random.choices(rows, k=QUICK_TRIES):
        if row.name not in used and row.suits(person):
            return row.name
    suited = [row.name for row in rows if row.suits(person)]
    return random.choice([words for words in suited if words not in used] or suited or [""])


def colour(
    person: Creature, seed: Seed = None, rules: Rules = BUILT_IN, *, unlike: Iterable[Person] = (), afresh: bool = False
) -> Creature:
    """With a look, a want and a quirk that suit them. A beast gets none.

    What they have already stays, unless it is a row that no longer suits them, as when a child has grown up.

    Args:
        unlike: People whose own are not repeated, while the tables have others.
        afresh: Replace what they have.
    """
    if person.beast:
        return person
    random = rng(seed)
    others = list(unlike)
    changes = {}
    for trait, kind in TRAITS.items():
        rows = rules.rows(kind)
        words = getattr(person, trait)
        if afresh or not words or (words in rows and not rows[words].suits(person)):
            used = {getattr(each, trait) for each in others}
            changes[trait] = _pick(list(rows.values()), person, random, used)
    return person.model_copy(update=changes)


def colour_all(
    members: Iterable[Creature], seed: Seed, rules: Rules, *, keep: Sequence[Creature] = ()
) -> tuple[Creature, ...]:
    """A new tribe's members, each unlike the others. Those to `keep` stay as they are."""
    stream = streams(seed)
    kept = {each.name for each in keep}
    done: list[Creature] = []
    for each in members:
        is_new = each.name not in kept
        done.append(colour(each, stream(each.name), rules, unlike=[*keep, *done], afresh=True) if is_new else each)
    return tuple(done)


def roll_trait(person: Creature, trait: str, seed: Seed, rules: Rules, *, unlike: Iterable[Person] = ()) -> str:
    """Another "look", "want" or "quirk" than the one that they have."""
    rows = [row for row in rules.rows(TRAITS[trait]).values() if row.name != getattr(person, trait)]
    rows = [row for row in rows if row.suits(person)]
    if not rows:
        raise GmkitError(f"The table has no other {trait} that suits {person.name}.")
    return _pick(rows, person, rng(seed), {getattr(each, trait) for each in unlike})
