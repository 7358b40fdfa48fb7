"""What there is to find in a campaign, and the words that find each thing."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gmkit.campaign.records import Line, SavedTribe
from gmkit.campaign.search.hits import Findable, Hit, excerpt
from gmkit.dandanon import Village
from gmkit.hominid.bestiary import BeastBlock, PersonBlock
from gmkit.hominid.fight import Fight
from gmkit.hominid.gathering import THE_PARTY
from gmkit.hominid.world import Place
from gmkit.names import count, fold
from gmkit.page import Page
from gmkit.person import Person
from gmkit.rolltables import Entry
from gmkit.rulebook import Topic
from gmkit.rules.lists import MARKS, Cells

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

LISTS_WITH_CARDS = {
    BeastBlock.file: ("beast", "habitat"),
    PersonBlock.file: ("beast", "habitat"),
    Place.file: ("place", "description"),
}
"""The lists whose rows are a kind of their own, each with the column that says most about one."""


class Home(NamedTuple):
    standing: int
    name: str


def homes(campaign: "Campaign", ids: Sequence[str]) -> dict[str, Home]:
    """Where each of some people belongs, if they are settled."""
    found = dict.fromkeys(campaign.people.settled_among(ids), Home(1, ""))
    for saved in campaign.store.groups_of(SavedTribe, *ids):
        found |= dict.fromkeys(found.keys() & saved.members, Home(2, saved.tribe.name))
    return found | dict.fromkeys(found.keys() & campaign.world.party, Home(0, THE_PARTY))


def _line_of(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def person(who: Person, home: Home) -> Findable:
    """The party comes first, then the kept, the members of tribes, and the dead."""
    detail = _line_of("" if who.alive else "Dead", who.about, home.name)
    standing = home.standing if who.alive else 3
    text = _line_of(who.notes, detail, who.look, who.want, who.quirk)
    return Findable(Hit("person", who.name, detail, who.id), [who.name], text, standing)


def tribe(saved: SavedTribe) -> Findable:
    it = saved.tribe
    detail = _line_of(it.species, it.region, count(len(saved.members), "member"))
    text = _line_of(it.description, it.trouble, it.spirit, it.species, it.region)
    return Findable(Hit("tribe", it.name, detail, it.name), [it.name], text)


def village(id: str, it: Village) -> Findable:
    """The name of anyone in it finds it too."""
    names = ", ".join(map(it.name_of, range(len(it))))
    return Findable(Hit("village", it.name, it.about, id), [it.name], names)


def fight(it: Fight) -> Findable:
    labels = ", ".join(each.label for each in it.combatants)
    detail = excerpt(_line_of("Over" if it.over else "", labels))
    return Findable(Hit("fight", it.name, detail, it.id), [it.name], _line_of(it.notes, labels), standing=it.over)


def line(it: Line) -> Findable:
    return Findable(Hit("journal", it.text, "", it.id), text=it.text)


def page(it: Page) -> Findable:
    detail = f"Also called {', '.join(it.aliases)}" if it.aliases else it.text
    return Findable(Hit("page", it.name, excerpt(detail), it.name), [it.name, *it.aliases], it.text)


def rule(topic: Topic) -> Findable:
    hit = Hit("rule", topic.name, excerpt(_line_of(topic.game, topic.summary)), topic.name)
    return Findable(hit, [topic.name, *topic.aliases], _line_of(topic.text, topic.ruling))


def table(name: str, rows: int) -> Findable:
    return Findable(Hit("table", name, count(rows, "row") if rows else "It cannot be read", name), [name])


def rows_of_table(name: str, entries: Sequence[Entry]) -> Iterator[Findable]:
    for number, entry in enumerate(entries):
        text = entry.text
        yield Findable(Hit("row", text, f"{name}, {entry.span}", name, number), text=text)


def rows_of_list(name: str, rows: Sequence[Cells]) -> Iterator[Findable]:
    kind, telling = LISTS_WITH_CARDS.get(fold(name), ("row", ""))
    for number, cells in enumerate(rows):
        title = cells["name"]
        told = [cell for column, cell in cells.items() if column not in ("name", *MARKS)]
        text = _line_of(*(cell for cell in told if any(map(str.isalpha, cell))))
        if kind == "row":
            yield Findable(Hit(kind, title, excerpt(_line_of(name, text)), name, number), [title], text)
        else:
            yield Findable(Hit(kind, title, excerpt(cells.get(telling, "")), title), [title], text)
