"""Keeping the indexes like the campaign, by reading only what has changed, a little at a time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any, Protocol

from gmkit import rulebook
from gmkit.campaign.lists import rows_of
from gmkit.campaign.records import KINDS, Line, SavedTribe, SavedVillage, World
from gmkit.campaign.search import sources
from gmkit.campaign.search.changes import Changes
from gmkit.campaign.search.hits import Findable
from gmkit.campaign.search.index import Index
from gmkit.dandanon import Character
from gmkit.errors import GmkitError
from gmkit.hominid import Creature
from gmkit.hominid.fight import Fight
from gmkit.page import Page
from gmkit.rules import Tables

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

# How much is read at a time, which keeps a tap waiting for some tens of milliseconds at most.
RECORDS_AT_A_TIME = {"tribe": 100, "person": 200, "village": 1, "fight": 50, "journal": 1000}
CHARACTERS_AT_A_TIME = 100_000
ROWS_AT_A_TIME = 1000

HIT_KINDS = {
    KINDS[Creature]: "person",
    KINDS[Character]: "person",
    KINDS[SavedTribe]: "tribe",
    KINDS[SavedVillage]: "village",
    KINDS[Fight]: "fight",
    KINDS[Line]: "journal",
}
"""The kind of hit for each kind of record."""


class Feed(Protocol):
    indexes: Mapping[str, Index]

    def look(self) -> None:
        """Note what has changed."""

    def read_some(self) -> bool:
        """Put some of that into the indexes, and say whether there was any."""


@cache
def rules_index() -> Index:
    return Index({name: [sources.rule(topic)] for name, topic in rulebook.topics().items()})


class RecordsFeed:
    """People, tribes, villages, fights and the journal."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.store = campaign, campaign.store
        self.indexes: Mapping[str, Index] = defaultdict(Index)
        self._changes = Changes(campaign.store)
        self._world = World()
        self._tribes: dict[str, SavedTribe] = {}  # as each was when its members were last marked as stale
        self._villagers: dict[str, tuple[str, str]] = {}  # by id: their village, and the name that it is found by
        self._stale: dict[str, dict[str, None]] = {kind: {} for kind in RECORDS_AT_A_TIME}  # ids, in order

    def look(self) -> None:
        changed = self._changes.since_last_look()
        if changed is None:
            self.indexes, self._tribes = defaultdict(Index), {}
            keys = self.store.query("SELECT kind, id FROM records ORDER BY kind, id")
            self._stale = {kind: {} for kind in RECORDS_AT_A_TIME}
        else:
            keys = sorted(changed)
        for kind, id in keys:
            if kind in HIT_KINDS:
                self._stale[HIT_KINDS[kind]][id] = None
        world = self.campaign.world
        for listing in ("party", "kept", "passing"):
            self._moved(getattr(self._world, listing), getattr(world, listing))
        self._world = world

    def _moved(self, before: Sequence[str], after: Sequence[str]) -> None:
        """Whoever has come or gone has another home."""
        self._stale["person"] |= dict.fromkeys(sorted({*before} ^ {*after}))

    def _follow(self, id: str, new: SavedTribe | None) -> None:
        """People are found under their tribe's name, so a change to a tribe can be a change to its members."""
        old = self._tribes.pop(id, None)
        if old and new and old.tribe.name == new.tribe.name:
            self._moved(old.members, new.members)
        else:
            for each in filter(None, [old, new]):
                self._moved((), each.members)
        if new:
            self._tribes[id] = new

    def _follow_villagers(self, ids: Sequence[str]) -> None:
        """A village is found by its people's names, so a new name is a change to it."""
        for id in self._villagers.keys() & ids:
            village, name = self._villagers[id]
            if not (person := self.campaign.people.get(id)) or person.name != name:
                self._stale["village"][village] = None

    def _read_village(self, saved: SavedVillage) -> Findable:
        village = self.campaign.villages[saved.id]
        self._villagers |= {id: (saved.id, village.name_of(number)) for number, id in saved.met}
        return sources.village(saved.id, village)

    def read_some(self) -> bool:
        for kind, stale in self._stale.items():
            if ids := list(islice(stale, RECORDS_AT_A_TIME[kind])):
                found = self._read(kind, ids)
                self.indexes[kind].replace({id: [found[id]] if id in found else [] for id in ids})
                for id in ids:
                    del stale[id]
                return True
        return False

    def _read(self, kind: str, ids: Sequence[str]) -> dict[str, Findable]:
        """Those that are still there. Neither those who are only in a fight nor a rehearsal's lines are found."""
        match kind:
            case "person":
                self._follow_villagers(ids)
                homes = sources.homes(self.campaign, ids)
                people = self.campaign.people.many(id for id in ids if id in homes)
                return {each.id: sources.person(each, homes[each.id]) for each in people}
            case "tribe":
                tribes = {each.id: each for each in self.store.many(SavedTribe, ids)}
                for id in ids:
                    self._follow(id, tribes.get(id))
                return {id: sources.tribe(each) for id, each in tribes.items()}
            case "village":
                kept = [each for each in self.store.many(SavedVillage, ids) if each.kept]
                return {each.id: self._read_village(each) for each in kept}
            case "fight":
                return {each.id: sources.fight(each) for each in self.store.many(Fight, ids)}
            case _:
                return {each.id: sources.line(each) for each in self.store.many(Line, ids)}


