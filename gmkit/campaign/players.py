"""What all the players may see. It is built field by field, so a secret has no way in."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from gmkit.campaign.disk import digest_of
from gmkit.campaign.encounter import Encounter
from gmkit.hominid.combatant import Combatant
from gmkit.hominid.fight import PARTY, Fight
from gmkit.hominid.labels import as_seen
from gmkit.hominid.stands import Stand, stands
from gmkit.hominid.world import Place, regions
from gmkit.person import Person

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

LINES = 12


@dataclass(frozen=True)
class Seen:
    """A combatant or a member of the party, as the players see them. Only their own side has numbers."""

    label: str
    current: bool
    health: str
    hp: int | None = None
    max_hp: int | None = None
    delaying: bool = False


@dataclass(frozen=True)
class Spot:
    """A name on the map."""

    name: str
    x: int
    y: int


@dataclass(frozen=True)
class Given:
    """A handout. `picture` is as in `PlayersView`."""

    date: str
    text: str
    picture: str


@dataclass(frozen=True)
class PlayersView:
    round: int = 0
    turn: str = ""  # whose it is, unless they are hidden
    next: str = ""
    order: tuple[Seen, ...] = ()
    log: tuple[str, ...] = ()  # newest first
    line: tuple[Stand, ...] = ()
    read_aloud: str = ""
    picture: str = ""  # what its address ends in, which says nothing of its file
    handouts: tuple[Given, ...] = ()  # newest first
    date: str = ""
    place: str = ""
    food: int = 0
    party: tuple[Seen, ...] = ()
    map: tuple[Spot, ...] = ()


def health_in_words(person: Person) -> str:
    if person.hp is None or person.max_hp is None or person.hp == person.max_hp:
        return "unhurt"
    if person.hp > person.max_hp / 2:
        return "hurt"
    if person.hp > person.max_hp / 4:
        return "badly hurt"
    return "near death" if person.alive else "dead"


def pictures_in_view(campaign: "Campaign") -> dict[str, str]:
    """The files that are shown or handed out, by what their addresses end in."""
    with campaign.store.transaction():
        world = campaign.world
        files = [] if world.blank else filter(None, [world.picture, *(it.picture for it in campaign.handouts.given)])
        versions = {file: campaign.pictures.version(file) for file in files}
    return {digest_of(ascii(each).encode()): each[0] for each in versions.items() if each[1]}


def fight_on_show(campaign: "Campaign") -> Fight | None:
    """The one whose turn was last advanced, for as long as it runs."""
    fight = campaign.store.get(Fight, campaign.world.shown)
    return as_seen(fight) if fight and fight.round else None


def players_view(campaign: "Campaign") -> PlayersView:
    """What the GM has sent, any fight on show, and where the party is."""
    with campaign.store.transaction():
        if campaign.world.blank:
            return PlayersView()
        view, fight = _outside_a_fight(campaign), fight_on_show(campaign)
        return _with_fight(view, fight, Encounter(campaign, fight.id)) if fight else view


def own_view(campaign: "Campaign", shared: PlayersView, who: str) -> PlayersView:
    """What one member of the party sees. It is the `shared` view, unless they are hidden from that."""
    with campaign.store.transaction():
        fight = fight_on_show(campaign) if shared.round and who in campaign.world.party else None
        if fight and any(each.id == who and each.hidden for each in fight.combatants):
            return _with_fight(shared, as_seen_by(fight, who), Encounter(campaign, fight.id))
    return shared


def as_seen_by(fight: Fight, who: str) -> Fight:
    """Nobody is hidden from themselves."""
    return as_seen(fight.change(who, hidden=False))


def _next_up(fight: Fight, standing: list[Combatant]) -> Combatant | None:
    """Whose turn follows, of those whom the players see."""
    waiting = [each for each in standing if not each.acted and not fight.is_surprised(each)]
    return next(iter([*waiting, *(each for each in standing if each.delaying), *standing]), None)


def _outside_a_fight(campaign: Campaign) -> PlayersView:
    """A site is on the map only while the party is there."""
    world, rules, place = campaign.world, campaign.rules, campaign.journey.place
    pictures = {file: ending for ending, file in pictures_in_view(campaign).items()}
    given = (Given(each.date, each.text, pictures.get(each.picture, "")) for each in campaign.handouts.given)
    known = {**regions(rules), place: rules.rows(Place)[place]}
    return PlayersView(
        read_aloud=world.read_aloud,
        picture=pictures.get(world.picture, ""),
        handouts=tuple(each for each in given if each.text or each.picture),
        date=world.date,
        place=place,
        food=world.food,
        party=tuple(Seen(each.name, False, health_in_words(each), each.hp, each.max_hp) for each in campaign.party),
        map=tuple(Spot(each.name, each.x, each.y) for each in known.values()),
    )


def _with_fight(view: PlayersView, fight: Fight, encounter: Encounter) -> PlayersView:
    people = encounter.people
    visible = {each.id: each.but(label=fight.seen_as[each.id]) for each in fight.combatants if not fight.secret(each)}
    secret = {each.id for each in fight.combatants} - visible.keys()
    order = []
    for each in visible.values():
        person = people[each.id]
        health = each.status if each.status and person.alive else health_in_words(person)
        seen = Seen(each.label, each.id == fight.current, health, delaying=each.delaying)
        order.append(replace(seen, hp=person.hp, max_hp=person.max_hp) if each.side == PARTY else seen)
    public = [each.public for each in reversed(encounter.log(100)) if each.public and secret.isdisjoint(each.about)]
    standing = [visible[each.id] for each in encounter.standing if each.id in visible]
    following = _next_up(fight, standing)
    return replace(
        view,
        round=fight.round,
        turn=visible[fight.current].label if fight.current in visible else "",
        next=following.label if following else "",
        order=tuple(order),
        log=tuple(public[:LINES]),
        line=stands(standing, fight.current),
    )
