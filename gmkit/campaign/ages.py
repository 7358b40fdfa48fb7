"""What a campaign from before format 3 gains: ages and kin for its people, and a year for each tribe to be at."""

from collections.abc import Iterable
from random import Random
from typing import Any

from gmkit.campaign.records import SavedTribe, World
from gmkit.dandanon import Character
from gmkit.dandanon.ages import Ages
from gmkit.hominid import Creature, kin
from gmkit.hominid.ages import fitting_age
from gmkit.record import Record
from gmkit.rules import BUILT_IN

Gains = dict[tuple[type, str], dict[str, Any]]
"""New fields for some records, by kind and id."""
KIN = {"age", "mother", "father", "mate"}


def gains(records: Iterable[Record]) -> Gains:
    """The same records always gain the same. Of several versions of one, the first counts."""
    found: dict[str, Any] = {}
    for record in records:
        if isinstance(record, World | SavedTribe | Creature | Character):
            found.setdefault(record.id, record)
    world = found.get("world") or World()
    gained: Gains = {}
    for saved in (each for each in found.values() if isinstance(each, SavedTribe)):
        gained[SavedTribe, saved.id] = {"lived_to": world.years_gone}
        members = [found[id] for id in saved.members if id in found]
        for person in kin.with_kin(members, Random(saved.id), rules=BUILT_IN):
            gained.setdefault((Creature, person.id), person.model_dump(include=KIN, exclude_defaults=True))
    for id, person in found.items():
        if isinstance(person, Character) and person.age is None:
            age = Ages(person.lifespan, BUILT_IN).of_an_adult(Random(id), player=person.player)
            gained[Character, id] = {"age": age}
        elif isinstance(person, Creature) and person.age is None and person.skills and not person.beast:
            gained.setdefault((Creature, id), {"age": fitting_age(person, Random(id), rules=BUILT_IN)})
    return gained