class PagesFeed:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.indexes: Mapping[str, Index] = defaultdict(Index)
        self._signatures: object = None
        self._pages: dict[str, Page] = {}
        self._stale: set[str] = set()

    def look(self) -> None:
        if (signatures := self.campaign.pages.folder.signatures) is not self._signatures:
            pages = {page.name: page for page in self.campaign.pages}
            self._stale |= {name for name in pages | self._pages if pages.get(name) is not self._pages.get(name)}
            self._signatures, self._pages = signatures, pages

    def read_some(self) -> bool:
        read: dict[str, list[Findable]] = {}
        size = 0
        while self._stale and size < CHARACTERS_AT_A_TIME:
            page = self._pages.get(name := self._stale.pop())
            read[name] = [sources.page(page)] if page else []
            size += len(page.text) if page else 0
        if read:
            self.indexes["page"].replace(read)
        return bool(read)


class TablesFeed:
    """Roll tables and lists, and their rows, among which are the beasts and the places."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.indexes: Mapping[str, Index] = defaultdict(Index)
        self._tables = Tables()
        self._names: set[str] = set()
        self._rows: dict[str, Sequence[Any]] = {}  # as each table was when it was last read
        self._unchecked: list[str] = []

    def look(self) -> None:
        if (tables := self.campaign.library.tables) is not self._tables:
            self._tables, self._names = tables, {*tables.names, *tables.lists}
            self._unchecked = [*tables.names, *tables.lists, *(self._rows.keys() - self._names)]

    def read_some(self) -> bool:
        if not self._unchecked:
            return False
        read: dict[str, list[Findable]] = {}
        size = 0
        while self._unchecked and size < ROWS_AT_A_TIME:
            name = self._unchecked.pop()
            if name not in self._names:
                del self._rows[name]
                read[name] = []
            elif (rows := self._rows_of(name)) != self._rows.get(name):
                self._rows[name] = rows
                findables = sources.rows_of_list if name in self._tables.lists else sources.rows_of_table
                read[name] = [sources.table(name, len(rows)), *findables(name, rows)]
                size += len(rows)
        for kind in ("table", "row", "beast", "place"):
            self.indexes[kind].replace(
                {name: [each for each in reversed(things) if each.hit.kind == kind] for name, things in read.items()}
            )
        return True

    def _rows_of(self, name: str) -> Sequence[Any]:
        if name in self._tables.lists:
            return list(rows_of(self._tables, name).values())
        try:
            return self._tables.table(name).entries
        except GmkitError:
            return ()
