"""A saved person's kin, and rolling their look, want or quirk."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from gmkit.campaign.people import Someone
from gmkit.dandanon import Character
from gmkit.dandanon.colour import colour
from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError
from gmkit.hominid.colour import roll_trait
from gmkit.hominid.creature import of_hominid
from gmkit.names import find
from gmkit.person import Person

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

TRAITS = ("look", "want", "quirk")


class Kin(NamedTuple):
    label: str
    name: str
    id: str  # empty for someone whom the campaign does not have


def _tribe_of(campaign: Campaign, person: Person) -> tuple[str, ...]:
    """The ids of the members of their tribe, if they have one."""
    saved = campaign.tribes.of(person.id)
    return saved.members if saved else ()


def kin_of(campaign: "Campaign", person: Person) -> list[Kin]:
    """Those who are known. A name means the member of their own tribe, or else the only one who has it."""
    named = {"Mother": person.mother, "Father": person.father, "Mate": person.mate}
    at_home = _tribe_of(campaign, person)

    def id_of(name: str) -> str:
        namesakes = list(campaign.people.namesakes(name))
        meant = [id for id in namesakes if id in at_home] or namesakes
        return meant[0] if len(meant) == 1 else ""

    return [Kin(label, name, id_of(name)) for label, name in named.items() if name]


def roll_traits(campaign: "Campaign", who: Someone, traits: Sequence[str] = TRAITS, seed: Seed = None) -> Person:
    """Give someone another look, want or quirk, if possible one that nobody in their tribe or the party has."""
    people = campaign.people
    traits = [find(trait, TRAITS, "trait") for trait in traits]
    with campaign.action(f"Roll {people[who].name}’s {', '.join(traits)}"):
        person = people[who]
        if person.beast:
            raise GmkitError(f"{person.name} is a beast. The tables of looks, wants and quirks are for people.")
        if isinstance(person, Character):
            new = colour(person, seed, campaign.rules)
            return people.edit(person, **{trait: getattr(new, trait) for trait in traits})
        random = rng(seed)
        others = people.many([*_tribe_of(campaign, person), *campaign.world.party])
        rolled = {
            trait: roll_trait(of_hominid(person), trait, random, campaign.rules, unlike=others) for trait in traits
        }
        return people.edit(person, **rolled)
