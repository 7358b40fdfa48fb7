"""Finding the people of a campaign, and where they belong, through the save's `indexes`."""

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

lazy import pandas as pd

from gmkit.campaign.goods import Goods
from gmkit.campaign.indexes import PEOPLE
from gmkit.dandanon import Character
from gmkit.errors import GmkitError, whole
from gmkit.hominid import Creature
from gmkit.hominid.creature import of_hominid
from gmkit.hominid.gathering import THE_PARTY
from gmkit.hominid.skills import skill_names
from gmkit.names import fold, match, plain, unknown, unused_by
from gmkit.person import Person

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

Someone = Person | str
"""Someone who is saved: their record, however old, or their id or name."""
ADEPTS_AT_A_TIME = 8
MOST_ALIKE = 200


def _in_the_world(listing: str) -> str:
    return f"names.id IN (SELECT value FROM records, json_each(data, '$.{listing}') WHERE records.kind = 'world')"


# Conditions on a row of `names`
_IN_THE_PARTY = _in_the_world("party")
_IN_A_TRIBE = "EXISTS (SELECT 1 FROM members WHERE person = names.id AND members.kind = 'tribe')"
_KEPT = f"({_in_the_world('kept')} OR names.kind = 'dandanon' AND NOT {_in_the_world('passing')})"
_SETTLED = f"({_IN_A_TRIBE} OR {_IN_THE_PARTY} OR {_KEPT})"
_AMONG = "IN (SELECT value FROM json_each(?))"


