"""Who lives with whom: the shape of one household, with its ages and kin."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from pydantic import Field

from gmkit.dandanon.ages import Ages
from gmkit.dandanon.naming import SEXES, Sex
from gmkit.errors import GmkitError
from gmkit.rules import Row


class HouseholdKind(Row):
    """`youngest` and `oldest` are the head's age, and `parent` is whether one of the head's lives there."""

    file = "village-households"
    what = "kind of household"
    share: int = Field(1, ge=1)
    youngest: int = Field(20, ge=0, le=200)
    oldest: int = Field(70, ge=0, le=200)
    mate: bool = False
    fewest_children: int = Field(0, ge=0, le=30)
    most_children: int = Field(0, ge=0, le=30)
    parent: bool = False

    def model_post_init(self, context: object) -> None:
        if self.youngest > self.oldest or self.fewest_children > self.most_children:
            raise GmkitError("The youngest is older than the oldest, or the fewest children are more than the most.")

    @property
    def adults(self) -> int:
        return 1 + self.mate + self.parent


@dataclass(slots=True)
class Member:
    """Kin are given by their place in the household."""

    sex: Sex
    years: int  # a human's
    mother: int | None = None
    father: int | None = None
    mate: int | None = None

    def born_to(self, parent: Member, place: int) -> None:
        if parent.sex == "female":
            self.mother = place
        else:
            self.father = place


def household(room: int, kinds: Sequence[HouseholdKind], ages: Ages, random: Random) -> list[Member]:
    """At least one person and at most `room`: the head, a mate, their children from the eldest, and an old parent."""
    fitting = [kind for kind in kinds if kind.adults + kind.fewest_children <= room] or [HouseholdKind(name="Alone")]
    [kind] = random.choices(fitting, [kind.share for kind in fitting])
    head = Member(random.choice(SEXES), max(random.randint(kind.youngest, kind.oldest), ages.grown))
    members = [head]
    if kind.mate:
        years = head.years + random.randint(-ages.between_mates, ages.between_mates)
        sex: Sex = "male" if head.sex == "female" else "female"
        members.append(Member(sex, max(min(years, ages.oldest), ages.grown), mate=0))
        head.mate = 1
    children = min(random.randint(kind.fewest_children, kind.most_children), room - kind.adults)
    members += _children(members, children, ages, random)
    if kind.parent and (possible := _ages_of_a_parent(head, ages)):
        parent = Member(random.choice(SEXES), random.choice(possible))
        head.born_to(parent, len(members))
        members.append(parent)
    return members


def _ages_of_a_parent(child: Member, ages: Ages) -> range:
    return range(child.years + ages.grown + 1, min(child.years + ages.last_child, ages.oldest + 1))


def _children(parents: list[Member], most: int, ages: Ages, random: Random) -> list[Member]:
    """Each is born in another year, while both parents were grown and the younger was not too old."""
    younger = min(parent.years for parent in parents)
    mother = next((parent.years for parent in parents if parent.sex == "female"), younger)
    possible = range(max(mother - ages.last_child + 1, 0), min(younger - ages.grown, ages.leaves_home))
    born = sorted(random.sample(possible, min(most, len(possible))), reverse=True)
    children = [Member(random.choice(SEXES), years) for years in born]
    for child in children:
        for place, parent in enumerate(parents):
            child.born_to(parent, place)
    return children
