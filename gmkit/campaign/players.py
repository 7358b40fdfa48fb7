"""What the players may see. It is built field by field, so a secret has no way in."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gmkit.campaign.encounter import Encounter
from gmkit.hominid import Creature
from gmkit.hominid.fight import PARTY, Fight

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

LINES = 12


@dataclass(frozen=True)
class Seen:
    """A combatant as the players see them. Only their own side has numbers."""

    label: str
    current: bool
    health: str
    hp: int | None = None
    max_hp: int | None = None


@dataclass(frozen=True)
class PlayersView:
    round: int = 0
    order: tuple[Seen, ...] = ()
    log: tuple[str, ...] = ()  # newest first
    read_aloud: str = ""


def health_in_words(creature: Creature) -> str:
    if not creature.alive:
        return "dead"
    share = creature.hp / creature.max_hp
    return "unhurt" if share == 1 else "hurt" if share > 0.5 else "badly hurt" if share > 0.25 else "near death"


def players_view(campaign: "Campaign") -> PlayersView:
    """The fight whose turn was last advanced, and any text that the GM has sent."""
    with campaign.store.transaction():
        world = campaign.world
        fight = campaign.store.get(Fight, world.shown)
        if world.blank or fight is None or not fight.round:
            return PlayersView(read_aloud="" if world.blank else world.read_aloud)
        encounter = Encounter(campaign, fight.id)
        people, lines = encounter.people, encounter.log(100)
    secret = {each.id for each in fight.combatants if fight.secret(each)}
    order = []
    for each in (each for each in fight.combatants if each.id not in secret):
        person = people[each.id]
        numbers = (person.hp, person.max_hp) if each.side == PARTY else (None, None)
        health = each.status if each.status and person.alive else health_in_words(person)
        order.append(Seen(each.label, each.id == fight.current, health, *numbers))
    public = [line.public for line in reversed(lines) if line.public and secret.isdisjoint(line.about)]
    return PlayersView(fight.round, tuple(order), tuple(public[:LINES]), world.read_aloud)
