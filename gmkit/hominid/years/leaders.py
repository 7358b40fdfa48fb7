"""Who leads next."""

from collections.abc import Iterable

from gmkit.hominid import gear
from gmkit.hominid.ages import ages_of
from gmkit.hominid.creature import Creature
from gmkit.hominid.kin import SEXES
from gmkit.hominid.years.annals import Annals, age

FORMER = "Former leader"


def succession(year: Annals) -> None:
    fallen = [each for each in year.members if each.role == "Leader" and not each.alive]
    old = fallen[-1] if fallen else None
    if not any(each.role == "Leader" for each in year.living):
        arrived = [each for each in year.living if each.name in year.newcomers]
        heir = best_leader(year, [*year.free, *arrived], old)
        if heir is None:
            return
        year.change(heir.name, role="Leader")
        if old:
            wording = "Heir" if _is_heir(heir, old) else "Succession"
            year.tell("succession", "succession", wording, heir.name, old.name, old=old.name)
            _hand_on_wares(year, old, heir.name)
        else:
            year.tell("succession", "succession", "New leader", heir.name)
    for place, each in enumerate(year.members):
        if each.role == "Leader" and not each.alive:
            year.members[place] = each.but(role=FORMER)


def best_leader(year: Annals, people: Iterable[Creature], old: Creature | None = None) -> Creature | None:
    """An adult of the tribe, of a leader's age if there is one, by CHA, POW, kinship and luck."""
    prime = ages_of("Leader", year.rules)

    def claim(person: Creature) -> tuple[bool, bool, bool, int]:
        standing = sum(person.characteristics.get(key, 0) for key in ("CHA", "POW"))
        standing += year.dice(f"claim {person.name}").randint(1, 6)
        if old and _is_heir(person, old):
            standing += year.life["Heir's favour"]
        grown = person.group != "child"
        return person.group in SEXES, grown, age(person) in prime, standing if grown else age(person)

    return max(people, key=claim, default=None)


def _is_heir(person: Creature, old: Creature) -> bool:
    return old.name in (person.mother, person.father) or old.mate == person.name


def _hand_on_wares(year: Annals, old: Creature, heir: str) -> None:
    """Only from a leader who died in the course of the year. What lies on a battlefield is the GM's to settle."""
    if old.gear and any(event.key == f"death {old.name}" for event in year.events):
        year.put(gear.give(year.members[year.places[heir]], *old.gear, rules=year.rules))
        year.put(gear.drop(old, *old.gear))
