"""What the players may see. It is built field by field, so a secret has no way in."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from gmkit.campaign.disk import digest_of
from gmkit.campaign.encounter import Encounter
from gmkit.hominid.fight import PARTY, Fight
from gmkit.person import Person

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
    delaying: bool = False


@dataclass(frozen=True)
class PlayersView:
    round: int = 0
    order: tuple[Seen, ...] = ()
    log: tuple[str, ...] = ()  # newest first
    read_aloud: str = ""
    picture: str = ""  # what its address ends in, which says nothing of its file


def health_in_words(person: Person) -> str:
    hp, max_hp = person.known_hp()
    if hp == max_hp:
        return "unhurt"
    if hp > max_hp / 2:
        return "hurt"
    if hp > max_hp / 4:
        return "badly hurt"
    return "near death" if person.alive else "dead"


def _picture(campaign: "Campaign") -> str:
    file = campaign.world.picture
    return (digest_of(repr(version).encode()) or "") if file and (version := campaign.pictures.version(file)) else ""


def players_view(campaign: "Campaign") -> PlayersView:
    """The fight whose turn was last advanced, and any text or picture that the GM has sent."""
    with campaign.store.transaction():
        world = campaign.world
        fight = campaign.store.get(Fight, world.shown)
        if world.blank:
            return PlayersView()
        sent = PlayersView(read_aloud=world.read_aloud, picture=_picture(campaign))
        if fight is None or not fight.round:
            return sent
        encounter = Encounter(campaign, fight.id)
        people = encounter.people
        lines = encounter.log(100)
    secret = {each.id for each in fight.combatants if fight.secret(each)}
    order = []
    for each in (each for each in fight.combatants if each.id not in secret):
        person = people[each.id]
        health = each.status if each.status and person.alive else health_in_words(person)
        seen = Seen(each.label, each.id == fight.current, health, delaying=each.delaying)
        order.append(replace(seen, hp=person.hp, max_hp=person.max_hp) if each.side == PARTY else seen)
    public = [line.public for line in reversed(lines) if line.public and secret.isdisjoint(line.about)]
    return replace(sent, round=fight.round, order=tuple(order), log=tuple(public[:LINES]))
