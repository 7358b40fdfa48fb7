"""Bringing people into a saved fight, or copies of them into a rehearsal."""

from collections.abc import Sequence
from random import Random

from gmkit.campaign.people import People, listed
from gmkit.campaign.store import new_id
from gmkit.errors import GmkitError
from gmkit.hominid.bestiary import blocks
from gmkit.hominid.characters import Species
from gmkit.hominid.fight import Combatant, Fight
from gmkit.person import Person
from gmkit.rules import Rules


def enlist(
    fight: Fight,
    newcomers: Sequence[Person],
    people: People,
    random: Random,
    rules: Rules,
    *,
    side: str,
    hidden: bool,
    arrives: int,
) -> list[Combatant]:
    """Save the fight with those of the `newcomers` who are not yet in it, and return their places in it."""
    kinds = {name for name, block in blocks(rules).items() if not block.unique} | rules.rows(Species).keys()
    added = []
    for person in newcomers:
        if fight.has(person.id, person.name):
            continue
        label = fight.new_label(person.name, numbered=person.name in kinds)
        if fight.rehearsal:
            person = people.copy(person, label)
        else:
            person = people.enrol(person if person.id else person.but(name=label))
        person.known_hp()  # which refuses a character whose HP has yet to be typed
        lot = round(random.random(), 6)
        new = Combatant(id=person.id, label=label, side=side, rank=(person.order, lot), hidden=hidden, arrives=arrives)
        fight = fight.add(new)
        added.append(fight[person.id])
    if not added:
        raise GmkitError(f"{listed(each.name for each in newcomers)}: already in {fight.name}.")
    people.store.put(fight)
    return added


def rehearsal(fight: Fight, name: str, people: People) -> Fight:
    """Save a copy of a fight under another `name`, with copies of its people and an empty log."""
    ids = {each.id: people.copy(people[each.id]).id for each in fight.combatants}
    copy = fight.recast(ids).but(id=new_id(), name=name, lines=0, rehearsal=True)
    people.store.put(copy)
    return copy