class Census(Goods):
    """The settled are those in the party or a tribe, and the kept. Anyone else is saved only for a fight."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self._folded: dict[str, tuple[object, dict[str, dict[str, str]]]] = {}

    def _names(self, where: str = "1", *values: object, index: str = "") -> dict[str, str]:
        """By id. SQLite keeps no statistics here, so it is told of an `index` that is better than it would guess."""
        table = f"names INDEXED BY names_{index}" if index else "names"
        sql = f"SELECT id, name FROM {table} WHERE {PEOPLE} AND {where} ORDER BY kind, id"
        return dict(self.store.query(sql, *values))

    # By id

    def get(self, id: str) -> Person | None:
        return self.store.get(Creature, id) or self.store.get(Character, id)

    def many(self, ids: Iterable[str]) -> list[Person]:
        """Those who exist, in the order asked for."""
        ids = list(ids)
        found: dict[str, Person] = {each.id: each for each in self.store.many(Creature, ids)}
        if others := [id for id in ids if id not in found]:
            found |= {each.id: each for each in self.store.many(Character, others)}
        return [found[id] for id in ids if id in found]

    def __getitem__(self, who: Someone) -> Person:
        """Someone as they now are. A name that several share means the one in the party, or else a settled one."""
        if found := self.get(who if isinstance(who, str) else who.id):
            return found
        if isinstance(who, Person):
            raise GmkitError(f"{who.name} is not in this campaign. Keep them, or add them to the party or a fight.")
        if found := self._one(who, self._namesakes(who)):
            return found
        raise unknown(who, list(self._alike(who).values()), "person")

    def hominid(self, who: Someone) -> Creature:
        """Someone for a rule of Hominid's. A Dandanon character is refused."""
        return of_hominid(self[who])

    # By name

    def _keyless(self, where: str) -> dict[str, dict[str, str]]:
        """The names that SQL cannot fold, by key and then by id. They are read again after any save."""
        known_at, by_key = self._folded.get(where, (None, {}))
        if (stamp := self.store.stamp) != known_at:
            by_key = {}
            for id, name in self._names(f"key IS NULL AND {where}", index="by_key").items():
                by_key.setdefault(fold(name), {})[id] = name
            self._folded[where] = stamp, by_key
        return by_key

    def _namesakes(self, name: str, where: str = "1") -> dict[str, str]:
        key = fold(str(name))
        keyed = self._names(f"key = ? AND {where}", key, index="by_key") if key.isascii() else {}
        return dict(sorted((self._keyless(where).get(key, {}) | keyed).items()))

    def namesakes(self, name: str) -> dict[str, str]:
        """The names of the settled who have this name in any spelling, by id, oldest first."""
        return self._namesakes(name, _SETTLED)

    def _one(self, name: str, namesakes: dict[str, str]) -> Person | None:
        meant = match(name, namesakes.values(), exactly=True)
        ids = [id for id, known in namesakes.items() if known == meant]
        if len(ids) > 1:
            party = self.campaign.world.party
            ids = [id for id in ids if id in party] or list(self.settled_among(ids)) or ids
        if len(ids) > 1:
            raise GmkitError(f"{len(ids)} people are called {meant}. Pick one from their tribe or fight.")
        return self.get(ids[0]) if ids else None

    def called(self, name: str) -> Person | None:
        """The settled person of that name, if there is one."""
        return self._one(name, self.namesakes(name))

    def _alike(self, name: str, where: str = "1") -> dict[str, str]:
        """A shortlist for "Did you mean": the names that have most of the same pairs of letters."""
        key = fold(str(name))[:12].encode("ascii", "replace").decode()
        pairs = [key[place : place + 2] for place in range(len(key) - 1)] or [key]
        shared = " + ".join(["(instr(key, ?) > 0)"] * len(pairs))
        best = f"SELECT id FROM names WHERE {PEOPLE} ORDER BY {shared} DESC, length(key) LIMIT ?"
        keyless = self._names(f"key IS NULL AND {where}", index="by_key")
        return self._names(f"id IN ({best}) AND {where}", *pairs, MOST_ALIKE) | keyless

    def names_like(self, name: str) -> list[str]:
        """Names of the settled, among which are any that a misspelt name could mean."""
        return list(dict.fromkeys(self._alike(name, _SETTLED).values()))

    def unused_name(self, name: str) -> str:
        """The name, with a number if one of the settled has it."""
        return unused_by(name, lambda option: bool(self.namesakes(option)))

    def names(self) -> list[str]:
        """The names of the settled."""
        return list(self.settled_names().values())

    def settled_names(self) -> dict[str, str]:
        """By id."""
        return self._names(_SETTLED)

    def matching(self, text: str, most: int = 8) -> list[Person]:
        """Up to `most` settled people whose names contain the `text`, in any case and with or without accents.

        Names that start with it come first, and then members of the party. No text gives the party and the kept.
        """
        most = whole("The number of people", most, 0, 1_000_000)
        party = self.campaign.world.party
        if not (typed := plain(text)):
            return self.many([*party, *self._kept_ids()][:most])
        sql = f"""
            SELECT id, name FROM names WHERE {PEOPLE} AND instr(key, ?1) AND {_SETTLED}
            ORDER BY instr(key, ?1) > 1, NOT {_IN_THE_PARTY}, key, id LIMIT ?2
        """
        names = self._keyless_with(typed) | dict(self.store.query(sql, typed, most) if typed.isascii() else [])
        keys = {id: plain(name) for id, name in names.items()}
        ids = sorted(keys, key=lambda id: (not keys[id].startswith(typed), id not in party, keys[id], id))
        return self.many(ids[:most])

    def names_with(self, text: str, most: int) -> list[str]:
        """As `matching`, but each name once, in the order of the alphabet after those that start with the `text`."""
        typed = plain(text)
        sql = f"""
            SELECT DISTINCT name FROM names WHERE {PEOPLE} AND instr(key, ?1) AND {_SETTLED}
            ORDER BY instr(key, ?1) > 1, name LIMIT ?2
        """
        keyed = self.store.query(sql, typed, most) if typed.isascii() else []
        names = {*self._keyless_with(typed).values(), *(name for (name,) in keyed)}
        return sorted(names, key=lambda name: (not plain(name).startswith(typed), name))[:most]

    def _keyless_with(self, typed: str) -> dict[str, str]:
        names = self._names(f"key IS NULL AND {_SETTLED}", index="by_key")
        return {id: name for id, name in names.items() if typed in plain(name)}

    # By how they are

    def living_party(self) -> list[Person]:
        return self.campaign.party.living

    def with_magic(self, text: str = "") -> Iterator[Creature]:
        """The living and settled who know a magic skill, and whose names contain the `text`.

        The party's come first, and then the oldest. They are looked for only as they are asked for.
        """
        typed = plain(text)
        paths = [f'$.skills."{name}"' for name in skill_names("magic", self.campaign.rules)]
        knows = " OR ".join(["json_extract(data, ?) IS NOT NULL"] * len(paths)) or "0"
        adept = f"(SELECT {knows} FROM records WHERE records.kind = 'person' AND records.id = names.id)"
        for where in (_IN_THE_PARTY, f"NOT {_IN_THE_PARTY} AND {_SETTLED}"):
            sql = f"""
                SELECT id FROM names WHERE kind = 'person' AND id > ? AND alive AND (key IS NULL OR instr(key, ?))
                AND {where} AND {adept} ORDER BY id LIMIT {ADEPTS_AT_A_TIME}
            """
            last = ""
            while ids := [id for (id,) in self.store.query(sql, last, typed if typed.isascii() else " ", *paths)]:
                yield from (each for each in self.store.many(Creature, ids) if typed in plain(each.name))
                last = ids[-1]

    def mending(self, *, settled: bool = False) -> list[Creature]:
        """The living whom a day can change: the wounded, the sick, the dosed, the painted and the inspired."""
        where = f"mending AND {_SETTLED}" if settled else "mending"
        return self.store.many(Creature, self._names(where, index="mending"))

    def with_notes(self) -> list[Person]:
        return self.many(self._names("noted", index="noted"))

    def with_kin_called(self, name: str) -> list[Person]:
        """Those of the party and the kept who have a parent or a mate of that name."""
        kin = "json_extract(data, '$.mother'), json_extract(data, '$.father'), json_extract(data, '$.mate')"
        sql = f"SELECT id FROM records WHERE {PEOPLE} AND id {_AMONG} AND ? IN ({kin})"
        ids = json.dumps([*self.campaign.world.party, *self._kept_ids()])
        return self.many(id for (id,) in self.store.query(sql, ids, name))

    def sick(self) -> list[Creature]:
        """The settled who have the disease, or who have died with it."""
        return self.store.many(Creature, self._names(f"sick AND {_SETTLED}", index="sick"))

    @property
    def dandanon(self) -> list[Character]:
        """The Dandanon characters who are kept or in the party."""
        return self.store.many(Character, self._names(f"kind = 'dandanon' AND {_SETTLED}"))

    # Where they belong

    def home_of(self, who: Someone) -> str:
        """Where someone belongs: "The party", their tribe's name, "Kept", or "" if they are only in a fight."""
        id = self[who].id
        if id in self.campaign.world.party:
            return THE_PARTY
        if saved := self.campaign.tribes.of(id):
            return saved.tribe.name
        return "Kept" if self.is_kept(id) else ""

    def _kept_ids(self) -> list[str]:
        world = self.campaign.world
        characters = {id for (id,) in self.store.query("SELECT id FROM records WHERE kind = 'dandanon'")}
        return sorted(characters.difference(world.passing).union(world.kept).difference(world.party))

    @property
    def kept(self) -> list[Person]:
        """The beasts and people that are kept outside the party, oldest first."""
        return self.many(self._kept_ids())

    def newest_kept(self, most: int, *, beasts: bool) -> tuple[list[Person], int]:
        """The newest of the kept beasts, or of the others who are kept, and how many there are in all."""
        sql = f"SELECT id FROM names WHERE {PEOPLE} AND id {_AMONG} AND beast = ? ORDER BY id DESC"
        ids = [id for (id,) in self.store.query(sql, json.dumps(self._kept_ids()), beasts)]
        return self.many(ids[:most]), len(ids)

    def is_kept(self, id: str) -> bool:
        return bool(self._names(f"id = ? AND {_KEPT} AND NOT {_IN_THE_PARTY}", id))

    def is_settled(self, id: str) -> bool:
        return bool(self.settled_among([id]))

    def settled_among(self, ids: Iterable[str]) -> set[str]:
        return set(self._names(f"id {_AMONG} AND {_SETTLED}", json.dumps(list(ids))))

    def settled(self) -> set[str]:
        """The ids of the party, the kept and the members of tribes. To ask about a few, use `settled_among`."""
        in_tribes = (id for each in self.campaign.tribes.saved for id in each.members)
        return {*self.campaign.world.party, *self._kept_ids(), *in_tribes}

    def _fighting(self, *, rehearsals: bool) -> set[str]:
        """The ids of those in any fight, with or without the copies in rehearsals."""
        sql = """
            SELECT json_extract(value, '$.id') FROM records, json_each(data, '$.combatants')
            WHERE kind = 'fight' AND (? OR json_extract(data, '$.rehearsal') IS NULL)
        """
        return {id for (id,) in self.store.query(sql, rehearsals)}

    def _removed_dead(self, *, only_copies: bool = False) -> set[str]:
        """The ids of the dead who were taken out of any fight, or of any rehearsal. They stay for their spoils."""
        sql = """
            SELECT json_extract(value, '$.id') FROM records, json_each(data, '$.left')
            WHERE kind = 'fight' AND json_extract(value, '$.fell') AND (NOT ? OR json_extract(data, '$.rehearsal'))
        """
        return {id for (id,) in self.store.query(sql, only_copies)}

    def rehearsing(self, ids: Iterable[str]) -> bool:
        """Whether any of these is only a copy in a rehearsal."""
        others = set(ids).difference(self.campaign.world.party)
        if not others or not (passing := others - self.settled_among(others)):
            return False
        if fights := self.store.fights_of(*passing):
            return any(fight.rehearsal for fight in fights)
        return not passing.isdisjoint(self._removed_dead(only_copies=True))

    def referenced(self) -> set[str]:
        """The ids of all who belong somewhere, if only in a fight."""
        return self.settled() | self._fighting(rehearsals=True)

    def _homeless(self, ids: Iterable[str]) -> set[str]:
        """Those of these who belong nowhere, not even in a fight."""
        where = f"id {_AMONG} AND NOT {_SETTLED} AND NOT EXISTS (SELECT 1 FROM members WHERE person = names.id)"
        found = set(self._names(where, json.dumps(list(ids))))
        return found and found - self._removed_dead()

    def check(self) -> None:
        """Raise if someone who belongs somewhere has no record."""
        if missing := self.referenced() - self._names().keys():
            raise GmkitError(f"The campaign is not whole: {len(missing)} of its people are missing.")

    def to_frame(self) -> pd.DataFrame:
        """Everyone but a rehearsal's copies. A skill's column has Hominid's percentages and Dandanon's bonuses."""
        with self.store.transaction():
            people: list[Person] = [*self.store.all(Creature), *self.store.all(Character)]
            tribes = {id: saved.tribe.name for saved in self.campaign.tribes.saved for id in saved.members}
            real = self.settled() | self._fighting(rehearsals=False)
        people = sorted((each for each in people if each.id in real), key=lambda each: each.id)
        rows = [(each.name, each.game, tribes.get(each.id, ""), each.hp, each.max_hp, each.notes) for each in people]
        facts = pd.DataFrame(rows, columns=["name", "game", "tribe", "hp", "max_hp", "notes"])
        skills = pd.DataFrame([each.skill_numbers for each in people], index=facts.index)
        skills = skills.rename(columns={name: f"{name} skill" for name in facts.columns})
        return facts.join(skills.sort_index(axis="columns"))
