"""What a `[[link]]` leads to, and which pages link to something."""

from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from gmkit import rulebook
from gmkit.hominid.bestiary import blocks
from gmkit.hominid.world import Place
from gmkit.names import fold, match, plain
from gmkit.page import Link
from gmkit.person import Person

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

NOTHING = "nothing"
SUGGESTED = ("person", "page", "picture", "tribe", "village", "place", "beast", "table", "fight", "rule", "villager")


class Target(NamedTuple):
    """`kind` is person, page, tribe, village, fight, beast, place, table, rule, or villager for one not yet met.

    Of namesakes, the earlier kind is meant.
    """

    kind: str
    name: str


class Links:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._stamp: object = None
        self._targets: dict[str, Target] = {}

    def _built_in(self) -> dict[str, list[str]]:
        rules = self.campaign.rules
        return {
            "beast": list(blocks(rules)),
            "place": list(rules.rows(Place)),
            "table": list(rules.tables.names),
            "rule": list(rulebook.topics()),
        }

    @property
    def _things(self) -> dict[str, Target]:
        """Everything but people that can be linked to, by each of its names, folded."""
        campaign = self.campaign
        stamp = campaign.store.stamp, campaign.library.tables, campaign.pages.folder.signatures
        if stamp != self._stamp:
            others = {
                "tribe": campaign.tribes.names,
                "village": [each.name for each in campaign.villages.kept],
                "fight": list(campaign.encounters),
                **self._built_in(),
            }
            targets = {fold(name): Target(kind, name) for kind, names in reversed(others.items()) for name in names}
            targets = {
                fold(alias): Target("rule", name) for alias, name in rulebook.topics().spellings.items()
            } | targets
            targets |= {key: Target("page", page.name) for key, page in campaign.pages.known.items()}
            self._stamp, self._targets = stamp, targets
        return self._targets

    def _person(self, name: str) -> Target | None:
        namesakes = self.campaign.people.namesakes(name).values()
        return Target("person", name if name in namesakes else [*namesakes][-1]) if namesakes else None

    def _named(self, name: str) -> Target | None:
        return self._person(name) or self._things.get(fold(name)) or self._villager(name)

    def _villager(self, name: str) -> Target | None:
        return next((Target("villager", each.name) for each in self.campaign.villages.unmet(name)), None)

    def target(self, link: Link) -> Target:
        """A beast can be in the plural, and `/Ug` is a page even if a person has that name. It may be "nothing"."""
        if link.name.startswith("/") and (page := self.campaign.pages.get(link.name)):
            return Target("page", page.name)
        if found := self._named(link.name) or self._named(link.short_name):
            return found
        beast = match(link.name, blocks(self.campaign.rules))
        return Target("beast", beast) if beast else Target(NOTHING, link.short_name)

    def suggestions(self, typed: str, most: int = 8) -> list[Target]:
        """What could be meant by the start of a link. Names that start so come first."""
        wanted = plain(typed)
        with self.campaign.store.transaction():
            pictures = [Target("picture", file.rpartition("/")[2]) for file in self.campaign.pictures.files]
            aliases = [Target("page", alias) for page in self.campaign.pages for alias in page.aliases]
            people = [Target("person", name) for name in self.campaign.people.names_with(typed, most)]
            taken = {fold(each.name) for each in people}
            things = [each for key, each in self._things.items() if key not in taken]
            unmet = islice(self.campaign.villages.unmet(typed, in_part=True), most)
            villagers = [Target("villager", each.name) for each in unmet if fold(each.name) not in taken]
            everything = dict.fromkeys([*people, *things, *aliases, *pictures, *villagers])
        found = [each for each in everything if wanted in plain(each.name)]
        found.sort(key=lambda each: (not plain(each.name).startswith(wanted), SUGGESTED.index(each.kind), each.name))
        return [each._replace(name=linkable(each.name)) for each in found[:most]]

    def mentioning(self, target: Target) -> list[str]:
        """The names of the pages that link to something, or to a namesake of it."""
        wanted = fold(target.name)
        aliases = [key for key, each in self._things.items() if each.name == target.name]
        names = {wanted, *(key for key in aliases if not self._person(key))}

        def leads_there(link: Link) -> bool:
            if fold(link.name) in names:
                return True
            is_roundabout = "/" in link.name or (target.kind == "beast" and bool(match(link.name, [target.name])))
            return is_roundabout and fold(self.target(link).name) == wanted

        return [page.name for page in self.campaign.pages if any(map(leads_there, page.links))]

    def pages_about(self, person: Person) -> list[str]:
        """Any page that has someone's name, and then those that link to them."""
        own = self.campaign.pages.get(person.name)
        others = self.mentioning(Target("person", person.name))
        return list(dict.fromkeys([own.name, *others] if own else others))

    def person(self, name: str) -> str | None:
        """The id of the person whom a link means. Of namesakes, it is the one in the party, or else the oldest."""
        namesakes = self.campaign.people.namesakes(name)
        meant = match(name, namesakes.values(), exactly=True)
        ids = [id for id, known in namesakes.items() if known == meant]
        party = self.campaign.world.party
        return min(ids, key=lambda id: id not in party, default=None)


def linkable(name: str) -> str:
    """A name without the characters that would end its link."""
    return name.translate(str.maketrans("[]#|^", "［］＃｜＾"))
